/* Plans for every ABI, on any host. Expected values come from the ABI documents or, where a test
 * says so, from the observed placements of GCC and Clang. */
#include <stdio.h>

#include "testing/test.h"
#include "vffi.h"

static const struct vffi_target sse2 = {.abi = VFFI_X86_64_SYSV, .isa = VFFI_ISA_BASE};
static const struct vffi_target avx = {.abi = VFFI_X86_64_SYSV, .isa = VFFI_ISA_AVX};
static const struct vffi_target avx512 = {.abi = VFFI_X86_64_SYSV, .isa = VFFI_ISA_AVX512};
static const struct vffi_target neon = {.abi = VFFI_AARCH64_AAPCS64, .isa = VFFI_ISA_BASE};

static const struct vffi_target sve = {.abi = VFFI_AARCH64_AAPCS64, .isa = VFFI_ISA_SVE, .sve_bits = 256};
static const struct vffi_target win64 = {.abi = VFFI_X86_64_WIN64};
static const struct vffi_target apple = {.abi = VFFI_AARCH64_APPLE};
static const struct vffi_target vectorcall = {.abi = VFFI_X86_64_VECTORCALL, .isa = VFFI_ISA_AVX};

#define VECTOR(name, lane, count) "typedef " #lane " " #name " __attribute__((ext_vector_type(" #count ")));"
#define SIX(type) #type "," #type "," #type "," #type "," #type "," #type

static const char vector_typedefs[] = VECTOR(v1f, float, 1) VECTOR(v2f, float, 2) VECTOR(v3f, float, 3)
    VECTOR(v4f, float, 4) VECTOR(v8f, float, 8) VECTOR(v16f, float, 16) VECTOR(v2i, int, 2) VECTOR(v4c, char, 4)
        VECTOR(v3d, double, 3) VECTOR(v5d, double, 5) VECTOR(v1q, __int128, 1);

/* `expected_text` is a substring of the plan's description, or of the error message if the plan is refused. */
static void assert_plan_or_refusal(struct vffi_target target, const char *declarations, enum vffi_status status,
                                   const char *expected_text) {
  char text[2048];
  snprintf(text, sizeof text, "%s %s", vector_typedefs, declarations);
  struct vffi_types *types = vffi_types_new();
  const struct vffi_declaration *function = vffi_parse_for(types, target.abi, text, strlen(text));
  require(function, "cannot parse '%s': %s", declarations, vffi_types_error(types)->message);
  struct vffi_error error = {};
  struct vffi_plan *plan = vffi_plan_new(function->signature, target, &error);
  vffi_types_free(types);
  char *description = vffi_plan_describe(plan);
  assert_contains(plan ? description : error.message, expected_text);
  assert_int_equal(error.status, status);
  free(description);
  vffi_plan_free(plan);
}

TEST(sysv_matches_the_psabi_example) {
  assert_plan_or_refusal(avx512,
                         "struct p { int a, b; double d; };"
                         "void f(int, int, struct p, int, int, long double, double, v8f, v16f, double, int, "
                         "int, int);",
                         VFFI_OK,
                         "result: nothing\nargument 1: bytes 0..3 in rdi\nargument 2: bytes 0..3 in rsi\n"
                         "argument 3: bytes 0..7 in rdx, bytes 8..15 in xmm0\nargument 4: bytes 0..3 in rcx\n"
                         "argument 5: bytes 0..3 in r8\nargument 6: bytes 0..15 at sp+0\nargument 7: bytes "
                         "0..7 in xmm1\n"
                         "argument 8: bytes 0..31 in ymm2\nargument 9: bytes 0..63 in zmm3\nargument 10: "
                         "bytes 0..7 in xmm4\n"
                         "argument 11: bytes 0..3 in r9\nargument 12: bytes 0..3 at sp+16\nargument 13: bytes "
                         "0..3 at sp+24\n");
}

TEST(sysv_never_splits_a_value_between_registers_and_stack) {
  assert_plan_or_refusal(sse2, "void f(long, long, long, long, long, __int128, long);", VFFI_OK,
                         "argument 6: bytes 0..15 at sp+0\nargument 7: bytes 0..7 in r9\n");
}

TEST(sysv_placement_of_a_wide_vector_depends_on_the_isa_level) {
  assert_plan_or_refusal(sse2, "void f(long double, v8f);", VFFI_OK, "argument 2: bytes 0..31 at sp+32");
  assert_plan_or_refusal(avx, "v8f f(v16f);", VFFI_OK, "result: bytes 0..31 in ymm0\nargument 1: bytes 0..63 at sp+0");
  assert_plan_or_refusal(avx, "void f(int, ..., v8f, v4f);", VFFI_OK, "at sp+0\nargument 3: bytes 0..15 in xmm0");
}

