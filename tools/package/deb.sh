#!/usr/bin/env bash
# Builds the Debian package from this script's runfiles. $1 is the output path (default: the working directory).
set -euo pipefail
package_root=$(mktemp -d)
trap 'rm -rf "$package_root"' EXIT
chmod 755 "$package_root"
tools/package/install.sh --prefix /usr --destdir "$package_root"
architecture=$(dpkg --print-architecture)
cross_packages='gcc-aarch64-linux-gnu, libc6-dev-arm64-cross'
[[ $architecture == amd64 ]] || cross_packages='gcc-x86-64-linux-gnu, libc6-dev-amd64-cross'
install -d -m 755 "$package_root/DEBIAN"
echo 'activate-noawait ldconfig' >"$package_root/DEBIAN/triggers"
cat >"$package_root/DEBIAN/control" <<EOF
Package: abifuzz
Version: $("$package_root/usr/bin/abifuzz" --version | cut -d' ' -f2)
Architecture: $architecture
Maintainer: The abifuzz project
Section: devel
Priority: optional
Installed-Size: $(du -sk "$package_root" | cut -f1)
Depends: libc6 (>= 2.36), libgcc-s1, libstdc++6, libglib2.0-0 (>= 2.74), libjansson4 (>= 2.14), libxxhash0, libclang1-22, clang-22, gcc, libc6-dev, $cross_packages, qemu-user
Suggests: gdb, gdb-multiarch, libffi-dev
Description: differential ABI conformance fuzzer, and the libvffi FFI engine
 abifuzz generates function signatures, makes calls between compilers and FFI
 libraries on x86-64 and AArch64, and compares the values bit for bit.
EOF
cd "${BUILD_WORKING_DIRECTORY:-.}"
dpkg-deb --root-owner-group -Zgzip --build "$package_root" "${1-.}"
