/* Name mangling of the Itanium C++ ABI (section 5.1), which Clang also uses for `overloadable` C functions. */
#include <ctype.h>
#include <string.h>

#include "engine/abi/placement.h"
#include "engine/base/text.h"
#include "engine/syntax/header_names.h"
#include "vffi_names.h"

struct mangler {
  FILE *out;
  enum vffi_abi abi;
  bool is_aarch64, is_opencl;
  const struct vffi_type **substitutions; /* substitution candidates, in order of appearance */
  size_t substitution_count, parameter_index;
  struct vffi_error *error;
};

/* Returns the Itanium code of builtin type `kind`, or null for other kinds. Builtin types are never substituted. */
static const char *get_builtin_code(const struct mangler *mangler, enum vffi_kind kind) {
  static const char *const codes[SCALAR_KIND_COUNT] = {
      [VFFI_BOOL] = "b",   [VFFI_CHAR] = "c",    [VFFI_SCHAR] = "a",       [VFFI_UCHAR] = "h",
      [VFFI_SHORT] = "s",  [VFFI_USHORT] = "t",  [VFFI_INT] = "i",         [VFFI_UINT] = "j",
      [VFFI_LONG] = "l",   [VFFI_ULONG] = "m",   [VFFI_LLONG] = "x",       [VFFI_ULLONG] = "y",
      [VFFI_INT128] = "n", [VFFI_UINT128] = "o", [VFFI_FLOAT16] = "DF16_", [VFFI_BF16] = "DF16b",
      [VFFI_FLOAT] = "f",  [VFFI_DOUBLE] = "d",  [VFFI_LONG_DOUBLE] = "e", [VFFI_FLOAT128] = "g"};
  if (kind == VFFI_FLOAT16 && mangler->is_opencl)
    return "Dh";
  if (kind == VFFI_BF16 && mangler->is_aarch64)
    return "u6__bf16";
  return kind < VFFI_ENUM ? codes[kind] : nullptr;
}

/* AAPCS64 defines separate mangled names for the vector types of arm_neon.h. */
static bool is_neon_vector(const struct mangler *mangler, const struct vffi_type *type) {
  const char *header = type->name ? vf_find_defining_header(type->name, strlen(type->name)) : nullptr;
  return mangler->is_aarch64 && type->kind == VFFI_VECTOR && header && strstr(header, "neon");
}

static bool is_mangled_by_name(const struct mangler *mangler, const struct vffi_type *type) {
  return is_record(type) || type->kind == VFFI_ENUM || is_neon_vector(mangler, type);
}

static bool is_same_type(const struct mangler *mangler, const struct vffi_type *a, const struct vffi_type *b) {
  if (is_mangled_by_name(mangler, a) || is_mangled_by_name(mangler, b))
    return a->kind == b->kind && a->name && b->name && strcmp(a->name, b->name) == 0;
  /* Clang treats vector_size and ext_vector_type vectors as distinct types, although their mangling is equal. */
  return a->kind == b->kind && a->count == b->count && a->is_extended == b->is_extended &&
         (!a->element || is_same_type(mangler, get_underlying_type(a->element), get_underlying_type(b->element)));
}

/* Prints S_ for index 0, and otherwise S<index - 1>_ in base 36. */
static void print_substitution(FILE *out, size_t index) {
  static const char digits[] = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
  size_t digit_weight = 1;
  while (36 * digit_weight < index)
    digit_weight *= 36;
  fputc('S', out);
  for (; index && digit_weight; digit_weight /= 36)
    fputc(digits[(index - 1) / digit_weight % 36], out);
  fputc('_', out);
}

static void print_source_name(FILE *out, const char *name) {
  fprintf(out, "%zu%s", strlen(name), name);
}

static bool mangle_name(struct mangler *mangler, const struct vffi_type *type) {
  if (!type->name)
    return vf_report_error(mangler->error, VFFI_INVALID,
                           "cannot mangle parameter %zu: it uses %s that has no tag or typedef name",
                           mangler->parameter_index + 1, vf_get_type_label(type));
  if (type->kind == VFFI_VECTOR && mangler->abi != VFFI_AARCH64_AAPCS64)
    return vf_report_error(mangler->error, VFFI_UNSUPPORTED, "'abi' is %d; mangling %s requires VFFI_AARCH64_AAPCS64",
                           mangler->abi, type->name);
  const char *space = strchr(type->name, ' ');
  if (type->kind == VFFI_VECTOR)
    fprintf(mangler->out, "%zu__%c%s", strlen(type->name) + 2, toupper(*type->name), type->name + 1);
  else
    print_source_name(mangler->out, space ? space + 1 : type->name);
  return true;
}