/* GCC and Clang both return `union u` in rax and rdx, although Clang classifies its low eightbyte as X87. */
TEST(sysv_returns_a_long_double_union_with_an_integer_high_eightbyte_in_gprs) {
  assert_plan_or_refusal(sse2, "struct s { long : 8; long l; }; union u { struct s s; long double d; } f(void);",
                         VFFI_OK, "result: bytes 0..7 in rax, bytes 8..15 in rdx");
}

TEST(sysv_returns_a_long_double_aggregate_in_st0_or_by_reference) {
  assert_plan_or_refusal(sse2, "struct s { long double x; }; struct s f(void);", VFFI_OK, "result: bytes 0..9 in st0");
  assert_plan_or_refusal(sse2, "union u { long double x; int i; }; union u f(int);", VFFI_OK,
                         "result: by reference in rdi\nargument 1: bytes 0..3 in rsi");
}

TEST(aapcs64_passes_a_homogeneous_aggregate_in_consecutive_registers_or_on_the_stack) {
  assert_plan_or_refusal(neon, "struct s { v2f a; v2i b; }; struct s f(v3f, struct s);", VFFI_OK,
                         "result: bytes 0..7 in v0, bytes 8..15 in v1\nargument 1: bytes 0..15 in v0\n"
                         "argument 2: bytes 0..7 in v1, bytes 8..15 in v2");
  assert_plan_or_refusal(neon, "struct s { float a[3]; }; void f(" SIX(double) ", struct s, float);", VFFI_OK,
                         "argument 7: bytes 0..11 at sp+0\nargument 8: bytes 0..3 at sp+16");
}

TEST(aapcs64_passes_large_values_by_reference_and_int128_in_an_aligned_register_pair) {
  assert_plan_or_refusal(neon, "v8f f(v8f, __int128);", VFFI_OK,
                         "result: by reference in x8\nargument 1: by reference in x0\nargument 2: bytes 0..7 "
                         "in x2, bytes 8..15 in x3");
}

TEST(a_contested_signature_is_refused_with_both_observed_placements) {
  assert_plan_or_refusal(sse2, "v8f f(void);", VFFI_CONTESTED,
                         "result (v8f) is contested: GCC has by reference in rdi; Clang has bytes 0..15 in "
                         "xmm0, bytes 16..31 in xmm1");
  assert_plan_or_refusal(sse2, "void f(v1f);", VFFI_CONTESTED,
                         "GCC has bytes 0..3 at sp+0; Clang has bytes 0..3 in rdi");
  assert_plan_or_refusal(avx, "void f(v8f, ...);", VFFI_CONTESTED,
                         "GCC has bytes 0..31 in ymm0; Clang has bytes 0..31 at sp+0");
  assert_plan_or_refusal(avx, "union u { v4f v; long a[4]; }; void f(union u);", VFFI_CONTESTED,
                         "Clang has bytes 0..31 in ymm0");
  assert_plan_or_refusal(sse2, "struct s { v1q a[1]; }; void f(struct s);", VFFI_CONTESTED,
                         "GCC has bytes 0..7 in xmm0, bytes 8..15 in xmm1");
  assert_plan_or_refusal(avx, "union u { __int128 a[2]; v4f v; }; void f(" SIX(long) ", union u);", VFFI_CONTESTED,
                         "Clang has bytes 0..31 in ymm0");
  assert_plan_or_refusal(neon, "v4c f(void);", VFFI_CONTESTED, "Clang has bytes 0..0 in v0, bytes 1..1 in v0+2");
  assert_plan_or_refusal(neon, "struct s { v1q a; }; void f(struct s);", VFFI_CONTESTED,
                         "Clang has bytes 0..7 in x0, bytes 8..15 in x1");
}

TEST(a_contested_type_is_accepted_in_positions_where_the_compilers_agree) {
  assert_plan_or_refusal(sse2, "void f(" SIX(long) ", v1f);", VFFI_OK, "argument 7: bytes 0..3 at sp+0");
  assert_plan_or_refusal(avx, VECTOR(v2q, __int128, 2) "v2q f(long, long, long, long, __int128, long);", VFFI_OK,
                         "argument 5: bytes 0..15 at sp+0\nargument 6: bytes 0..7 in r9");
}

