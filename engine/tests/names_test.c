/* Name mangling, with expected symbols from Clang 22, and variant lookup by the Vector Function ABI. */
#include <dlfcn.h>
#include <math.h>

#include "engine/tests/fixtures.h"
#include "vffi_map.h"

static const struct vffi_signature *parse_signature(const char *text) {
  static struct vffi_types *types;
  types = types ? types : vffi_types_new();
  const struct vffi_declaration *function = vffi_parse(types, text, strlen(text));
  assert_true(function);
  return function->signature;
}

static void assert_mangled_name(const char *expected, const char *name, const char *text, enum vffi_language language) {
  char *symbol = vffi_mangle(name, parse_signature(text), vffi_host_abi(), language, nullptr);
  assert_string_equal(symbol, expected);
  free(symbol);
}

TEST(builtin_function_names_are_mangled_as_in_opencl) {
  assert_mangled_name("_Z17sub_group_shuffleDhj", "sub_group_shuffle", "_Float16 f(_Float16, unsigned);", VFFI_OPENCL);
  assert_mangled_name("_Z3fmaDv4_fS_S_", "fma", "__m128 f(__m128, __m128, __m128);", VFFI_OPENCL);
  assert_mangled_name("_Z1gbDF16_PvS_z", "g", "void f(_Bool, _Float16, void *, void *, ..., int);",
                      VFFI_OVERLOADABLE_C);
}

TEST(vector_size_and_ext_vector_type_are_distinct_types) {
  assert_mangled_name("_Z1fDv4_fDv4_fS_S0_", "f",
                      "typedef float a __attribute__((vector_size(16)));"
                      "typedef float b __attribute__((ext_vector_type(4))); void f(a, b, a, b);",
                      VFFI_OVERLOADABLE_C);
}

TEST(mangling_fails_for_an_unsupported_signature_or_a_null_name) {
  struct vffi_error error;
  const struct vffi_signature *pointer = parse_signature("void f(void *);");
  assert_null(vffi_mangle("f", pointer, vffi_host_abi(), VFFI_OPENCL, &error));
  assert_int_equal(error.status, VFFI_UNSUPPORTED);
  assert_null(vffi_mangle("f", pointer, VFFI_X86_64_VECTORCALL, VFFI_OVERLOADABLE_C, &error));
  assert_int_equal(error.status, VFFI_UNSUPPORTED);
  assert_null(
      vffi_mangle("f", parse_signature("void f(struct { int a; });"), vffi_host_abi(), VFFI_OVERLOADABLE_C, &error));
  assert_contains(error.message, "a struct that has no tag or typedef name");
  assert_null(vffi_mangle(nullptr, pointer, vffi_host_abi(), VFFI_OPENCL, &error));
  assert_int_equal(error.status, VFFI_INVALID);
}

/* A mock library is a space-separated list of symbols, which all resolve to `exported_function`. */
static vffi_fn exported_function = abort;

static void *look_up_symbol(void *library, const char *symbol) {
  const char *found = strstr(library, symbol);
  return found && found[strlen(symbol)] == ' ' ? (void *)exported_function : nullptr;
}

static const struct vffi_variant *find_variant(const char *name, const char *text, const char *library,
                                               size_t max_lanes) {
  static struct vffi_types *types;
  types = types ? types : vffi_types_new();
  struct vffi_variant_query query = {.name = name,
                                     .signature = parse_signature(text),
                                     .max_lanes = max_lanes,
                                     .lookup = look_up_symbol,
                                     .library = (void *)library};
  return vffi_find_variant(types, &query);
}

