/* Runs abifuzz or another program as a subprocess, and makes assertions about the result. Before main, it sets
 * ABIFUZZ_DATA to the runfiles, and TMPDIR and the XDG directories to subdirectories of TEST_TMPDIR. Each function
 * fails the test on an error. Not thread-safe. */
#pragma once

#include <jansson.h>

#include "oracles/support/files.h"
#include "testing/test.h"

/* ---- Files. The returned strings are valid until the process ends. ---- */

/* Returns the path of `name` in the test's temporary directory, which all tests of one program share. */
const char *get_temporary_path(const char *name);
/* Both create parent directories and return get_temporary_path(name). write_temporary_file uses mode 0755. */
const char *write_temporary_file(const char *name, const char *text);
const char *create_temporary_directory(const char *name);
/* Makes get_temporary_path(name) a symbolic link to the existing file `target`, creating the parent directories. */
void create_temporary_link(const char *name, const char *target);
const char *read_text_file(const char *path);
[[gnu::format(printf, 1, 2)]] const char *format_string(const char *format, ...);

/* ---- Commands. A result is valid until the next command. ---- */

struct command_result {
  int status; /* the exit status, or the negated signal number */
  char *out, *err;
  json_t *json; /* nullptr unless `out` is one JSON document */
};

const struct command_result *run_program(const char *const *argv);
#define RUN_PROGRAM(...) run_program((const char *const[]){__VA_ARGS__, nullptr})
#define ABIFUZZ(...) RUN_PROGRAM(get_abifuzz_path(), __VA_ARGS__)
const char *get_abifuzz_path();
/* Runs `script` with bash -e. $abifuzz is the absolute path of abifuzz, and $t is the test's temporary directory. */
const struct command_result *run_script(const char *script);

/* Expands to --isa `isa`, and to --target with the Linux ABI of the architecture that has `isa`. */
#define TARGET_OPTIONS(isa) "--target", get_linux_target(isa), "--isa", isa
const char *get_linux_target(const char *isa);

/* Skips the test if `compiler` is not installed, or if neither the host CPU nor QEMU supports `isa`. */
void skip_unless_available(const char *compiler, const char *isa);
/* Skips the test unless gcc-12 and clang-22, which produced most expected results, are available for `isa`. */
void skip_unless_reference_compilers_available(const char *isa);
#define REFERENCE_COMPILERS "--cc", "gcc-12", "--cc", "clang-22"

/* ---- The result of the last command. A failed assertion prints its output. ---- */

void assert_exit_status(int expected);
size_t get_finding_count();
const json_t *get_finding(size_t index);
/* Returns the first finding of `kind` in the last command's JSON report. Fails the test if there is none. */
const json_t *assert_finding(const char *kind);
/* Runs the scripts in a finding's `directory`: control/run.sh must exit with 0, and run.sh with 1. */
void assert_reproducer_fails(const char *directory);

/* ---- JSON. The require_ functions fail the test if `key` is absent or has another type. ---- */

const char *require_json_string(const json_t *object, const char *key);
size_t require_json_size(const json_t *object, const char *key);
/* Returns the element at `index` of the JSON array `object[key]`. */
const json_t *require_json_element(const json_t *object, const char *key, size_t index);
/* Whether the name of one of the finding's parties starts with `prefix`. */
bool has_party(const json_t *finding, const char *prefix);