TEST(non_power_of_two_vectors_use_the_clang_placement) {
  assert_plan_or_refusal(sse2, "struct s { long a, b; }; v5d f(long, long, long, long, struct s);", VFFI_OK,
                         "argument 5: bytes 0..7 in r9, bytes 8..15 at sp+0");
  assert_plan_or_refusal(sse2, "struct s { __int128 q; }; v5d f(long, long, long, long, struct s);", VFFI_OK,
                         "argument 5: bytes 0..15 at sp+0");
  assert_plan_or_refusal(avx512, "union u { v3f v; long a[6]; }; void f(union u);", VFFI_OK, "bytes 32..47 in zmm0+32");
  assert_plan_or_refusal(neon, "struct s { v3f a; v1q b; }; struct s f(void);", VFFI_OK,
                         "bytes 0..15 in v0, bytes 16..23 in x0, bytes 24..31 in x1");
}

TEST(clang_returns_a_homogeneous_union_with_unnamed_bit_field_storage_in_gprs) {
  assert_plan_or_refusal((struct vffi_target){.abi = VFFI_AARCH64_AAPCS64, .dialect = VFFI_DIALECT_CLANG},
                         "struct s { __int128 : 128; }; union u { struct s s; long double d; } f(void);", VFFI_OK,
                         "result: bytes 0..7 in x0, bytes 8..15 in x1");
  assert_plan_or_refusal(neon, "struct s { int : 32; int : 32; }; union u { struct s s; double d; } f(void);", VFFI_OK,
                         "result: bytes 0..7 in x0");
}

TEST(compiler_miscompilations_are_not_reproduced) {
  assert_plan_or_refusal(sse2, "struct s { v1q v; }; void f(struct s);", VFFI_OK, "bytes 0..15 in xmm0");
  assert_plan_or_refusal(sse2, "union u { double d; struct { float f; double e; } s; }; void f(union u);", VFFI_OK,
                         "bytes 0..7 in xmm0");
  assert_plan_or_refusal(sse2, "v3d f(void);", VFFI_UNRELIABLE, "signalling NaNs");
  assert_plan_or_refusal(sse2, "struct s { v1q v; }; struct s f(void);", VFFI_UNRELIABLE, "upper half");
  assert_plan_or_refusal(sse2, "union u { v1q v; v4f w; }; union u f(void);", VFFI_OK, "bytes 0..15 in xmm0");
}

static struct vffi_target select_dialect(struct vffi_target target, enum vffi_dialect dialect) {
  target.dialect = dialect;
  return target;
}

TEST(a_dialect_selects_the_placement_of_its_compiler) {
  assert_plan_or_refusal(select_dialect(sse2, VFFI_DIALECT_GCC), "void f(v1f);", VFFI_OK, "bytes 0..3 at sp+0");
  assert_plan_or_refusal(select_dialect(sse2, VFFI_DIALECT_CLANG), "void f(v1f);", VFFI_OK, "bytes 0..3 in rdi");
  assert_plan_or_refusal(select_dialect(sse2, VFFI_DIALECT_GCC), "void f(v3f);", VFFI_UNSUPPORTED,
                         "GCC 16 does not support vectors of odd lane counts");
  assert_plan_or_refusal(select_dialect(apple, VFFI_DIALECT_GCC), "void f(int);", VFFI_UNSUPPORTED,
                         "GCC does not support aarch64-apple");
}

TEST(clang_counts_a_union_stored_as_an_int128_as_two_gprs) {
  assert_plan_or_refusal(
      select_dialect(sse2, VFFI_DIALECT_CLANG),
      "union u { __int128 : 125; v4f v; long l; }; void f(" SIX(double) ", double, double, union u);", VFFI_OK,
      "argument 9: bytes 0..7 in rdi, bytes 8..15 in rsi");
}

TEST(clang_passes_arguments_on_the_stack_after_miscounting_registers) {
  assert_plan_or_refusal(avx, VECTOR(wide, _BitInt(256), 1) "void f(long, wide, _BitInt(128));", VFFI_OK,
                         "argument 3: bytes 0..15 at sp+0");
  assert_plan_or_refusal(select_dialect(avx512, VFFI_DIALECT_CLANG),
                         VECTOR(quads, __float128, 4) "struct s { float f[3]; };"
                                                      "void f(double, quads, double, double, double, struct s);",
                         VFFI_OK, "argument 6: bytes 0..7 at sp+0, bytes 8..11 at sp+16");
}

TEST(differences_in_padding_bytes_are_not_contested) {
  assert_plan_or_refusal(win64, "struct e {}; struct s { int : 24; }; struct e f(struct s);", VFFI_OK,
                         "argument 1: bytes 0..2 by reference in rcx, bytes 0..2 by reference in rdx");
  assert_plan_or_refusal(neon, "struct s { int : 8; }; void f(struct s, double);", VFFI_OK, "argument 1: nothing");
  assert_plan_or_refusal(neon, "struct s { int : 8; }; void f(struct s, long);", VFFI_CONTESTED, "argument 2 (long)");
}

