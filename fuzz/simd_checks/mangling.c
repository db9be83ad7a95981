/* Generates random overloads, and compares the symbols from vffi_mangle with those in Clang's assembly output. */
#include "fuzz/simd_checks/task.h"
#include "oracles/support/files.h"
#include "vffi_names.h"

static constexpr size_t FUNCTION_COUNT = 100;
static constexpr size_t VECTOR_TYPE_COUNT = 48;
static constexpr size_t MAX_PARAMETER_COUNT = 200; /* enough for two-digit Itanium ABI substitution numbers */
static constexpr int MAX_EXCERPT_LENGTH = 160;
static constexpr size_t MAX_ASSEMBLY_SIZE = 1 << 24;

/* Comma-separated type names. `lane_type_names` and `common_type_names` apply to both C and OpenCL. */
static const char lane_type_names[] =
    "char,unsigned char,short,unsigned short,int,unsigned,long,unsigned long,HALF,float,double";
static const char common_type_names[] = "bool,struct pair,union either,enum level,anonymous,renamed";
static const char c_type_names[] =
    "signed char,long long,unsigned long long,__int128,unsigned __int128,long double,__bf16,void *,float _Complex,"
    "double _Complex,_BitInt(7),unsigned "
    "_BitInt(7),_BitInt(64),bit_lanes,_BitInt(16),bf16_lanes,aligned_pair,aligned_int";
static const char neon_type_names[] = "float32x4_t,uint8x8_t";
static const char sve_type_names[] = "svfloat32_t,svbool_t,svuint64_t,svbfloat16_t,svint8x3_t";

static const char common_definitions[] =
    "struct pair { int a, b; }; union either { int a; float b; }; enum level { LOW };\n"
    "typedef struct { int a; } anonymous; typedef struct pair renamed;\n";
static const char c_definitions[] = {
#embed "fuzz/simd_checks/preludes/c_types.inc" suffix(, 0)
};
/* Declares for Clang the type names that vffi's parser predefines. Their system headers are slow to compile. */
static const char clang_c_prelude[] = {
#embed "fuzz/simd_checks/preludes/clang_c.inc" suffix(, 0)
};
static const char clang_opencl_prelude[] = "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n"
                                           "#pragma OPENCL EXTENSION __cl_clang_function_pointers : enable\n"
                                           "typedef half HALF;\n";
static const char opencl_flags[] =
    "-S -cl-no-stdinc -Xclang -cl-ext=+cl_khr_fp16,+cl_khr_fp64,+__cl_clang_function_pointers";

/* `type_names` initially contains the lane types. Appends the name of each new vector type to `type_names`. */
static void append_vector_typedefs(GString *code, struct prng *prng, bool is_opencl, GPtrArray *type_names) {
  static const unsigned lane_counts[] = {2, 3, 4, 8, 16};
  for (size_t i = 0, lane_type_count = type_names->len; i < VECTOR_TYPE_COUNT; i++) {
    size_t shape = get_random_index(prng, lane_type_count * COUNT_OF(lane_counts));
    const char *lane_type = get_string(type_names, shape % lane_type_count);
    unsigned lane_count = lane_counts[shape / lane_type_count];
    g_string_append_printf(code, "typedef %s v%zu __attribute__((", lane_type, i);
    if (is_opencl || lane_count == 3 || get_random_bool(prng, 50))
      g_string_append_printf(code, "ext_vector_type(%u)));\n", lane_count);
    else
      g_string_append_printf(code, "vector_size(%u * sizeof(%s))));\n", lane_count, lane_type);
    append_formatted_string(type_names, "v%zu", i);
  }
}

static void append_prototype(GString *code, struct prng *prng, const GPtrArray *type_names, size_t function_index,
                             bool is_opencl) {
  size_t count = get_random_bool(prng, 4) ? MAX_PARAMETER_COUNT : get_random_index(prng, 9);
  size_t type_indices[MAX_PARAMETER_COUNT];
  g_string_append_printf(code, "void f%zu(%s", function_index, count ? "" : "void");
  for (size_t i = 0; i < count; i++) {
    type_indices[i] = i && get_random_bool(prng, 30) ? type_indices[get_random_index(prng, i)]
                                                     : get_random_index(prng, type_names->len);
    g_string_append_printf(code, "%s%s", i ? ", " : "", get_string(type_names, type_indices[i]));
  }
  g_string_append(code, count && !is_opencl && get_random_bool(prng, 10) ? ", ...);\n" : ");\n");
}

