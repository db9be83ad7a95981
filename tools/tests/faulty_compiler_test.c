/* Tests compilers that crash, hang or miscompile on one signature of a batch. Each is a wrapper script around a real
 * compiler, which fails on `trigger`, the only function with an unsigned short parameter. */

#include "tools/tests/command.h"

static const char batch[] = "long a(long, double);\n"
                            "struct s { int i; float f; }; struct s b(struct s, char);\n"
                            "int trigger(double, unsigned short, long);\n"
                            "void c(float, float);\n"
                            "double d(void *);\n";

/* Returns the path of a wrapper for `real_compiler` that first runs the shell command `action` if the source file,
 * $source, has a callee with an unsigned short parameter. */
static const char *write_faulty_compiler(const char *real_compiler, const char *action) {
  g_autofree char *script =
      g_strdup_printf("#!/bin/sh\n"
                      "for source; do case $source in *.c) break;; esac; done\n"
                      "if grep -q 'callee(.*unsigned short' \"$source\" 2>/dev/null; then %s; fi\n"
                      "exec %s \"$@\"\n",
                      action, real_compiler);
  return write_temporary_file("faulty cc", script);
}

static const char *write_compiler_with_callee_statement(const char *statement) {
  g_autofree char *action = g_strdup_printf("sed -i '/callee(.*unsigned short/s/$/ %s/' \"$source\"", statement);
  return write_faulty_compiler("clang-22", action);
}

static const struct command_result *check_batch(const char *compiler, const char *isa) {
  skip_unless_available("gcc", isa);
  skip_unless_available("clang-22", isa);
  return ABIFUZZ("check", "-e", batch, TARGET_OPTIONS(isa), "--cc", "gcc", "--cc", compiler, "--opt", "O0", "--json");
}

static const json_t *get_party_counters(const struct command_result *result, size_t index) {
  return json_array_get(json_object_get(require_json_element(result->json, "targets", 0), "parties"), index);
}

/* Asserts that the only finding has `kind` and `cause`, is for `trigger`, and that every other function was called. */
static void assert_only_trigger_fails(const struct command_result *result, const char *kind, const char *cause) {
  assert_exit_status(1);
  assert_int_equal(get_finding_count(), 1);
  const json_t *finding = assert_finding(kind);
  assert_contains(require_json_string(finding, "origin"), "-e:3: trigger");
  assert_string_equal(require_json_string(finding, "minimal"), "void f(unsigned short);");
  assert_contains(require_json_string(finding, "cause"), cause);
  assert_int_equal(require_json_size(result->json, "signatures"), 5);
  assert_in_range(require_json_size(get_party_counters(result, 1), "called"), 4, 5);
  assert_in_range(require_json_size(get_party_counters(result, 2), "confirmed"), 4, 5);
}

TEST(a_compiler_crash_affects_one_signature) {
  assert_only_trigger_fails(check_batch(write_faulty_compiler("clang-22", "kill -SEGV $$"), "sse2"), "compiler-crash",
                            "clang:crash");
}

TEST(a_compiler_crash_on_a_type_affects_only_signatures_with_that_type) {
  skip_unless_available("gcc", "sse2");
  const char *compiler = write_temporary_file(
      "int128-crash-cc", "#!/bin/sh\nfor source; do case $source in *.c)\n"
                         "grep -q __int128 \"$source\" && kill -SEGV $$;; esac; done\nexec gcc \"$@\"\n");
  const struct command_result *result =
      ABIFUZZ("check", "-e", "struct s { __int128 q; }; void f(struct s); int g(int);", TARGET_OPTIONS("sse2"), "--cc",
              compiler, "--json");
  assert_exit_status(1);
  assert_string_equal(require_json_string(assert_finding("compiler-crash"), "minimal"), "void f(__int128);");
  assert_int_equal(require_json_size(result->json, "signatures"), 1);
}

TEST(a_compiler_hang_affects_one_signature) {
  skip_unless_available("gcc", "sse2");
  /* The wrapper hangs only on the original signature, so that shrinking does not wait for the timeout again. */
  const char *compiler = write_faulty_compiler(
      "gcc", "grep -q ' int af._callee(double a0, unsigned short a1, long' \"$source\" && sleep 600");
  const struct command_result *result =
      ABIFUZZ("check", "-e", "int trigger(double, unsigned short, long); void other(int);", TARGET_OPTIONS("sse2"),
              "--cc", compiler, "--opt", "O0", "--json");
  assert_exit_status(1);
  assert_contains(require_json_string(assert_finding("compiler-crash"), "cause"), "gcc:hang");
  assert_int_equal(require_json_size(result->json, "signatures"), 1);
}