TEST(an_overaligned_bit_field_is_contested_at_sse2_but_not_at_avx) {
  static const char text[] = "typedef long t __attribute__((aligned(32))); struct s { long a, b; t "
                             "c : 1; }; void f(struct s);";
  assert_plan_or_refusal(sse2, text, VFFI_CONTESTED,
                         "GCC has size 32, alignment 32, member 3 at bit 128; Clang has size 64, alignment "
                         "32, member 3 at bit 256");
  assert_plan_or_refusal(avx, text, VFFI_OK, "bytes 0..63 at sp+0");
}

TEST(sysv_classifies_extended_scalars_and_packed_structs) {
  assert_plan_or_refusal(
      sse2, "_Complex long double f(_Complex float, __float128, _Float16, _BitInt(65), _BitInt(129));", VFFI_OK,
      "result: bytes 0..9 in st0, bytes 16..25 in st1\nargument 1: bytes 0..7 in xmm0\nargument 2: "
      "bytes 0..15 in xmm1\n"
      "argument 3: bytes 0..1 in xmm2\nargument 4: bytes 0..7 in rdi, bytes 8..15 in rsi\nargument "
      "5: bytes 0..23 at sp+0");
  assert_plan_or_refusal(sse2, "struct __attribute__((packed)) s { char c; int i; }; void f(struct s);", VFFI_OK,
                         "bytes 0..4 at sp+0");
}

TEST(win64_assigns_registers_by_argument_position) {
  assert_plan_or_refusal(win64, "struct s { int j, k, l; }; struct s f(int, double, v4f, float);", VFFI_OK,
                         "result: by reference in rcx\nargument 1: bytes 0..3 in rdx\nargument 2: bytes 0..7 in xmm2\n"
                         "argument 3: by reference in r9\nargument 4: bytes 0..3 at sp+32");
  assert_plan_or_refusal(win64, "void f(int, ..., double);", VFFI_OK, "argument 2: bytes 0..7 in rdx and in xmm1");
}

TEST(vectorcall_assigns_the_remaining_registers_to_an_hva) {
  assert_plan_or_refusal(vectorcall, "struct h { v8f a[4]; }; float f(int, float, struct h, v4f, int);", VFFI_OK,
                         "argument 2: bytes 0..3 in xmm1\nargument 3: bytes 0..31 in ymm0, bytes 32..63 in ymm2, "
                         "bytes 64..95 in ymm4, "
                         "bytes 96..127 in ymm5\nargument 4: bytes 0..15 in xmm3\nargument 5: bytes 0..3 at sp+32");
}

TEST(apple_packs_stack_arguments_and_passes_variadic_arguments_on_the_stack) {
  assert_plan_or_refusal(apple, "void f(long, __int128, long, long, long, long, long, char, short);", VFFI_OK,
                         "argument 8: bytes 0..0 at sp+0\nargument 9: bytes 0..1 at sp+2");
  assert_plan_or_refusal(apple, "void f(int, ..., int, double);", VFFI_OK,
                         "argument 2: bytes 0..3 at sp+0\nargument 3: bytes 0..7 at sp+8");
}

TEST(sve_values_are_passed_in_z_and_p_registers_or_by_reference) {
  assert_plan_or_refusal(sve, "svbool_t f(double, svint8x4_t, svint8x4_t, svfloat32_t, svbool_t);", VFFI_OK,
                         "argument 3: by reference in x0\nargument 4: bytes 0..31 in z5\nargument 5: bytes "
                         "0..3 in p0");
}

TEST(features_that_the_target_does_not_support_are_refused) {
  assert_plan_or_refusal(neon, "void f(svbool_t);", VFFI_UNSUPPORTED, "VFFI_ISA_SVE");
  assert_plan_or_refusal(apple, "void f(_BitInt(129));", VFFI_UNSUPPORTED, "more than 128 bits");
  assert_plan_or_refusal(sse2, "__attribute__((ms_abi)) void f(int);", VFFI_UNSUPPORTED,
                         "does not support ms_abi on x86_64-sysv");
  assert_plan_or_refusal(vectorcall, "void f(int, ...);", VFFI_UNSUPPORTED, "does not support variadic functions");
  assert_plan_or_refusal((struct vffi_target){.abi = VFFI_AARCH64_AAPCS64, .isa = VFFI_ISA_AVX}, "void f(void);",
                         VFFI_INVALID, "not an ISA level");
  assert_plan_or_refusal((struct vffi_target){.abi = VFFI_AARCH64_AAPCS64, .isa = VFFI_ISA_SVE}, "void f(void);",
                         VFFI_INVALID, "sve_bits is 0");
}
