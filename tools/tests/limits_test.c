/* Input above each documented limit is rejected, and input just below it is accepted, under memory and CPU time limits
 * that a quadratic or exponential algorithm would exceed. */
#include "tools/tests/command.h"

/* AddressSanitizer builds have no `ulimit -v`, because the shadow memory needs far more address space. */
#if __has_feature(address_sanitizer)
#define SET_RESOURCE_LIMITS "ulimit -t 100; "
#else
#define SET_RESOURCE_LIMITS "ulimit -t 20 -v 1500000; "
#endif

/* Runs `abifuzz check`, under SET_RESOURCE_LIMITS, on the declarations that the awk statements in `program` print. */
static const struct command_result *check_awk_output(const char *program) {
  setenv("program", program, 1);
  return run_script(
      "awk \"BEGIN { $program }\" >\"$t/limit.h\"; " SET_RESOURCE_LIMITS
      "\"$abifuzz\" check \"$t/limit.h\" --target x86_64-sysv --isa sse2 --cc gcc --opt O0 --no-cache --jobs 1");
}

#define DOUBLING_STRUCTS(depth, leaf)                                                                                  \
  "print \"typedef struct { " leaf " } t0;\"; for (i = 1; i <= " #depth "; i++) "                                      \
  "print \"typedef struct { t\" i - 1 \" a, b; } t\" i \";\"; print \"void f(t" #depth ");\""
#define NESTED_STRUCTS(depth)                                                                                          \
  "print \"typedef int t0;\"; for (i = 1; i <= " #depth "; i++) "                                                      \
  "print \"typedef struct { t\" i - 1 \" a; } t\" i \";\"; print \"void f(t" #depth ");\""
#define INT_ARGUMENTS(count) "printf \"void f(int\"; for (i = 1; i < " #count "; i++) printf \", int\"; print \");\""

TEST(input_above_a_limit_is_rejected_with_an_error_that_states_the_limit) {
  static const char *const cases[][2] = {
      {DOUBLING_STRUCTS(60, "char c;"), "more than 65536 members"},
      {DOUBLING_STRUCTS(60, ""), "more than 65536 members"},
      {"print \"#define IMPORTED\"; " DOUBLING_STRUCTS(55, ""), "more than 65536 members"},
      {NESTED_STRUCTS(5000), "the nesting depth of a struct exceeds the limit of 64"},
      {INT_ARGUMENTS(100000), "1024"},
      {"printf \"void f(int \"; for (i = 0; i < 1000000; i++) printf \"(\"",
       "the nesting depth exceeds the limit of 64"},
      {"print \"struct s { char c[4096][4096][4096]; }; void f(struct s);\"", "16777216"},
      {"for (i = 0; i < 700000; i++) printf \"%100s\", \"\"", "exceeds the limit of 67108864 bytes"}};
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    assert_contains(check_awk_output(cases[i][0])->err, cases[i][1]);
    assert_exit_status(2);
  }
}

TEST(input_just_below_a_limit_is_accepted) {
  static const char *const programs[] = {DOUBLING_STRUCTS(14, "char c;"), NESTED_STRUCTS(63), INT_ARGUMENTS(1024),
                                         "print \"struct s { char c[1000000]; }; void f(struct s);\"",
                                         ("print \"typedef int t0;\"; for (i = 1; i < 100000; i++) print \"typedef t\" "
                                          "i - 1 \" t\" i \"; void f\" i \"(t\" i \");\"")};
  for (size_t i = 0; i < G_N_ELEMENTS(programs); i++) {
    assert_contains(check_awk_output(programs[i])->out, "\n1 signature in ");
    assert_exit_status(0);
  }
}
