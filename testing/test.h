/* The test framework for x86-64 and AArch64. It uses only libc and provides main().
 *
 *   TEST(a_plan_has_a_stub) {
 *     assert_non_null(vffi_plan_stub(plan, nullptr));
 *   }
 *
 * Tests run in source order, each in a forked child, so a crash fails one test and tests share no mutable memory.
 * Command-line arguments are glob patterns that select tests by name; `--skip=PATTERN` deselects tests. Assertions may
 * be used on any thread. Registration is not thread-safe. */
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* ---- Registration ---- */

typedef void test_function(const void *parameter);

#define TEST(name)                                                                                                     \
  static test_function name;                                                                                           \
  RUN_BEFORE_MAIN(register_test(#name, name, nullptr))                                                                 \
  static void name(const void *)

/* Registers `static void function(const void *parameter)` as a test. `label` is a string literal, and the last argument
 * is `parameter`, which must have static storage. Use TEST_WITH at file scope, without a semicolon. */
#define TEST_WITH(function, label, ...) RUN_BEFORE_MAIN(register_test(#function "/" label, function, (__VA_ARGS__)))

/* Registers a test at run time, from SET_UP or a constructor. It copies `name` and borrows `parameter`. */
#define register_test(...) register_test_at(__FILE__, __LINE__, __VA_ARGS__)

/* Defines code that the main process runs before all tests. They inherit its state, and fail or skip if it does. */
#define SET_UP(name)                                                                                                   \
  static test_function name;                                                                                           \
  RUN_BEFORE_MAIN(register_set_up_at(__FILE__, __LINE__, #name, name))                                                 \
  static void name(const void *)

/* Runs all tests of the program in the main process, for tests that share mutable state or threads. A crash then ends
 * the program. Use it at file scope, without a semicolon. */
#define RUN_TESTS_IN_ONE_PROCESS RUN_BEFORE_MAIN(disable_test_isolation())

/* ---- Assertions. A failure ends the test, or exits with status 1 in a child process of the test. ---- */

#define fail_test(...) fail_test_at(__FILE__, __LINE__, __VA_ARGS__)
/* Fails the test unless `condition` is true. The remaining arguments are a printf format and its values. */
#define require(condition, ...) ((condition) ? (void)0 : fail_test(__VA_ARGS__))
#define skip() skip_test()

#define assert_true(...) require((__VA_ARGS__), "expected true: %s", #__VA_ARGS__)
#define assert_false(...) require(!(__VA_ARGS__), "expected false: %s", #__VA_ARGS__)
#define assert_non_null(...) require((__VA_ARGS__), "expected non-null: %s", #__VA_ARGS__)
#define assert_null(...) check_pointers_equal(CALL_SITE(#__VA_ARGS__), (__VA_ARGS__), nullptr)

/* The equality assertions take the arguments (actual, expected). */
#define assert_ptr_equal(...) check_pointers_equal(CALL_SITE(#__VA_ARGS__), __VA_ARGS__)
#define assert_int_equal(...) check_integer_equality(CALL_SITE(#__VA_ARGS__), true, __VA_ARGS__)
#define assert_int_not_equal(...) check_integer_equality(CALL_SITE(#__VA_ARGS__), false, __VA_ARGS__)
#define assert_string_equal(...) check_string_equality(CALL_SITE(#__VA_ARGS__), true, __VA_ARGS__)
#define assert_string_not_equal(...) check_string_equality(CALL_SITE(#__VA_ARGS__), false, __VA_ARGS__)

/* Takes (actual, expected, size), and compares `size` bytes. */
#define assert_memory_equal(...) check_bytes_equal(CALL_SITE(#__VA_ARGS__), __VA_ARGS__)
/* Takes (value, minimum, maximum), and requires minimum <= value <= maximum. */
#define assert_in_range(...) check_integer_in_range(CALL_SITE(#__VA_ARGS__), __VA_ARGS__)
/* Takes (text, substring), and requires that `text` contains `substring`. */
#define assert_contains(...) check_substring(CALL_SITE(#__VA_ARGS__), __VA_ARGS__)
/* Fails the test with the message for `error_number` if the system call's `result` is negative. */
#define assert_return_code(result, error_number)                                                                       \
  require((result) >= 0, "%s failed: %s", #result, strerror(error_number))

/* ---- Implementation. The checks are inline so that static analyzers see which paths do not return. ---- */

#define PASTE_EXPANDED_TOKENS(a, b) a##b
#define PASTE_TOKENS(a, b) PASTE_EXPANDED_TOKENS(a, b)
#define RUN_BEFORE_MAIN(call)                                                                                          \
  [[gnu::constructor]] static void PASTE_TOKENS(register_line_, __LINE__)(void) {                                      \
    call;                                                                                                              \
  }
#define CALL_SITE(arguments) ((struct call_site){__FILE__, __LINE__, arguments})
#define REQUIRE_AT(site, condition, format, ...)                                                                       \
  ((condition) ? (void)0 : fail_test_at((site).file, (site).line, "(%s): " format, (site).arguments, __VA_ARGS__))

struct call_site {
  const char *file;
  int line;
  const char *arguments;
};

void register_test_at(const char *file, int line, const char *name, test_function *function, const void *parameter);
void register_set_up_at(const char *file, int line, const char *name, test_function *function);
void disable_test_isolation(void);
[[noreturn]] void skip_test(void);
[[noreturn, gnu::format(printf, 3, 4)]] void fail_test_at(const char *file, int line, const char *format, ...);

static inline void check_pointers_equal(struct call_site site, const void *actual, const void *expected) {
  REQUIRE_AT(site, actual == expected, "got %p, expected %p", actual, expected);
}

static inline void check_integer_equality(struct call_site site, bool should_be_equal, intmax_t actual,
                                          intmax_t expected) {
  REQUIRE_AT(site, (actual == expected) == should_be_equal, "got %jd (%#jx), expected %s%jd (%#jx)", actual, actual,
             should_be_equal ? "" : "a value other than ", expected, expected);
}

static inline void check_integer_in_range(struct call_site site, __int128 value, __int128 minimum, __int128 maximum) {
  REQUIRE_AT(site, minimum <= value && value <= maximum, "got %.0Lf, expected %.0Lf to %.0Lf", (long double)value,
             (long double)minimum, (long double)maximum);
}

static inline void check_string_equality(struct call_site site, bool should_be_equal, const char *actual,
                                         const char *expected) {
  REQUIRE_AT(site, actual && expected, "the %s string is NULL", actual ? "expected" : "actual");
  REQUIRE_AT(site, (strcmp(actual, expected) == 0) == should_be_equal, "got \"%s\", expected %s\"%s\"", actual,
             should_be_equal ? "" : "a string other than ", expected);
}

static inline void check_substring(struct call_site site, const char *text, const char *substring) {
  REQUIRE_AT(site, text && strstr(text, substring), "'%s' is not in:\n%s", substring, text ? text : "(NULL)");
}

static inline void check_bytes_equal(struct call_site site, const void *actual, const void *expected, size_t size) {
  const uint8_t *actual_bytes = actual;
  const uint8_t *expected_bytes = expected;
  if (!size || memcmp(actual, expected, size) == 0)
    return;
  size_t offset = 0;
  while (offset + 1 < size && memcmp(actual_bytes + offset, expected_bytes + offset, 1) == 0)
    offset++;
  REQUIRE_AT(site, false, "byte %zu of %zu is 0x%02x, expected 0x%02x", offset, size, actual_bytes[offset],
             expected_bytes[offset]);
}
