/* Tests of profiles, quirks and unspecified ISA levels. Expected placements are those that the probe observed for each
 * compiler version. */
#include <stdio.h>

#include "engine/abi/resolver/selection.h"
#include "testing/test.h"

#define GCC(major) VFFI_DIALECT_VERSION(VFFI_DIALECT_GCC, major)
#define CLANG(major) VFFI_DIALECT_VERSION(VFFI_DIALECT_CLANG, major)
#define SYSV(isa, dialect) ((struct vffi_target){VFFI_X86_64_SYSV, isa, dialect, 0})
#define WIN64(dialect) ((struct vffi_target){VFFI_X86_64_WIN64, VFFI_ISA_BASE, dialect, 0})
#define AAPCS64(dialect) ((struct vffi_target){VFFI_AARCH64_AAPCS64, 0, dialect, 0})

#define VECTOR(name, lane, count) "typedef " #lane " " #name " __attribute__((ext_vector_type(" #count ")));"
#define LONGS_4 "long, long, long, long, "
#define DOUBLES_4 "double, double, double, double, "

static const char *const vector_types[] = {
    VECTOR(v1f, float, 1),        VECTOR(v2f, float, 2),        VECTOR(v4f, float, 4),      VECTOR(v8f, float, 8),
    VECTOR(v16f, float, 16),      VECTOR(v1d, double, 1),       VECTOR(v3d, double, 3),     VECTOR(v2h, _Float16, 2),
    VECTOR(v2bf, __bf16, 2),      VECTOR(v1q, __int128, 1),     VECTOR(v2q, __int128, 2),   VECTOR(v2qf, __float128, 2),
    VECTOR(v1ld, long double, 1), VECTOR(v2ld, long double, 2), VECTOR(v2b, _BitInt(32), 2)};

static const struct vffi_signature *parse_signature(struct vffi_types *types, enum vffi_abi abi,
                                                    const char *declarations) {
  char text[2048];
  size_t length = 0;
  for (size_t i = 0; i < COUNT_OF(vector_types); i++)
    length += snprintf(text + length, sizeof text - length, "%s", vector_types[i]);
  snprintf(text + length, sizeof text - length, "%s", declarations);
  const struct vffi_declaration *function = vffi_parse_for(types, abi, text, strlen(text));
  require(function, "cannot parse '%s': %s", declarations, vffi_types_error(types)->message);
  return function->signature;
}

/* `expected_text` is a substring of the plan's description, or of the error message if the plan is refused. */
static void assert_plan_or_refusal(struct vffi_target target, const char *declarations,
                                   enum vffi_status expected_status, const char *expected_text) {
  struct vffi_types *types = vffi_types_new();
  struct vffi_error error = {};
  struct vffi_plan *plan = vffi_plan_new(parse_signature(types, target.abi, declarations), target, &error);
  char *description = vffi_plan_describe(plan);
  assert_contains(plan ? description : error.message, expected_text);
  assert_int_equal(error.status, expected_status);
  free(description);
  vffi_plan_free(plan);
  vffi_types_free(types);
}

TEST(profiles_are_compared_even_if_one_compiler_version_lacks_a_type) {
  assert_plan_or_refusal(SYSV(VFFI_ISA_BASE, 0), "v8f f(__bf16);", VFFI_CONTESTED,
                         "result (v8f) is contested: GCC has by reference in rdi; Clang has");
  assert_plan_or_refusal(SYSV(VFFI_ISA_BASE, 0), "unsigned f(v2bf);", VFFI_CONTESTED,
                         "GCC has bytes 0..3 in xmm0; Clang has bytes 0..3 in rdi");
  assert_plan_or_refusal(AAPCS64(0), "void f(_BitInt(8), v1f);", VFFI_CONTESTED,
                         "GCC has bytes 0..3 at sp+0; Clang has bytes 0..3 in x1");
  assert_plan_or_refusal(WIN64(0), "void f(__bf16);", VFFI_CONTESTED, "GCC has bytes 0..1 in rcx");
  assert_plan_or_refusal(WIN64(0), "_BitInt(65) f(void);", VFFI_CONTESTED,
                         "GCC has bytes 0..15 in xmm0; Clang has by reference in rcx");
}

