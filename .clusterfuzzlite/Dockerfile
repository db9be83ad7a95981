# The default image is Ubuntu 20.04, whose GLib is older than 2.74. project.yaml must name the same release.
FROM gcr.io/oss-fuzz-base/base-builder:ubuntu-24-04
RUN apt-get update && apt-get install -y libglib2.0-dev libxxhash-dev pkg-config zip
COPY . $SRC/abifuzz
COPY .clusterfuzzlite/build.sh $SRC/
WORKDIR $SRC/abifuzz