static char *generate_declarations(struct simd_check_task *task, bool is_opencl) {
  GString *code = g_string_new(common_definitions);
  g_string_append(code, is_opencl ? "" : c_definitions);
  g_autoptr(GPtrArray) type_names = create_string_list();
  append_tokens(type_names, lane_type_names, ",");
  append_vector_typedefs(code, &task->prng, is_opencl, type_names);
  append_tokens(type_names, common_type_names, ",");
  if (!is_opencl) {
    append_tokens(type_names, c_type_names, ",");
    append_tokens(type_names,
                  g_str_equal(task->platform->target->architecture, "x86_64") ? "__float128" : neon_type_names, ",");
    append_tokens(type_names, task->platform->level->sve_bits ? sve_type_names : "", ",");
  }
  for (size_t i = 0; i < FUNCTION_COUNT; i++)
    append_prototype(code, &task->prng, type_names, i, is_opencl);
  return g_string_free(code, false);
}

/* Compiles a table of the function addresses of `declarations`. Returns the assembly, for the caller to free. */
static char *compile_address_table(const struct simd_check_task *task, const char *declarations, bool is_opencl,
                                   GError **error) {
  g_autoptr(GString) code = g_string_new(is_opencl ? clang_opencl_prelude : clang_c_prelude);
  g_string_append_printf(code,
                         "#pragma clang attribute push(__attribute__((overloadable)), apply_to = function)\n"
                         "%s#pragma clang attribute pop\n%s long table[] = {",
                         declarations, is_opencl ? "__constant" : "");
  for (size_t i = 0; i < FUNCTION_COUNT; i++)
    g_string_append_printf(code, "(long)&f%zu,", i);
  g_string_append(code, "};\n");
  g_autoptr(scratch_file) assembly_path =
      compile_task_source(task, code->str, is_opencl ? ".cl" : ".c", is_opencl ? opencl_flags : "-S", error);
  return assembly_path ? read_file(assembly_path, MAX_ASSEMBLY_SIZE, nullptr, error) : nullptr;
}

/* Returns nullptr if `actual` equals the first line of `expected`, else a message with both at the first mismatch. */
static char *describe_symbol_difference(const char *name, const char *actual, const char *expected) {
  size_t prefix_length = 0;
  while (actual[prefix_length] && actual[prefix_length] == expected[prefix_length])
    prefix_length++;
  if (!actual[prefix_length] && expected[prefix_length] == '\n')
    return nullptr;
  size_t start = prefix_length - get_min_size(prefix_length, MAX_EXCERPT_LENGTH / 2);
  return g_strdup_printf("from byte %zu of the symbol of %s, vffi_mangle returns %.*s; Clang emits %.*s", start, name,
                         MAX_EXCERPT_LENGTH, actual + start,
                         (int)get_min_size(strcspn(expected + start, "\n"), MAX_EXCERPT_LENGTH), expected + start);
}

static void compare_symbols(struct simd_check_task *task, const struct vffi_declaration *function, const char *assembly,
                            enum vffi_language language) {
  for (; function && !task->mismatch; function = function->next) {
    assembly = strstr(assembly, "\t_Z");
    assembly = assembly ? assembly + 1 : "nothing";
    struct vffi_error error;
    g_autofree char *symbol =
        vffi_mangle(function->name, function->signature, task->platform->target->abi, language, &error);
    task->mismatch = describe_symbol_difference(function->name, symbol ? symbol : error.message, assembly);
    task->counters.names += !task->mismatch;
  }
}

static bool check_language_mangling(struct simd_check_task *task, enum vffi_language language, GError **error) {
  bool is_opencl = language == VFFI_OPENCL;
  g_autofree char *declarations = generate_declarations(task, is_opencl);
  g_autofree char *assembly = compile_address_table(task, declarations, is_opencl, error);
  if (!assembly)
    return false;
  g_autofree char *text = g_strconcat(is_opencl ? "typedef _Float16 HALF;" : "", declarations, nullptr);
  struct vffi_types *types = require_allocation(vffi_types_new());
  const struct vffi_declaration *functions = vffi_parse_for(types, task->platform->target->abi, text, strlen(text));
  if (functions)
    compare_symbols(task, functions, assembly, language);
  else
    task->mismatch = g_strdup_printf("vffi cannot parse the overloads: %s", vffi_types_error(types)->message);
  vffi_types_free(types);
  return true;
}

bool check_mangling(struct simd_check_task *task, GError **error) {
  task->component = "names";
  return check_language_mangling(task, VFFI_OVERLOADABLE_C, error) &&
         (task->mismatch || check_language_mangling(task, VFFI_OPENCL, error));
}
