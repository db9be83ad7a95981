#!/usr/bin/env bash
# Copies abifuzz and libvffi from this script's runfiles to a prefix.
set -euo pipefail

usage="usage: bazel run //:install -- --prefix DIR [--destdir DIR]"
prefix='' destdir=''
while (($#)); do
  [[ $1 != --*=* ]] || set -- "${1%%=*}" "${1#*=}" "${@:2}"
  case $1 in
  --prefix) prefix=${2-} ;;
  --destdir) destdir=${2-} ;;
  *) prefix='' && break ;;
  esac
  shift 2 || break
done
[[ -n $prefix ]] || { echo "$usage" >&2 && exit 2; }

runfiles=$PWD
cd "${BUILD_WORKING_DIRECTORY:-.}"
prefix=$(realpath -ms -- "${prefix/#\~\//${HOME-}/}")
install_root=$(realpath -ms -- "$destdir$prefix")
cd "$runfiles"
umask 022
version=$(tools/cli/abifuzz --version) && version=${version#* }

# install_file SOURCE DESTINATION, where DESTINATION is relative to the prefix.
install_file() {
  install -D -m "$([[ -x $1 && $1 != *.[ach] && $1 != *.md && $1 != *.pc ]] && echo 755 || echo 644)" "$1" "$install_root/$2"
}

# Remove the data files of an earlier installation, so that obsolete known classes and panels are not loaded.
[[ ! -f $install_root/lib/abifuzz/oracles/runner/runner-x86_64 ]] || rm -rf "${install_root:?}"/lib/abifuzz/{corpus,engine,fuzz,oracles}
while IFS= read -r -d '' file; do
  install_file "$file" "lib/abifuzz/$file"
done < <(find -L corpus engine fuzz oracles -type f -print0)
install_file tools/cli/abifuzz bin/abifuzz
install_file tools/nightly bin/abifuzz-nightly

for header in engine/include/*.h oracles/plugin/include/*.h; do install_file "$header" "include/${header##*/}"; done
install_file tools/package/libvffi.a lib/libvffi.a
install_file tools/package/libvffi.so.0 lib/libvffi.so.0
ln -sf libvffi.so.0 "$install_root/lib/libvffi.so"
rpath=" -Wl,-rpath,\${prefix}/lib"
[[ $prefix != /usr ]] || rpath=''
install_file /dev/null lib/pkgconfig/vffi.pc
cat >"$install_root/lib/pkgconfig/vffi.pc" <<EOF
prefix=$(printf '%s' "$prefix" | sed 's/[ #"'\''\\]/\\&/g')

Name: vffi
Description: Calls and closures for C signatures described at run time, vectors included
Version: $version
Cflags: -I\${prefix}/include
Libs: -L\${prefix}/lib$rpath -lvffi
Libs.private: -pthread
EOF

# Outside the loader's search path, so that it does not shadow the system's libffi.
libffi_directory=lib/abifuzz/libffi
for header in ffi/include/*.h; do install_file "$header" "$libffi_directory/include/${header##*/}"; done
install_file ffi/libffi.pc "$libffi_directory/lib/pkgconfig/libffi.pc"
install_file ffi/libffi.so.8 "$libffi_directory/lib/libffi.so.8"
ln -sf libffi.so.8 "$install_root/$libffi_directory/lib/libffi.so"

install_file /dev/null share/man/man1/abifuzz.1
tools/cli/abifuzz --help | awk -f tools/package/manual.awk >"$install_root/share/man/man1/abifuzz.1"
install_file tools/package/completion.bash share/bash-completion/completions/abifuzz
for page in ./*.md docs/*.md; do
  install_file "$page" "share/doc/abifuzz/$page"
  sed -Ei 's/\[([^]]*)\]\(\.\.\/[^)]*\)/\1/g' "$install_root/share/doc/abifuzz/$page" # remove links to sources, which are not installed
done
[[ -n $destdir ]] || echo "abifuzz $version is installed in $install_root" >&2