TEST(a_signature_that_only_one_compiler_family_supports_uses_its_placement) {
  assert_plan_or_refusal(SYSV(VFFI_ISA_BASE, 0), "void f(v2b, v1f);", VFFI_OK, "argument 2: bytes 0..3 in rdi");
  assert_plan_or_refusal(AAPCS64(0), "void f(_BitInt(129), v1f);", VFFI_OK,
                         "argument 1: by reference in x0\nargument 2: bytes 0..3 at sp+0");
  assert_plan_or_refusal(SYSV(VFFI_ISA_BASE, GCC(12)), "void f(__bf16);", VFFI_UNSUPPORTED,
                         "GCC 12 does not support __bf16");
  assert_plan_or_refusal(SYSV(VFFI_ISA_BASE, VFFI_DIALECT_GCC), "void f(v2b);", VFFI_UNSUPPORTED,
                         "does not support vectors of _BitInt");
}

TEST(a_family_dialect_refuses_a_signature_and_names_the_versions_that_disagree) {
  assert_plan_or_refusal(AAPCS64(VFFI_DIALECT_GCC),
                         VECTOR(v1l, long, 1) "struct s { v1l a; long b[0]; }; void f(struct s);", VFFI_CONTESTED,
                         "GCC 12 has bytes 0..7 in x0; GCC 13 to 16 has bytes 0..7 in v0");
  assert_plan_or_refusal(WIN64(VFFI_DIALECT_GCC), "float f(_Float16);", VFFI_CONTESTED,
                         "GCC 12 to 15 has bytes 0..1 in rcx; GCC 16 has bytes 0..1 in xmm0");
  assert_plan_or_refusal(WIN64(VFFI_DIALECT_CLANG), "__float128 f(void);", VFFI_CONTESTED,
                         "Clang 22 has bytes 0..15 in xmm0; Clang 23 has by reference in rcx");
  assert_plan_or_refusal(AAPCS64(VFFI_DIALECT_GCC),
                         "struct __attribute__((packed)) s { long a; __int128 b : 8; }; void f(long, struct s);",
                         VFFI_CONTESTED,
                         "GCC 12 has bytes 0..7 in x2, bytes 8..8 in x3; GCC 13 to 16 has bytes 0..7 in x1");
}

TEST(a_dialect_can_select_one_compiler_version) {
  assert_plan_or_refusal(WIN64(GCC(15)), "float f(_Float16);", VFFI_OK, "argument 1: bytes 0..1 in rcx");
  assert_plan_or_refusal(WIN64(GCC(16)), "float f(_Float16);", VFFI_OK, "argument 1: bytes 0..1 in xmm0");
  assert_plan_or_refusal(WIN64(CLANG(22)), "__float128 f(void);", VFFI_OK, "result: bytes 0..15 in xmm0");
  assert_plan_or_refusal(WIN64(CLANG(23)), "__float128 f(void);", VFFI_OK, "result: by reference in rcx");
  assert_plan_or_refusal(WIN64(CLANG(22)), "v2qf f(void);", VFFI_OK, "bytes 16..31 in xmm1");
  assert_plan_or_refusal(WIN64(CLANG(23)), "v2qf f(void);", VFFI_OK, "result: by reference in rcx");
  assert_plan_or_refusal(WIN64(GCC(11)), "void f(int);", VFFI_UNSUPPORTED,
                         "dialect is GCC 11; libvffi models versions 12 to");
  assert_plan_or_refusal(WIN64(VFFI_DIALECT_VERSION(0, 16)), "void f(int);", VFFI_INVALID, "not a vffi_dialect");
}

