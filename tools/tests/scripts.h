/* Fragments of scripts for run_script, shared by the tests of stored runs. */
#pragma once

#include "tools/tests/command.h"

#define RUN_COMMAND "\"$abifuzz\" run --target x86_64-sysv --isa sse2 --opt O0 --cc gcc-12 --cc clang-22 "
#define CHECK_COMMAND "\"$abifuzz\" check --target x86_64-sysv --isa sse2 --opt O0 --ffi none "
/* Runs `check` and stores its result, which has one finding, in $t/`directory`. */
#define STORE_FINDING(directory)                                                                                       \
  CHECK_COMMAND "--cc gcc-12 --cc clang-22 corpus/cases/one-lane-float.h --out \"$t\"/" directory                      \
                " >/dev/null || test $? = 1\n"
/* Defines `summarize_run DIRECTORY`, which prints each signature with its verdict and each class with its count. */
#define DEFINE_SUMMARIZE_RUN                                                                                           \
  "summarize_run() { awk '/^#/ { heading = $0; next } heading ~ /counted/ { print $0, heading }' \"$1\"/tried-* | "    \
  "sort; \"$abifuzz\" report \"$1\" | grep -E '^ +[0-9]+  1-|new class|^x86_64-sysv  ' | sort; }; "
