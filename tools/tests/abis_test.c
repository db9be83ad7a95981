/* Tests each ABI against its compilers with a short campaign, and with signatures that it would not generate. */
#include "engine/base/arithmetic.h"
#include "engine/base/hash.h"
#include "engine/introspection.h"
#include "oracles/triage/coverage.h"
#include "tools/tests/command.h"

static void skip_unless_target_available(const struct target *target) {
  skip_unless_available("gcc", target->levels[0].name);
  skip_unless_available("clang-22", target->levels[0].name);
}

static size_t sum_counter_over_isa_levels(const struct command_result *result, const char *key) {
  size_t sum = 0;
  const json_t *levels = json_object_get(result->json, "targets");
  for (size_t i = 0; i < json_array_size(levels); i++)
    sum += require_json_size(json_array_get(levels, i), key);
  return sum;
}

static void a_campaign_has_no_new_findings_and_covers_every_type_kind(const void *target_name) {
  const struct target *target = find_target(target_name);
  skip_unless_target_available(target);
  const struct command_result *result =
      ABIFUZZ("run", "--target", target->name, "--count", "1500", "--seed", "1", "--json");
  assert_exit_status(0);
  assert_int_equal(require_json_size(result->json, "format"), 1);
  assert_int_equal(require_json_size(result->json, "signatures") + sum_counter_over_isa_levels(result, "uncalled"),
                   1500);
  assert_true(sum_counter_over_isa_levels(result, "confirmed") > 1400);
  assert_true(get_finding_count() >= 2); /* The generator does not avoid known classes. */
  const json_t *coverage = json_object_get(json_object_get(result->json, "coverage"), target->name);
  for (size_t kind = 0; kind < COVERED_KIND_COUNT; kind++) {
    const json_t *uses = json_object_get(coverage, covered_kind_names[kind]);
    bool is_covered =
        require_json_size(uses, "argument_in_memory") + require_json_size(uses, "argument_in_registers") &&
        require_json_size(uses, "result_in_memory") + require_json_size(uses, "result_in_registers");
    require(is_covered == is_kind_supported(target, kind), "on %s, the type kind '%s' is %s", target->name,
            covered_kind_names[kind], is_covered ? "covered, but the target does not support it" : "not covered");
  }
}
TEST_WITH(a_campaign_has_no_new_findings_and_covers_every_type_kind, "x86_64-sysv", "x86_64-sysv")
TEST_WITH(a_campaign_has_no_new_findings_and_covers_every_type_kind, "aarch64-aapcs64", "aarch64-aapcs64")
TEST_WITH(a_campaign_has_no_new_findings_and_covers_every_type_kind, "x86_64-win64", "x86_64-win64")
TEST_WITH(a_campaign_has_no_new_findings_and_covers_every_type_kind, "aarch64-apple", "aarch64-apple")
TEST_WITH(a_campaign_has_no_new_findings_and_covers_every_type_kind, "x86_64-vectorcall", "x86_64-vectorcall")

TEST(portable_signatures_are_compared_across_architectures) {
  const struct command_result *result = ABIFUZZ("run", "--count", "140", "--seed", "1", "--opt", "O0", "--json");
  assert_exit_status(0);
  assert_in_range(require_json_size(result->json, "compared_across_targets"), 12, 20);
}

/* Asserts that vffi is confirmed on all `count` functions in `declarations`, at each ISA level of `target`. */
static void assert_all_functions_pass(const char *target, const char *declarations, size_t count) {

  const struct command_result *result =
      ABIFUZZ("check", write_temporary_file("many.h", declarations), "--target", target, "--opt", "O0", "--json");
  assert_exit_status(0);
  assert_int_equal(sum_counter_over_isa_levels(result, "confirmed"),
                   count * json_array_size(json_object_get(result->json, "targets")));
}

/* Asserts that no finding for `declarations` involves vffi. Findings between compilers are allowed. */
static void assert_no_vffi_findings(const char *target, const char *isa, const char *declarations) {

  skip_unless_reference_compilers_available(isa);
  const struct command_result *result = ABIFUZZ("check", write_temporary_file("many.h", declarations), "--target",
                                                target, "--isa", isa, "--opt", "O0", "--json");
  assert_true(sum_counter_over_isa_levels(result, "confirmed") > 0);
  for (size_t i = 0; i < get_finding_count(); i++)
    assert_false(has_party(get_finding(i), "vffi"));
}