TEST(a_rejected_standard_c_signature_is_counted_and_causes_exit_status_3) {
  const struct command_result *result =
      check_batch(write_faulty_compiler("clang-22", "echo 'error: no' >&2; exit 1"), "sse2");
  assert_exit_status(3);
  assert_int_equal(get_finding_count(), 0);
  assert_int_equal(require_json_size(get_party_counters(result, 1), "rejected"), 1);
  assert_int_equal(require_json_size(get_party_counters(result, 1), "called"), 4);
}

static void crashing_callee_affects_one_signature(const void *isa) {
  assert_only_trigger_fails(check_batch(write_compiler_with_callee_statement("*(volatile int *)8 = 0;"), isa), "self",
                            "crash");
}
TEST_WITH(crashing_callee_affects_one_signature, "sse2", "sse2")
TEST_WITH(crashing_callee_affects_one_signature, "neon", "neon")

static void hanging_callee_affects_one_signature(const void *isa) {
  assert_only_trigger_fails(check_batch(write_compiler_with_callee_statement("for (volatile int i = 1; i;) {}"), isa),
                            "self", "hang");
}
TEST_WITH(hanging_callee_affects_one_signature, "sse2", "sse2")
TEST_WITH(hanging_callee_affects_one_signature, "neon", "neon")

static void exiting_callee_affects_one_signature(const void *isa) {
  assert_only_trigger_fails(check_batch(write_compiler_with_callee_statement("void _exit(int); _exit(0);"), isa),
                            "self", "death");
}
TEST_WITH(exiting_callee_affects_one_signature, "sse2", "sse2")
TEST_WITH(exiting_callee_affects_one_signature, "neon", "neon")

static void clobbered_callee_saved_register_violates_the_convention(const void *isa) {
  const char *clobber =
      strcmp(isa, "neon") == 0 ? "__asm__ volatile(\"fmov d9, xzr\");" : "__asm__ volatile(\"xor %r13, %r13\");";
  assert_only_trigger_fails(check_batch(write_compiler_with_callee_statement(clobber), isa), "convention",
                            "callee-saved");
}
TEST_WITH(clobbered_callee_saved_register_violates_the_convention, "sse2", "sse2")
TEST_WITH(clobbered_callee_saved_register_violates_the_convention, "neon", "neon")

TEST(a_value_left_on_the_x87_stack_violates_the_convention) {
  assert_only_trigger_fails(check_batch(write_compiler_with_callee_statement("__asm__ volatile(\"fld1\");"), "sse2"),
                            "convention", "x87-balance");
}

static void a_single_corrupted_bit_is_detected(const void *isa) {
  const char *compiler = write_faulty_compiler(
      "clang-22", "sed -i -E '/callee\\(/s/unsigned short (a[0-9]+).*/& \\1 |= 0x4000;/' \"$source\"");
  const struct command_result *result = check_batch(compiler, isa);
  assert_exit_status(1);
  const json_t *mismatch = json_object_get(assert_finding("self"), "mismatch");
  assert_int_equal(require_json_size(mismatch, "value"), 2);
  assert_string_equal(require_json_string(mismatch, "expected"), "0d 0e");
  assert_string_equal(require_json_string(mismatch, "received"), "0d 4e");
  assert_int_equal(require_json_size(result->json, "signatures"), 5);
}
TEST_WITH(a_single_corrupted_bit_is_detected, "sse2", "sse2")
TEST_WITH(a_single_corrupted_bit_is_detected, "neon", "neon")

TEST(a_compiler_that_always_crashes_causes_exit_status_3_and_no_finding) {
  skip_unless_available("gcc", "sse2");
  const char *compiler =
      write_temporary_file("broken", "#!/bin/sh\ncase $* in *-E*) exec gcc \"$@\";; esac\nkill -ABRT $$\n");
  const struct command_result *result =
      ABIFUZZ("check", "-e", batch, TARGET_OPTIONS("sse2"), "--cc", compiler, "--json");
  assert_exit_status(3);
  assert_int_equal(get_finding_count(), 0);
  assert_contains(result->err, "cannot compile a unit for x86_64-sysv: signal 6");
}

