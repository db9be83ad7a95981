/* Tests the cache of compiled objects. An entry keeps its inode number until it is rewritten. */
#include "tools/tests/command.h"

/* Runs `script` with XDG_CACHE_HOME set to $t/`name`, and with the shell functions `list_entries` and `check`. */
static const struct command_result *run_script_with_cache(const char *name, const char *script) {
  return run_script(format_string("export XDG_CACHE_HOME=$t/%s\n"
                                  "list_entries() { find \"$XDG_CACHE_HOME\" -type f -printf '%%i %%p\\n' | sort; }\n"
                                  "check() { \"$abifuzz\" check --target x86_64-sysv --isa sse2 --opt O0 \"$@\"; }\n%s",
                                  name, script));
}

TEST(a_second_check_reuses_the_cache_entries_and_repeats_the_calls) {
  skip_unless_reference_compilers_available("sse2");
  const struct command_result *result = run_script_with_cache(
      "again", "check -e 'long f(double);' --no-cache; test ! -e \"$XDG_CACHE_HOME\"\n"
               "check -e 'long f(double);'; before=$(list_entries); test \"$(list_entries | wc -l)\" = 2\n"
               "cd /; check -e 'long f(double);' >\"$t/second\"; test \"$before\" = \"$(list_entries)\"; "
               "cat \"$t/second\" >&2");
  assert_exit_status(0);
  assert_contains(result->err, "native          1         70");
}

TEST(a_corrupt_cache_entry_is_recompiled) {
  run_script_with_cache(
      "damaged", "check --cc gcc -e 'long f(double);'; entry=$(find \"$XDG_CACHE_HOME\" -type f)\n"
                 "cp \"$entry\" \"$t/intact\"; printf '\\314\\314\\314\\314' | dd of=\"$entry\" bs=1 seek=64 "
                 "conv=notrunc\n"
                 "check --cc gcc -e 'long f(double);'; test \"$(cmp -l -n 80 \"$entry\" \"$t/intact\" | wc -l)\" = 0\n"
                 "truncate -s 3 \"$entry\"; check --cc gcc -e 'long f(double);'\n"
                 "XDG_CACHE_HOME=/dev/null/cache check --cc gcc -e 'long f(double);'");
  assert_exit_status(0);
}

TEST(a_changed_compiler_invalidates_its_cache_entries) {
  skip_unless_available("gcc-12", "sse2");
  run_script_with_cache(
      "stale",
      "mkdir \"$t/bin\"; printf '#!/bin/sh\\nexec gcc-12 $EXTRA \"$@\"\\n' >\"$t/bin/my-gcc\"\n"
      "chmod +x \"$t/bin/my-gcc\"; check_both() { check --cc gcc-12 --cc \"$t/bin/my-gcc\" -e 'long f(long);'; }\n"
      "check_both; export EXTRA=-mabi=ms; check_both | grep -q divergence\n"
      /* A rebuilt assembler changes the cache key, although the compiler driver is unchanged. */
      "cp \"$(command -v as)\" \"$t/bin/as\"; PATH=$t/bin:$PATH; check --cc gcc-12 -e 'void f(int);'\n"
      "before=$(list_entries | wc -l); touch \"$t/bin/as\"; check --cc gcc-12 -e 'void f(int);'\n"
      "test \"$(list_entries | wc -l)\" = $((before + 1))");
  assert_exit_status(0);
}

TEST(the_cache_key_of_a_wrapper_script_depends_on_the_command_that_it_executes) {
  skip_unless_available("gcc-12", "sse2");
  run_script_with_cache(
      "wrapped",
      "write_wrapper() { printf '#!/bin/sh\\nexec %s \"$@\"\\n' \"$(command -v gcc-12)$1\" >\"$t/cc\"; chmod "
      "+x \"$t/cc\"; }\n"
      "write_wrapper; check --cc \"$t/cc\" -e 'long f(long);'; test \"$(list_entries | wc -l)\" = 1\n"
      "write_wrapper ' -mabi=ms'; check --cc gcc-12 --cc \"$t/cc\" -e 'long f(long);' | grep -q divergence");
  assert_exit_status(0);
}

TEST(concurrent_runs_share_the_cache_and_respect_its_size_limit) {
  run_script_with_cache("small",
                        "for i in $(seq 30); do check --cc gcc --ffi none --cache-size 1 -e \"struct s { char c[9000 + "
                        "$i]; int b : 3; }; void f(struct s);\" --opt O1 --opt O2 --opt Os & pids+=($!); done\n"
                        "for pid in \"${pids[@]}\"; do wait \"$pid\"; done; test \"$(list_entries | wc -l)\" -gt 20\n"
                        "test \"$(find \"$XDG_CACHE_HOME\" -type f -exec cat {} + | wc -c)\" -le 1048576");
  assert_exit_status(0);
}