TEST(a_bit_field_of_a_wide_bit_int_keeps_the_alignment_of_its_type) {
  assert_plan_or_refusal(SYSV(VFFI_ISA_BASE, 0), "struct s { _BitInt(1024) a : 512; char b; }; void f(struct s);",
                         VFFI_OK, "bytes 0..71 at sp+0");
}

TEST(only_isa_dependent_signatures_are_refused_if_the_isa_level_is_unspecified) {
  static const char *const dependent[] = {"struct s { __m256d x, y; }; struct s f(__m256d);", "v8f f(void);",
                                          "void f(v16f);", "v3d f(void);",
                                          ("typedef long t __attribute__((aligned(32)));"
                                           "struct s { long a, b; t c : 1; }; void f(struct s);")};
  for (size_t i = 0; i < COUNT_OF(dependent); i++)
    assert_plan_or_refusal(SYSV(0, 0), dependent[i], VFFI_CONTESTED, "isa is unspecified");
  assert_plan_or_refusal(SYSV(0, GCC(16)), "void f(v8f);", VFFI_CONTESTED, "placement of v8f depends");
  assert_plan_or_refusal(SYSV(0, 0), "struct s { v8f x, y; }; v4f f(struct s);", VFFI_OK,
                         "argument 1: bytes 0..63 at sp+0");
  assert_plan_or_refusal(SYSV(0, 0), "void f(v1f);", VFFI_CONTESTED, "GCC has bytes 0..3 at sp+0");
  assert_plan_or_refusal(SYSV(VFFI_ISA_BASE, 0), "void f(v8f);", VFFI_OK, "bytes 0..31 at sp+0");
  assert_plan_or_refusal(AAPCS64(0), "void f(v8f);", VFFI_OK, "by reference in x0");
  assert_plan_or_refusal(AAPCS64(0), "void f(svbool_t);", VFFI_UNSUPPORTED, "isa set to VFFI_ISA_SVE");
}

/* Programs compiled against the released vffi.h pass these vffi_abi, vffi_isa and vffi_dialect values. */
TEST(released_enumerator_values_give_a_correct_plan_or_a_refusal) {
  assert_plan_or_refusal((struct vffi_target){0, 0, 0, 0}, "void f(v8f);", VFFI_CONTESTED, "isa");
  assert_plan_or_refusal((struct vffi_target){0, 1, 0, 0}, "void f(v8f);", VFFI_OK, "in ymm0");
  assert_plan_or_refusal((struct vffi_target){0, 2, 0, 0}, "void f(v16f);", VFFI_OK, "in zmm0");
  assert_plan_or_refusal((struct vffi_target){1, 3, 0, 256}, "void f(svbool_t);", VFFI_OK, "in p0");
  assert_plan_or_refusal((struct vffi_target){0, 0, 1, 0}, "void f(v1f);", VFFI_OK, "at sp+0");
  assert_plan_or_refusal((struct vffi_target){0, 0, 2, 0}, "void f(v1f);", VFFI_OK, "in rdi");
  assert_int_equal(sizeof(struct vffi_target), 16);
}

TEST(a_declaration_that_uses_sizeof_long_for_sysv_is_refused_for_vectorcall) {
  static const char text[] = "struct s { char c[sizeof(long)]; }; void f(struct s);";
  struct vffi_types *types = vffi_types_new();
  struct vffi_error error;
  assert_null(vffi_plan_new(parse_signature(types, VFFI_X86_64_SYSV, text),
                            (struct vffi_target){.abi = VFFI_X86_64_VECTORCALL}, &error));
  assert_contains(error.message, "vffi_parse_for");
  vffi_types_free(types);
}

TEST(the_profiles_of_a_family_are_consecutive_versions) {
  for (size_t i = 1; i < vf_profile_count; i++)
    if (vf_profiles[i].family == vf_profiles[i - 1].family)
      assert_int_equal(vf_profiles[i].major_version, vf_profiles[i - 1].major_version + 1);
    else
      assert_true(vf_profiles[i].family > vf_profiles[i - 1].family);
}