TEST(a_closure_does_not_overrun_clangs_result_buffer_for_long_double_lanes) {
  for (size_t i = 0; i < 2; i++) {
    g_autoptr(GString) text = g_string_new("");
    for (int lanes = 3; lanes < 16; lanes += 2)
      g_string_append_printf(
          text, "typedef long double v%1$d __attribute__((ext_vector_type(%1$d))); v%1$d f%1$d(void);\n", lanes);
    assert_no_vffi_findings(i ? "x86_64-win64" : "x86_64-sysv", "sse2", text->str);
  }
}

/* Only Clang returns a padding-only struct through a hidden pointer, which shifts the arguments. */
TEST(padding_only_structs_are_compatible_with_both_compilers_on_win64) {
  assert_no_vffi_findings("x86_64-win64", "sse2",
                          "struct none {}; struct array { long m[0]; }; struct bits { int : 24; };"
                          "struct none f(struct array); struct none g(struct bits, struct bits);");
}

TEST(the_stack_is_aligned_for_a_typedef_that_va_arg_reads) {
  assert_no_vffi_findings("x86_64-sysv", "avx512",
                          "struct r { __int128 a; long b; }; struct s { long a; __int128 b; };"
                          "typedef struct s t __attribute__((aligned(32))); struct r f(long, ..., t);");
}

/* Only GCC supports an SVE value after `...` and vectors of an enum type. */
TEST(a_contested_type_uses_the_layout_of_the_only_compiler_that_supports_the_signature) {
  assert_no_vffi_findings("aarch64-aapcs64", "sve:128",
                          "typedef int t __attribute__((aligned(8))); struct s { char c; t bits : 3; };"
                          "enum e { E }; typedef enum e v __attribute__((vector_size(16)));"
                          "void f(long, ..., svint64_t, struct s); void g(v, struct s); void h(_BitInt(7), struct s);");
}

TEST(the_vector_pcs_attribute_determines_the_callee_saved_registers_of_an_sve_function) {
  skip_unless_available("clang-22", "sve:256");
  ABIFUZZ("check", "-e", "__attribute__((aarch64_vector_pcs)) svint64_t f(svint64_t);", TARGET_OPTIONS("sve:256"),
          "--cc", "clang-22");
  assert_exit_status(0);
}

static void append_parameters(GString *text, const char *type, size_t count) {
  for (size_t i = 0; i < count; i++)
    g_string_append_printf(text, "%s, ", type);
}

/* An AArch64 immediate offset is at most 255, or 4095 times the operand size. This test generates signatures with frame
 * offsets around each of `limits`, by copying a large struct or by passing many arguments. */
static void calls_pass_with_frame_offsets_around_every_immediate_limit(const void *target_name) {
  static const size_t limits[] = {256, 4096, 8192, 16384, 32768, 65536};
  skip_unless_target_available(find_target(target_name));
  g_autoptr(GString) text = g_string_new("");
  g_string_append(text,
                  "struct odd { char c[7]; }; struct copied { char c[19]; }; struct quads { float32x4_t q[4]; };\n"
                  "struct halves { _Float16 h[3]; }; struct __attribute__((aligned(32))) wide { char c[33]; };\n");
  size_t count = 0;
  for (size_t i = 0; i < G_N_ELEMENTS(limits); i++) {
    for (size_t size = limits[i] - 112; size < limits[i] + 40; size += 1 + (combine_hash(size, 0) % 13), count++)
      g_string_append_printf(
          text,
          "struct s%1$zu { char c[%1$zu]; }; struct __attribute__((aligned(32))) w%1$zu { char c[%1$zu]; };"
          "struct odd f%1$zu(struct s%1$zu, struct copied, struct w%1$zu, struct wide, struct odd, struct halves, "
          "float);\n",
          size);
    for (size_t quads = (limits[i] / 64) - 1; quads < get_min_size((limits[i] / 64) + 3, 1000); quads++, count++) {
      g_string_append_printf(text, "struct quads g%zu(", quads);
      append_parameters(text, "struct quads", quads);
      append_parameters(text, "long", 8);
      g_string_append(text, "char, short, struct odd, struct copied, struct halves, struct wide, int);\n");
    }
  }
  g_string_append(text, "void most(");
  append_parameters(text, "struct quads", VFFI_MAX_PARAMS - 1);
  g_string_append(text, "float32x4_t);\n");
  assert_all_functions_pass(target_name, text->str, count + 1);
}
TEST_WITH(calls_pass_with_frame_offsets_around_every_immediate_limit, "aarch64-aapcs64", "aarch64-aapcs64")
TEST_WITH(calls_pass_with_frame_offsets_around_every_immediate_limit, "aarch64-apple", "aarch64-apple")
TEST_WITH(calls_pass_with_frame_offsets_around_every_immediate_limit, "x86_64-sysv", "x86_64-sysv")