TEST(the_widest_variant_that_the_cpu_supports_is_selected) {
  static const char all_symbols[] = "_ZGVbN4v_f _ZGVbM4v_f _ZGVcN8v_f _ZGVdN8v_f _ZGVeN16v_f _ZGVeN32vv_f "
                                    "_ZGVnN2v_f _ZGVnN4v_f _ZGVnM4v_f _ZGVsMxv_f ";
#ifdef __x86_64__
  const char *widest = __builtin_cpu_supports("avx") ? "_ZGVcN8v_f" : "_ZGVbN4v_f";
  widest = __builtin_cpu_supports("avx2") ? "_ZGVdN8v_f" : widest;
  widest = __builtin_cpu_supports("avx512f") ? "_ZGVeN16v_f" : widest;
#else
  const char *widest = vffi_host_sve_bits() ? "_ZGVsMxv_f" : "_ZGVnN4v_f";
#endif
  assert_string_equal(find_variant("f", "float f(float);", all_symbols, 0)->symbol, widest);
  const struct vffi_variant *narrow = find_variant("f", "float f(float);", all_symbols, 7);
  assert_int_equal(narrow->lanes, 4);
  assert_false(narrow->function.is_masked);
  assert_true(find_variant("f", "float f(float);", "_ZGVbM4v_f _ZGVnM4v_f ", 0)->function.is_masked);
  assert_null(find_variant("g", "float f(float);", all_symbols, 0));
  assert_null(find_variant("f", "float f(float, float);", all_symbols, 0));
  assert_null(find_variant("f", "void f(float);", all_symbols, 0));
  assert_null(find_variant("f", "float f(float *);", all_symbols, 0));
}

#ifdef __x86_64__
TEST(a_variant_with_too_many_parameters_is_skipped) {
  const struct vffi_variant *variant =
      find_variant("f", "char f(double, double, double, double, double);", "_ZGVbN16vvvvv_f _ZGVbN8vvvvv_f ", 0);
  assert_true(variant);
  assert_int_equal(variant->lanes, 8);
}
#endif

typedef float v4f __attribute__((vector_size(16)));
typedef double v2d __attribute__((vector_size(16)));

#ifdef __x86_64__
static v4f convert_doubles_to_floats(v2d low, v2d high) {
#else
struct v4d {
  v2d val[2];
};

__attribute__((aarch64_vector_pcs)) static v4f convert_doubles_to_floats(struct v4d both) {
  v2d low = both.val[0];
  v2d high = both.val[1];
#endif
  return (v4f){(float)low[0], (float)low[1], (float)high[0], (float)high[1]};
}

TEST(a_variant_argument_may_span_several_registers) {
  exported_function = (vffi_fn)convert_doubles_to_floats;
  const struct vffi_variant *variant = find_variant("f", "float f(double);", "_ZGVbN4v_f _ZGVnN4v_f ", 0);
  assert_true(variant);
  struct vffi_map *map = vffi_map_new(&variant->function, nullptr, nullptr);
  double doubles[] = {1, 2, 3, 4, 5, 6};
  float floats[6];
  assert_true(vffi_map_run(map, 1, 6, (struct vffi_operand[]){{floats, 0}, {doubles, 0}}, nullptr));
  for (size_t i = 0; i < 6; i++)
    assert_true(floats[i] == doubles[i]);
  vffi_map_free(map);
}

TEST(libmvec_sinf_results_do_not_depend_on_the_matrix_shape) {
  void *library = dlopen("libmvec.so.1", RTLD_NOW);
  if (!library)
    skip();
  struct vffi_types *types = vffi_types_new();
  const struct vffi_variant *variant = vffi_find_variant(
      types, &(struct vffi_variant_query){
                 .name = "sinf", .signature = parse_signature("float f(float);"), .lookup = dlsym, .library = library});
  assert_true(variant);
  struct vffi_map *map = vffi_map_new(&variant->function, nullptr, nullptr);
  vffi_types_free(types);
  constexpr long ELEMENT_COUNT = 960;
  float angles[ELEMENT_COUNT];
  float single_row_results[ELEMENT_COUNT];
  for (size_t i = 0; i < ELEMENT_COUNT; i++)
    angles[i] = (float)(i * i * (i % 7 ? 1 : i)) / 99; /* large angles take libmvec's slow path */
  assert_true(
      vffi_map_run(map, 1, ELEMENT_COUNT, (struct vffi_operand[]){{single_row_results, 0}, {angles, 0}}, nullptr));
  for (size_t i = 0; i < ELEMENT_COUNT; i++)
    assert_true(fabsf(single_row_results[i] - sinf(angles[i])) < 1e-6);
  for (size_t columns = 1; columns <= 40; columns++) {
    uint32_t bits[ELEMENT_COUNT];
    ptrdiff_t stride = (ptrdiff_t)(4 * columns);
    assert_true(vffi_map_run(map, ELEMENT_COUNT / columns, columns,
                             (struct vffi_operand[]){{bits, stride}, {angles, stride}}, nullptr));
    assert_memory_equal(bits, (const void *)single_row_results, ELEMENT_COUNT / columns * stride);
  }
  vffi_map_free(map);
}