TEST(each_profile_has_a_data_model_with_its_layout_quirks) {
  for (size_t i = 0; i < vf_profile_count; i++) {
    for (enum vffi_abi abi = 0; (int)abi < ABI_COUNT; abi++) {
      quirk_set quirks = vf_get_profile_quirks(&vf_profiles[i], abi);
      struct abi_rules rules = vf_make_rules(vf_get_abi(abi, nullptr), VFFI_ISA_BASE, vf_profiles[i].family, quirks);
      assert_int_equal(has_layout_rule(rules.model, RULE_GCC_BIT_FIELDS),
                       has_quirk(&rules, QUIRK_GCC_ALIGNED_BIT_FIELD_LAYOUT));
      assert_int_equal(has_layout_rule(rules.model, RULE_PACKED_X87_LANES),
                       has_quirk(&rules, QUIRK_CLANG_PACKED_X87_LANES));
    }
  }
}

/* For each quirk, a signature whose layout or placement the quirk changes, on the first ABI in its `abis` mask and at
 * VFFI_ISA_BASE or VFFI_ISA_AVX. */
static const char *const quirk_examples[QUIRK_COUNT] = {
    [QUIRK_GCC_ALIGNED_BIT_FIELD_LAYOUT] = "typedef long t __attribute__((aligned(16))); struct s "
                                           "{ int a; t b : 2; }; void f(struct s);",
    [QUIRK_GCC_ONE_FLOAT_LANE_IN_MEMORY] = "void f(v1f);",
    [QUIRK_GCC_EMPTY_VALUE_OMITTED] = "struct __attribute__((aligned(32))) s { long : 1; }; struct s f(long);",
    [QUIRK_GCC_WIDE_LANES_IN_MEMORY] = "void f(v2qf);",
    [QUIRK_GCC_SMALL_FLOAT_VECTOR_IN_SSE] = "void f(v2h);",
    [QUIRK_GCC_INT128_VECTOR_ONE_EIGHTBYTE] = "struct s { v1q a[1]; }; void f(struct s);",
    [QUIRK_GCC_COMPLEX_CLAIMS_NEXT_EIGHTBYTE] = "struct __attribute__((aligned(16))) s { float a; "
                                                "_Complex _Float16 b; }; void f(struct s, double);",
    [QUIRK_GCC_UNNAMED_BIT_FIELD_INTEGER] = "struct s { long : 8; long a; }; void f(struct s);",
    [QUIRK_GCC_ZERO_WIDTH_BIT_FIELD_IN_UNION] = "union u { long : 0; double a; }; void f(union u);",
    [QUIRK_GCC_BIT_FIELD_AS_INTEGER] = "union u { int a : 17; }; struct __attribute__((packed)) s "
                                       "{ char c; union u u; }; void f(struct s);",
    [QUIRK_GCC_UNALIGNED_BIT_INT_IN_GPRS] =
        "struct __attribute__((packed)) s { char c; _BitInt(33) b; }; void f(struct s);",
    [QUIRK_GCC_WIDE_BIT_INT_FIELD_AS_MEMBER] = "struct s { double a; _BitInt(129) : 0; double b; }; void f(struct s);",
    [QUIRK_GCC_ARRAY_REPEATS_FIRST_ELEMENT] =
        "struct e { char a; _Float16 b, c; }; struct s { struct e e[2]; }; void f(struct s);",
    [QUIRK_GCC_ZERO_SIZE_MEMBER_CLASSIFIED] = "struct s { float a; int b[0]; }; void f(struct s);",
    [QUIRK_GCC_ZERO_SIZE_ARGUMENT_ALIGNS_STACK] =
        "struct s { long a[0]; v4f b[]; }; void f(" LONGS_4 "long, long, long, struct s, long);",
    [QUIRK_GCC_WIN64_FLOAT16_IN_GPR] = "void f(_Float16);",
    [QUIRK_GCC_WIN64_BF16_IN_GPR] = "void f(__bf16);",
    [QUIRK_GCC_WIN64_BIT_INT_RESULT_IN_XMM0] = "_BitInt(65) f(void);",
    [QUIRK_GCC_WIN64_ENUM_VECTOR_RESULT_IN_MEMORY] =
        "enum e { E }; typedef enum e v __attribute__((vector_size(16))); v f(void);",
    [QUIRK_GCC_BF16_NOT_HOMOGENEOUS] = "struct s { __bf16 a; }; void f(struct s);",
    [QUIRK_GCC_HOMOGENEOUS_BY_MACHINE_MODE] = "struct s { v2f a; long b[0]; }; void f(struct s);",
    [QUIRK_GCC_ONE_INT64_LANE_HAS_MODE] = VECTOR(v1l, long, 1) "struct s { v1l a; long b[0]; }; void f(struct s);",
    [QUIRK_GCC_PACKED_BIT_FIELD_ALIGNS_ARGUMENT] =
        "struct __attribute__((packed)) s { long a; __int128 b : 8; }; void f(long, struct s);",
    [QUIRK_GCC_SMALL_FLOAT_VECTOR_ON_STACK] = "void f(v1f);",
    [QUIRK_GCC_QUAD_VECTOR_IN_TWO_REGISTERS] = "void f(v1ld);",
    [QUIRK_CLANG_PACKED_X87_LANES] = "void f(v2ld);",
    [QUIRK_CLANG_FLEXIBLE_ARRAY_IN_MEMORY] = "struct s { long a, b[]; }; void f(struct s);",
    [QUIRK_CLANG_RESULT_LANE_IN_ST0] = "v3d f(void);",
    [QUIRK_CLANG_ONE_DOUBLE_LANE_IN_MEMORY] = "void f(v1d);",
    [QUIRK_CLANG_WIDE_INT128_VECTOR_IN_MEMORY] = "void f(v2q);",
    [QUIRK_CLANG_UNALIGNED_AGGREGATE_IN_MEMORY] =
        "struct __attribute__((aligned(4))) e { char c; }; struct __attribute__((packed)) s { char "
        "c; struct e e; }; void f(struct s);",
    [QUIRK_CLANG_WIDE_ARRAY_UNCLASSIFIED] = "union u { v8f a; long b[3]; }; void f(union u);",
    [QUIRK_CLANG_WIDE_UNION_IN_VECTOR_REGISTER] = "union __attribute__((aligned(32))) u { v4f a; }; void f(union u);",
    [QUIRK_CLANG_ZERO_SIZE_MEMBER_IN_MEMORY] = "struct s { v8f a; int b[0]; }; void f(struct s);",
    [QUIRK_CLANG_INT128_STORAGE_IN_TWO_GPRS] = "union u { __int128 : 125; v4f a; long b; }; void f(union u);",
    [QUIRK_CLANG_EIGHTBYTE_COERCED_TO_INTEGER] = "union u { __float128 a; float b[3]; }; void f(union u);",
    [QUIRK_CLANG_WIDE_LANES_SPLIT] = "void f(v2qf);",
    [QUIRK_CLANG_MEMORY_VECTOR_RESULT_IN_PARTS] = "v16f f(void);",
    [QUIRK_CLANG_MEMORY_ARGUMENT_IN_FREE_REGISTER] = "void f(" DOUBLES_4 "double, double, double, v1ld, double);",
    [QUIRK_CLANG_NAMED_WIDE_VECTOR_ON_STACK] = "void f(v8f, ...);",
    [QUIRK_CLANG_WIN64_VECTOR_IN_PARTS] = "void f(v2f);",
    [QUIRK_CLANG_WIN64_LONG_DOUBLE_RESULT_IN_ST0] = "long double f(void);",
    [QUIRK_CLANG_WIN64_FLOAT128_RESULT_IN_XMM0] = "__float128 f(void);",
    [QUIRK_CLANG_HVA_REGISTERS_MISCOUNTED] =
        "struct s { double a[3]; }; void f(v2f, double, struct s, _Complex double);",
    [QUIRK_CLANG_HVA_WITH_INTEGER_PARTS] = "struct s { v1q a; }; void f(struct s);",
    [QUIRK_CLANG_EMPTY_MEMBER_SKIPPED] =
        "struct e { long a[0]; }; struct s { struct e e; double d; }; void f(struct s);",
    [QUIRK_CLANG_EMPTY_VALUE_OMITTED] = "struct s { long : 8; }; void f(struct s, long);",
    [QUIRK_CLANG_INT128_HVA_IN_GPRS] = "struct s { v1q a; }; void f(struct s);",
    [QUIRK_CLANG_HVA_RESULT_BY_MEMBER_TYPE] = "v1q f(void);",
    [QUIRK_CLANG_SMALL_VECTOR_RESULT_WIDENED] = "v1f f(void);",
    [QUIRK_CLANG_HFA_ALIGNMENT_BY_OPTIMIZATION] =
        "struct s { long double a __attribute__((packed)); }; void f(" DOUBLES_4 DOUBLES_4 "double, struct s);",
};

