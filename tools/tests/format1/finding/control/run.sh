#!/bin/sh
# Exits with 1 if the failure shows, with 0 if all is well, and else with 3.
cd "$(dirname "$0")" && mkdir -p build || exit 3
gcc-12 -c -w -fPIC -Wno-psabi -O0 caller.c -o build/caller.o || exit 3
gcc-12 -c -w -fPIC -Wno-psabi -O0 callee.c -o build/callee.o || exit 3
gcc-12 -O0 -g -Wl,-z,noexecstack main.c values.c build/caller.o build/callee.o -lgcc -o build/reproducer || exit 3
build/reproducer