TEST(a_corrupt_object_file_causes_exit_status_3) {
  const struct command_result *result =
      check_batch(write_faulty_compiler("clang-22", "for last; do :; done; echo junk > \"$last\"; exit 0"), "sse2");
  assert_exit_status(3);
  assert_contains(result->err, "cannot link");
}

TEST(excessive_compiler_output_is_truncated) {
  const char *compiler = write_faulty_compiler("clang-22", "yes error: no | head -c 300M; exit 1");
  assert_int_equal(require_json_size(get_party_counters(check_batch(compiler, "sse2"), 1), "rejected"), 1);
  assert_exit_status(3);
  assert_true(strlen(check_batch(write_faulty_compiler("clang-22", "yes | head -c 1M; kill -SEGV $$"), "sse2")->out) <
              50000);
  assert_finding("compiler-crash");
}

TEST(a_full_disk_is_not_a_finding) {
  const struct command_result *result =
      check_batch(write_faulty_compiler("clang-22", "echo 'error: No space left on device'; exit 1"), "sse2");
  assert_exit_status(3);
  assert_contains(result->err, "No space left");
  result = run_script("ulimit -f 2; \"$abifuzz\" check -e 'void f(int);' --no-cache 2>&1 | cat");
  assert_contains(result->out, "INCOMPLETE");
}

TEST(a_killed_emulator_is_restarted_and_a_repeated_kill_causes_exit_status_3) {
  skip_unless_available("gcc", "neon");

  write_temporary_file("bin/qemu-aarch64",
                       "#!/bin/sh\nif [ -n \"$ALWAYS\" ] || mkdir \"$t/killed\"; then kill -9 $$; fi\n"
                       "PATH=${PATH#*:} exec qemu-aarch64 \"$@\"\n");
#define CHECK_WITH_MOCK_QEMU "PATH=$t/bin:$PATH \"$abifuzz\" check -e 'void f(int);' --cc gcc --target aarch64-aapcs64"
  run_script(CHECK_WITH_MOCK_QEMU "; rmdir \"$t/killed\"");
  assert_exit_status(0);
  assert_contains(run_script("ALWAYS=1 " CHECK_WITH_MOCK_QEMU)->err, "runner failed: signal 9");
  assert_exit_status(3);
}

TEST(an_unwritable_directory_is_named_in_the_error) {
  static const char *const commands[] = {"TMPDIR=/proc \"$abifuzz\" check -e 'void f(int);'",
                                         "\"$abifuzz\" run --count 1 --out /proc/run",
                                         "XDG_STATE_HOME=/proc \"$abifuzz\" run --time 3s"};
  for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
    assert_contains(run_script(commands[i])->err, "/proc");
    assert_exit_status(3);
  }
}

TEST(sigint_causes_exit_status_3) {
  const struct command_result *result =
      check_batch(write_faulty_compiler("clang-22", "kill -INT $PPID; sleep 600"), "sse2");
  assert_exit_status(3);
  assert_string_equal(require_json_string(result->json, "failure"), "interrupted");
}

/* Simulates a parser bug: the compiler and abifuzz resolve int32_t to different types. */
TEST(the_layout_of_the_input_is_compared_with_that_of_the_generated_source) {
  skip_unless_available("gcc", "sse2");
  const struct command_result *result =
      ABIFUZZ("check", "-e", "struct s { char c; int32_t i; }; void f(struct s);", TARGET_OPTIONS("sse2"), "--cc",
              "gcc -D_GCC_STDINT_H -D_GCC_WRAP_STDINT_H -Dint32_t=short");
  assert_exit_status(3);
  assert_contains(result->err, "lays out 'struct s' differently from abifuzz's parser");
}

/* GCC prints a note that the offset of a packed char bit-field changed in GCC 4.4. */
TEST(a_compiler_note_about_a_layout_change_is_not_an_error) {
  skip_unless_available("gcc", "sse2");
  ABIFUZZ("check", "-e", "struct __attribute__((packed)) s { char a : 7; char b : 7; }; void f(struct s *, struct s);",
          TARGET_OPTIONS("sse2"), "--cc", "gcc");
  assert_exit_status(0);
}

TEST(the_preceding_tests_leave_no_temporary_files) {
  g_autoptr(GDir) directory = g_dir_open(get_temporary_path("tmp"), 0, nullptr);
  assert_non_null(directory);
  const char *name = g_dir_read_name(directory);
  require(!name, "$TMPDIR still contains '%s'", name);
}
