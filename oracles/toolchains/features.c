/* Runs a compiler to find its predefined macros and the type features that it supports. */
#include "oracles/toolchains/probes.h"

process_result query_compiler(const struct compiler *compiler, struct run_context *context,
                              const char *const *arguments) {
  g_autoptr(GPtrArray) command = copy_string_list(compiler->program);
  append_string_list(command, compiler->flags);
  append_string_vector(command, arguments);
  return run_process(context->pool, command, QUERY_TIMEOUT_SECONDS);
}

process_result query_macros(const struct compiler *compiler, struct run_context *context) {
  g_auto(GStrv) names =
      g_strsplit("__STDC_HOSTED__ __x86_64__ __aarch64__ __TINYC__ __clang__ __clang_major__ __clang_minor__ "
                 "__clang_patchlevel__ __GNUC__ __GNUC_MINOR__ __GNUC_PATCHLEVEL__ __SIZEOF_INT128__ __SIZEOF_LONG__ "
                 "__FLT16_MANT_DIG__ __SIZEOF_FLOAT128__ __LDBL_MANT_DIG__ __BITINT_MAXWIDTH__ __AVX__ __AVX512F__",
                 " ", -1);
  g_autoptr(GString) code = g_string_new(nullptr);
  for (char **name = names; *name; name++)
    g_string_append_printf(code, "#ifdef %1$s\n\"%1$s\" %1$s\n#endif\n", *name);
  g_string_append(code, "#ifdef __has_feature\n#if __has_feature(undefined_behavior_sanitizer)\n"
                        "\"undefined_behavior_sanitizer\" 1\n#endif\n#endif\n");
  g_autoptr(scratch_file) source_path = create_scratch_file(context->scratch, ".c", code->str, -1);
  return query_compiler(compiler, context, (const char *[]){"-E", source_path, nullptr});
}

long get_macro_value(const char *macros, const char *name) {
  g_autofree char *quoted_name = g_strdup_printf("\"%s\"", name);
  const char *match = strstr(macros, quoted_name);
  return match ? strtol(match + strlen(quoted_name), nullptr, 10) : -1;
}

/* Infers the vffi_features of GCC or Clang from `macros` and its version, since test compilations would be slow. */
static unsigned infer_features(const struct compiler *compiler, const char *macros) {
  static const struct {
    unsigned features;
    long min_bf16_versions[2], min_sve_version; /* [0] is x86-64, [1] AArch64; no macro indicates support */
  } dialects[] = {[VFFI_DIALECT_GCC] = {VFFI_HAS_ENUM_LANES | VFFI_HAS_VARIADIC_SCALABLE, {13, 10}, 10},
                  [VFFI_DIALECT_CLANG] = {VFFI_HAS_ODD_VECTOR | VFFI_HAS_BIT_INT_LANES, {16, 17}, 12}};
  static const struct {
    const char *macro;
    long min_value;
    unsigned feature;
  } indicators[] = {{"__SIZEOF_INT128__", 16, VFFI_HAS_INT128},
                    {"__SIZEOF_LONG__", 8, VFFI_HAS_LONG_BIT_FIELD},
                    {"__FLT16_MANT_DIG__", 11, VFFI_HAS_FLOAT16},
                    {"__SIZEOF_FLOAT128__", 16, VFFI_HAS_FLOAT128},
                    {"__LDBL_MANT_DIG__", 113, VFFI_HAS_FLOAT128},
                    {"__BITINT_MAXWIDTH__", 128, VFFI_HAS_BIT_INT},
                    {"__BITINT_MAXWIDTH__", VFFI_MAX_BIT_INT, VFFI_HAS_WIDE_BIT_INT}};
  const long *min_bf16_versions = dialects[compiler->dialect].min_bf16_versions;
  unsigned features = dialects[compiler->dialect].features | VFFI_HAS_BIT_FIELD | VFFI_HAS_ATTRIBUTES |
                      VFFI_HAS_ELLIPSIS | VFFI_HAS_VECTOR | VFFI_HAS_COMPLEX | DECLARED_CONVENTIONS;
  for (size_t i = 0; i < G_N_ELEMENTS(indicators); i++)
    features |= get_macro_value(macros, indicators[i].macro) >= indicators[i].min_value ? indicators[i].feature : 0;
  if (compiler->major_version >= min_bf16_versions[get_macro_value(macros, "__aarch64__") > 0])
    features |= VFFI_HAS_BF16;
  if (compiler->major_version >= min_bf16_versions[0]) /* in earlier versions __bf16 is a storage-only type */
    features |= VFFI_HAS_VARIADIC_BF16;
  if (compiler->major_version >= dialects[compiler->dialect].min_sve_version)
    features |= VFFI_HAS_SCALABLE;
  return features;
}

/* A `declaration` of the type `t` for each feature. `size` is checked, as a compiler may ignore an attribute. */
static const struct {
  unsigned features;
  size_t size;
  const char *declaration;
} probes[] = {
    {VFFI_HAS_INT128, 16, "typedef __int128 t"},
    {VFFI_HAS_VECTOR, 16, "typedef float t __attribute__((vector_size(16)))"},
    {VFFI_HAS_ODD_VECTOR, 16, "typedef float t __attribute__((ext_vector_type(3)))"},
    {VFFI_HAS_ENUM_LANES, 16, "typedef enum e { E } t __attribute__((vector_size(16)))"},
    {VFFI_HAS_BIT_FIELD, 4, "typedef struct { int a : 3, b : 20; } t"},
    {VFFI_HAS_LONG_BIT_FIELD, 8, "typedef struct { long a : 40; } t"},
    {VFFI_HAS_FLOAT16, 2, "typedef _Float16 t"},
    {VFFI_HAS_BF16, 2, "typedef __bf16 t"},
    {VFFI_HAS_FLOAT128, 16, "typedef __float128 t"},
    {VFFI_HAS_COMPLEX, 16, "typedef _Complex double t"},
    {VFFI_HAS_BIT_INT, 8, "typedef _BitInt(33) t"},
    {VFFI_HAS_BIT_INT_LANES, 16, "typedef _BitInt(32) t __attribute__((vector_size(16)))"},
    {VFFI_HAS_WIDE_BIT_INT, 32, "typedef _BitInt(256) t"},
    {VFFI_HAS_ATTRIBUTES, 16,
     "struct __attribute__((packed)) p { char c; int i; };"
     "typedef struct __attribute__((aligned(16))) { struct p p[3]; } t"},
    {VFFI_HAS_ELLIPSIS, 1,
     "#include <stdarg.h>\nint f(int n, ...) { va_list list; va_start(list, n);"
     "return va_arg(list, int); } typedef char t"},
};

static unsigned probe_features(const struct compiler *compiler, struct run_context *context) {
  unsigned features = 0;
  for (size_t i = 0; i < G_N_ELEMENTS(probes); i++) {
    g_autofree char *code =
        g_strdup_printf("%s;\nchar size_check[sizeof(t) == %zu ? 1 : -1];\n", probes[i].declaration, probes[i].size);
    g_autoptr(scratch_file) source_path = create_scratch_file(context->scratch, ".c", code, -1);
    g_autoptr(scratch_file) object_path = create_scratch_path(context->scratch, ".o");
    g_auto(process_result) process =
        query_compiler(compiler, context, (const char *[]){"-c", source_path, "-o", object_path, nullptr});
    features |= has_process_succeeded(&process) ? probes[i].features : 0;
  }
  return features;
}

unsigned detect_features(const struct compiler *compiler, struct run_context *context, const char *macros) {
  return compiler->dialect ? infer_features(compiler, macros) : probe_features(compiler, context);
}
