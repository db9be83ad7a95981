#include "engine/types/kinds.h"

#include "engine/types/type.h"

/* The layout of a scalar of size `bytes`, aligned to its size. Only MODEL_APPLE and MODEL_MICROSOFT change a size. */
#define SCALAR_LAYOUT(bytes) {.size = (bytes), .align = (bytes) + !(bytes), .member_align = (bytes) + !(bytes)}
#define TARGET_SCALAR(kind_, spelling, size, apple, microsoft, features_)                                              \
  [kind_] = {                                                                                                          \
      .description = {.kind = (kind_), .features = (features_), .name = (spelling)},                                   \
      .layouts = {[0 ... MODEL_APPLE - 1] = SCALAR_LAYOUT(size), SCALAR_LAYOUT(apple), SCALAR_LAYOUT(microsoft)},      \
      .hash = (kind_),                                                                                                 \
      .is_all_padding = !(size),                                                                                       \
      .node_count = 1}
#define SCALAR(kind, spelling, size, features) TARGET_SCALAR(kind, spelling, size, size, size, features)

static_assert(MODEL_APPLE + 1 == MODEL_MICROSOFT && MODEL_MICROSOFT + 1 == MODEL_COUNT);
static const struct type_impl scalars[SCALAR_KIND_COUNT] = {
    SCALAR(VFFI_VOID, "void", 0, 0),
    SCALAR(VFFI_BOOL, "_Bool", 1, 0),
    SCALAR(VFFI_CHAR, "char", 1, 0),
    SCALAR(VFFI_SCHAR, "signed char", 1, 0),
    SCALAR(VFFI_UCHAR, "unsigned char", 1, 0),
    SCALAR(VFFI_SHORT, "short", 2, 0),
    SCALAR(VFFI_USHORT, "unsigned short", 2, 0),
    SCALAR(VFFI_INT, "int", 4, 0),
    SCALAR(VFFI_UINT, "unsigned", 4, 0),
    TARGET_SCALAR(VFFI_LONG, "long", 8, 8, 4, 0),
    TARGET_SCALAR(VFFI_ULONG, "unsigned long", 8, 8, 4, 0),
    SCALAR(VFFI_LLONG, "long long", 8, 0),
    SCALAR(VFFI_ULLONG, "unsigned long long", 8, 0),
    SCALAR(VFFI_INT128, "__int128", 16, VFFI_HAS_INT128),
    SCALAR(VFFI_UINT128, "unsigned __int128", 16, VFFI_HAS_INT128),
    SCALAR(VFFI_FLOAT16, "_Float16", 2, VFFI_HAS_FLOAT16),
    SCALAR(VFFI_BF16, "__bf16", 2, VFFI_HAS_BF16),
    SCALAR(VFFI_FLOAT, "float", 4, 0),
    SCALAR(VFFI_DOUBLE, "double", 8, 0),
    TARGET_SCALAR(VFFI_LONG_DOUBLE, "long double", 16, 8, 8, 0),
    SCALAR(VFFI_FLOAT128, "__float128", 16, VFFI_HAS_FLOAT128),
    SCALAR(VFFI_POINTER, "void *", 8, 0),
};

const struct vffi_type *vffi_scalar(enum vffi_kind kind) {
  return (unsigned)kind < SCALAR_KIND_COUNT ? &scalars[kind].description : nullptr;
}

const char *vf_get_type_label(const struct vffi_type *type) {
  static const char *const kinds[] = {[VFFI_ENUM] = "an enum",           [VFFI_BIT_INT] = "a _BitInt",
                                      [VFFI_COMPLEX] = "a complex type", [VFFI_VECTOR] = "a vector",
                                      [VFFI_SCALABLE] = "an SVE type",   [VFFI_ARRAY] = "an array",
                                      [VFFI_STRUCT] = "a struct",        [VFFI_UNION] = "a union"};
  if (!type->name && type->underlying)
    return vf_get_type_label(type->underlying);
  return type->name ? type->name : kinds[type->kind];
}

const char *vf_get_feature_name(unsigned features) {
  static const char *const names[] = {"__int128",
                                      "vectors",
                                      "vectors of odd lane counts",
                                      "vectors of enums",
                                      "bit-fields",
                                      "bit-fields of more than 32 bits of a long or an enum",
                                      "_Float16",
                                      "__bf16",
                                      "__float128",
                                      "_Complex",
                                      "_BitInt",
                                      "_BitInt of more than 128 bits",
                                      "packed or aligned attributes",
                                      "SVE types",
                                      "aarch64_vector_pcs",
                                      "sysv_abi",
                                      "ms_abi",
                                      "vectorcall",
                                      "variadic functions",
                                      "__bf16 as a variadic argument",
                                      "SVE types as variadic arguments",
                                      "vectors of _BitInt"};
  return names[__builtin_ctz(features)];
}

const char *vf_get_acle_lane_name(enum vffi_kind kind) {
  static const char *const names[SCALAR_KIND_COUNT] = {
      [VFFI_BOOL] = "bool",     [VFFI_SCHAR] = "int8",      [VFFI_UCHAR] = "uint8",   [VFFI_SHORT] = "int16",
      [VFFI_USHORT] = "uint16", [VFFI_INT] = "int32",       [VFFI_UINT] = "uint32",   [VFFI_LONG] = "int64",
      [VFFI_ULONG] = "uint64",  [VFFI_FLOAT16] = "float16", [VFFI_BF16] = "bfloat16", [VFFI_FLOAT] = "float32",
      [VFFI_DOUBLE] = "float64"};
  return kind < VFFI_ENUM ? names[kind] : nullptr;
}

uint64_t vf_get_type_hash(const struct vffi_type *type) {
  return get_type_impl(type)->hash;
}

static bool is_same_packing(struct vffi_packing a, struct vffi_packing b) {
  return a.is_packed == b.is_packed && a.align == b.align;
}

static bool is_same_member(const struct vffi_member *a, const struct vffi_member *b) {
  return a->is_bit_field == b->is_bit_field && a->is_padding == b->is_padding && a->bit_width == b->bit_width &&
         is_same_packing(a->packing, b->packing) && vf_is_same_type(a->type, b->type);
}

bool vf_is_same_type(const struct vffi_type *a, const struct vffi_type *b) {
  if (a == b)
    return true;
  if (vf_get_type_hash(a) != vf_get_type_hash(b) || a->kind != b->kind || a->count != b->count ||
      a->least != b->least || a->greatest != b->greatest || !is_same_packing(a->packing, b->packing) ||
      a->is_flexible != b->is_flexible || a->typedef_align != b->typedef_align)
    return false;
  if (!is_record(a))
    return !a->element || vf_is_same_type(a->element, b->element);
  for (size_t i = 0; i < a->count; i++)
    if (!is_same_member(&a->members[i], &b->members[i]))
      return false;
  return true;
}