static bool does_quirk_change_example(enum quirk quirk, enum vffi_isa isa) {
  const struct quirk_definition *definition = &vf_quirks[quirk];
  struct vffi_target target = {.abi = __builtin_ctz(definition->abis)};
  const struct abi *abi = vf_get_abi(target.abi, nullptr);
  target.isa = is_aarch64_abi(target.abi) ? VFFI_ISA_BASE : isa;
  profile_set first_version =
      vf_get_dialect_profiles(VFFI_DIALECT_VERSION(definition->family, definition->first_version));
  require(first_version, "quirk '%s' has first_version %d, which has no profile", definition->id,
          (int)definition->first_version);
  quirk_set quirks = vf_get_profile_quirks(get_first_profile(first_version), target.abi);
  struct abi_rules enabled = vf_make_rules(abi, target.isa, definition->family, quirks);
  struct abi_rules disabled = vf_make_rules(abi, target.isa, definition->family, quirks & ~get_quirk_bit(quirk));
  struct vffi_types *types = vffi_types_new();
  const struct vffi_signature *signature = parse_signature(types, target.abi, quirk_examples[quirk]);
  struct placement placements[2];
  require(vf_allocate_placements(signature, target, placements, 2), "cannot allocate the placements for quirk '%s'",
          definition->id);
  bool is_changed =
      vf_place_by_rules(signature, &enabled, &placements[0], nullptr) !=
          vf_place_by_rules(signature, &disabled, &placements[1], nullptr) ||
      vf_find_placement_difference(signature, enabled.model, placements, placements + 1) <= signature->count ||
      (signature->count && vf_find_layout_difference(*signature->params, enabled.model, disabled.model));
  free(placements->values);
  vffi_types_free(types);
  return is_changed;
}

TEST(each_quirk_has_a_unique_id_and_changes_its_example) {
  for (enum quirk quirk = 0; quirk < QUIRK_COUNT; quirk++) {
    require(vf_quirks[quirk].id, "vf_quirks[%d].id is null", quirk);
    require(quirk_examples[quirk], "quirk_examples has no entry for quirk '%s'", vf_quirks[quirk].id);
    for (enum quirk earlier = 0; earlier < quirk; earlier++)
      assert_string_not_equal(vf_quirks[earlier].id, vf_quirks[quirk].id);
    require(does_quirk_change_example(quirk, VFFI_ISA_BASE) || does_quirk_change_example(quirk, VFFI_ISA_AVX),
            "disabling quirk '%s' changes neither the layout nor the placement of its entry in quirk_examples",
            vf_quirks[quirk].id);
  }
}
