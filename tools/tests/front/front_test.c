/* End-to-end tests of ffi/: as a subject of abifuzz on both architectures, and as a replacement for the system's
 * libffi. Its unit tests are in ffi/tests. */
#include "oracles/support/collections.h"
#include "tools/tests/command.h"

#define X86_64 "libffi=ffi/libffi.so.8-x86_64"
#define AARCH64 "libffi=ffi/libffi.so.8-aarch64"

/* Asserts that each of libffi's three call modes passed at least `min_count` signatures on each target in `result`. */
static void assert_confirmed_count(const struct command_result *result, size_t min_count) {
  const json_t *targets = json_object_get(result->json, "targets");
  assert_true(json_array_size(targets) > 0);
  for (size_t i = 0; i < json_array_size(targets); i++) {
    const json_t *parties = json_object_get(json_array_get(targets, i), "parties");
    size_t mode_count = 0;
    for (size_t k = 0; k < json_array_size(parties); k++) {
      const json_t *party = json_array_get(parties, k);
      mode_count +=
          strstr(require_json_string(party, "name"), "libffi") && require_json_size(party, "confirmed") >= min_count;
    }
    require(mode_count == 3, "%zu call modes have 'confirmed' >= %zu; expected 3:\n%s", mode_count, min_count,
            result->out);
  }
}

TEST(a_campaign_reports_no_findings) {
  const char *const platforms[][3] = {
      {"x86_64-sysv", "sse2", X86_64}, {"x86_64-win64", "sse2", X86_64}, {"aarch64-aapcs64", "neon", AARCH64}};
  for (size_t i = 0; i < 3; i++) {
    const struct command_result *result =
        ABIFUZZ("run", "--count", "400", "--seed", "7", "--target", platforms[i][0], "--isa", platforms[i][1], "--cc",
                "gcc", "--opt", "O0", "--ffi", platforms[i][2], "--json");
    assert_exit_status(0);
    assert_confirmed_count(result, 40);
  }
}

TEST(the_libffi_replacement_passes_signatures_that_fail_in_upstream_libffi) {
  assert_confirmed_count(ABIFUZZ("check", "corpus/cases/return-wrapped-long-double.h",
                                 "corpus/cases/last-gpr-mixed-struct.h", "corpus/cases/bare-v4f.h",
                                 "corpus/cases/return-wrapped-v4f.h", "corpus/cases/mixed-lane-hva.h",
                                 "corpus/cases/by-reference-on-stack.h", "--ffi", X86_64, "--ffi", AARCH64, "--json"),
                         2);
  assert_exit_status(0);
}

TEST(wide_vectors_pass_with_ffi_unix64_avx) {
  skip_unless_available("gcc-12", "avx");
  assert_confirmed_count(ABIFUZZ("check", "corpus/cases/ymm-round-trip.h", "corpus/cases/two-ymm-in-memory.h",
                                 TARGET_OPTIONS("avx"), "--ffi", X86_64, "--json"),
                         2);
  assert_exit_status(0);
}

static const char *build_client(const char *name, const char *flag, const char *library) {
  const char *program = get_temporary_path(name);
  RUN_PROGRAM("gcc", "-Wall", "-Werror", "-D_GNU_SOURCE", flag, "tools/tests/front/client.c", library, "-o", program);
  assert_exit_status(0);
  return program;
}

TEST(a_client_has_the_same_output_with_or_without_recompilation) {
  const char *old = build_client("old", "-O2", "-lffi");
  const char *recompiled = build_client("new", "-Iffi/include", "ffi/libffi.so.8");
  const struct command_result *result = RUN_PROGRAM(old);
  assert_null(strstr(result->err, "ffi/libffi.so.8"));
  assert_contains(result->out, "result = -42");
  g_autofree char *expected = g_strdup(result->out);
  for (size_t i = 0; i < 2; i++) {
    result = RUN_PROGRAM("env", "LD_LIBRARY_PATH=ffi", i ? recompiled : old);
    assert_string_equal(result->err, "ffi/libffi.so.8");
    assert_string_equal(result->out, expected);
  }
}

TEST(the_header_compiles_as_c89_and_c_plus_plus) {
  RUN_PROGRAM("gcc", "-std=c89", "-pedantic-errors", "-fsyntax-only", "ffi/include/ffi.h");
  assert_exit_status(0);
  RUN_PROGRAM("g++", "-xc++", "-pedantic-errors", "-fsyntax-only", "ffi/include/ffi.h");
  assert_exit_status(0);
}

static GPtrArray *list_exported_symbols(const char *library) {
  GPtrArray *symbols = create_string_list();
  append_tokens(symbols, RUN_PROGRAM("nm", "-D", "--defined-only", "-j", library)->out, "\n");
  assert_exit_status(0);
  return symbols;
}

TEST(exported_symbols_are_versioned_and_include_those_of_the_system_libffi) {
  g_autofree char *system_library = g_strdup(RUN_PROGRAM(build_client("old", "-O2", "-lffi"))->err);
  g_autoptr(GPtrArray) expected = list_exported_symbols(system_library);
  g_autoptr(GPtrArray) actual = list_exported_symbols("ffi/libffi.so.8");
  FOR_EACH_POINTER (char, symbol, actual)
    require(g_str_has_prefix(symbol, "LIBFFI_") || (g_str_has_prefix(symbol, "ffi_") && strstr(symbol, "@@LIBFFI_")),
            "unexpected exported symbol '%s'", symbol);
  assert_true(expected->len > 30);
  FOR_EACH_POINTER (char, symbol, expected)
    require(has_string(actual, symbol), "symbol '%s' is not exported", symbol);
}