/* Mangles SVE `type`: a single vector as a vendor extended type, such as __SVFloat32_t, and a tuple like a struct. */
static void mangle_sve_type(FILE *out, const struct vffi_type *type) {
  const char *lane = vf_get_acle_lane_name(type->element->kind);
  char name[32];
  if (type->count > 1)
    snprintf(name, sizeof name, "sv%sx%zu_t", lane, type->count);
  else
    snprintf(name, sizeof name, "__SV%c%s_t", toupper(*lane), lane + 1);
  fputs(type->count > 1 ? "" : "u", out);
  print_source_name(out, name);
}

static bool mangle_type(struct mangler *mangler, const struct vffi_type *declared);

static bool mangle_unsubstituted_type(struct mangler *mangler, const struct vffi_type *type) {
  if (is_mangled_by_name(mangler, type))
    return mangle_name(mangler, type);
  switch (type->kind) {
  case VFFI_POINTER:
    if (mangler->is_opencl)
      return vf_report_error(mangler->error, VFFI_UNSUPPORTED,
                             "cannot mangle parameter %zu: OpenCL mangling of a pointer requires an address space",
                             mangler->parameter_index + 1);
    fputs("Pv", mangler->out);
    return true;
  case VFFI_BIT_INT:
    fprintf(mangler->out, "D%c%zu_", is_signed_integer(type) ? 'B' : 'U', type->count);
    return true;
  case VFFI_SCALABLE:
    mangle_sve_type(mangler->out, type);
    return true;
  case VFFI_VECTOR:
    fprintf(mangler->out, "Dv%zu_", type->count);
    return mangle_type(mangler, type->element);
  case VFFI_COMPLEX:
    fputc('C', mangler->out);
    return mangle_type(mangler, type->element);
  default:
    return vf_report_error(mangler->error, VFFI_INVALID,
                           "cannot mangle parameter %zu: %s is not a valid parameter type",
                           mangler->parameter_index + 1, vf_get_type_label(type));
  }
}

static bool mangle_type(struct mangler *mangler, const struct vffi_type *declared) {
  const struct vffi_type *type = get_underlying_type(declared);
  const char *code = get_builtin_code(mangler, type->kind);
  if (code) {
    fputs(code, mangler->out);
    return true;
  }
  for (size_t i = 0; i < mangler->substitution_count; i++) {
    if (is_same_type(mangler, mangler->substitutions[i], type)) {
      print_substitution(mangler->out, i);
      return true;
    }
  }
  if (!mangle_unsubstituted_type(mangler, type))
    return false;
  mangler->substitutions[mangler->substitution_count++] = type; /* `type` is added after its element type */
  return true;
}

static bool mangle_function(struct mangler *mangler, const char *name, const struct vffi_signature *signature) {
  fputs("_Z", mangler->out);
  print_source_name(mangler->out, name);
  for (; mangler->parameter_index < signature->named_count; mangler->parameter_index++)
    if (!mangle_type(mangler, signature->params[mangler->parameter_index]))
      return false;
  if (signature->variadic || !signature->named_count)
    fputc(signature->variadic ? 'z' : 'v', mangler->out);
  return true;
}

char *vffi_mangle(const char *name, const struct vffi_signature *signature, enum vffi_abi abi,
                  enum vffi_language language, struct vffi_error *error) {
  if (!name || !*name || !signature)
    return vf_report_error(error, VFFI_INVALID, "'%s' is %s", signature ? "name" : "signature",
                           signature && name ? "empty" : "NULL");
  if ((unsigned)language > VFFI_OPENCL)
    return vf_report_error(error, VFFI_INVALID, "'language' is %d; expected a vffi_language", language);
  if (!vf_validate_abi(abi, error))
    return nullptr;
  if (abi == VFFI_X86_64_VECTORCALL)
    return vf_report_error(error, VFFI_UNSUPPORTED, "'abi' is vectorcall, whose Microsoft mangling is not supported");
  struct text_stream text;
  /* Each parameter adds at most two substitution candidates: its type and its element type. */
  struct mangler mangler = {
      .out = vf_open_text_stream(&text),
      .abi = abi,
      .is_aarch64 = is_aarch64_abi(abi),
      .is_opencl = language == VFFI_OPENCL,
      .substitutions = (const struct vffi_type **)calloc((2 * signature->count) + 1, sizeof(struct vffi_type *)),
      .error = error};
  bool has_memory = mangler.out && mangler.substitutions;
  bool is_mangled = has_memory && mangle_function(&mangler, name, signature);
  free((void *)mangler.substitutions);
  char *symbol = vf_close_text_stream(&text);
  if (is_mangled && symbol)
    return symbol;
  free(symbol);
  return is_mangled || !has_memory ? vf_report_out_of_memory(error) : nullptr;
}