/* `check` compares the layout of each type name in the compiler's headers with that of vffi's predefined type. */
static void builtin_type_names_match_the_compilers_headers(const void *target_name) {
  static const char *const x86[] = {"__m64",   "__m128", "__m128d", "__m128i", "__m128_u", "__m256",    "__m256d_u",
                                    "__m256i", "__m512", "__m512d", "__m512i", "__mmask8", "__mmask64", nullptr};
  static const char *const arm[] = {"int8x8_t",    "uint16x8_t", "int64x2_t",    "float16x4_t", "float32x4_t",
                                    "float64x1_t", "poly8x16_t", "bfloat16x8_t", "int32x2x3_t", "float64x2x4_t",
                                    "float32_t",   "poly16_t",   nullptr};
  const struct target *target = find_target(target_name);
  skip_unless_target_available(target);
  g_autoptr(GString) text = g_string_new("");
  g_string_append(
      text, "#include <stdint.h>\nstruct integers { int8_t a; uint16_t b; int32_t c; uint64_t d; int_least16_t e; "
            "uint_fast8_t f; int_fast32_t g; intptr_t h; uintmax_t i; size_t j; ptrdiff_t k; }; void integers(struct "
            "integers);\n");
  bool is_x86 = strcmp(target->architecture, "x86_64") == 0;
  size_t count = 1;
  for (const char *const *name = is_x86 ? x86 : arm; *name; name++, count++)
    g_string_append_printf(text, "struct s%2$zu { char c[%2$zu]; %1$s v; }; void f%2$zu(struct s%2$zu);\n", *name,
                           count + 16);
  assert_all_functions_pass(target->name, text->str, count);
}
TEST_WITH(builtin_type_names_match_the_compilers_headers, "x86_64-sysv", "x86_64-sysv")
TEST_WITH(builtin_type_names_match_the_compilers_headers, "aarch64-aapcs64", "aarch64-aapcs64")

TEST(every_sve_type_passes_at_every_vector_length) {
  skip_unless_target_available(find_target("aarch64-aapcs64"));
  g_autoptr(GString) text = g_string_new("");
  g_string_append(text, "#include <arm_sve.h>\nsvbool_t p(svbool_t, svbool_t, svbool_t, svbool_t, svbool_t);\n");
  size_t count = 1;
  for (enum vffi_kind kind = VFFI_CHAR; kind < VFFI_ENUM; kind++)
    if (vf_get_acle_lane_name(kind))
      g_string_append_printf(text,
                             "sv%1$sx4_t f%2$zu(sv%1$s_t, double, sv%1$sx2_t, sv%1$sx3_t, sv%1$sx4_t, sv%1$s_t);\n",
                             vf_get_acle_lane_name(kind), count++);
  assert_all_functions_pass("aarch64-aapcs64", text->str, count);
}

TEST(a_declared_convention_selects_the_target) {
  skip_unless_target_available(targets);
  const struct command_result *result =
      ABIFUZZ("check", "-e", "__attribute__((ms_abi)) int f(double);", "--isa", "sse2", "--json");
  assert_exit_status(0);
  assert_int_equal(require_json_size(result->json, "signatures"), 1);
  assert_string_equal(require_json_string(require_json_element(result->json, "targets", 0), "name"), "x86_64-win64");
}
