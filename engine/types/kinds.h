/* Queries on type descriptions that are independent of layout. All are pure, and returned strings are borrowed. */
#pragma once

#include "engine/base/arithmetic.h"
#include "vffi.h"

constexpr int SCALAR_KIND_COUNT = VFFI_ENUM;
constexpr unsigned DECLARED_CONVENTIONS =
    VFFI_DECLARED_VECTOR_PCS | VFFI_DECLARED_SYSV_ABI | VFFI_DECLARED_MS_ABI | VFFI_DECLARED_VECTORCALL;

/* Whether `type` is one of the static types that vffi_scalar returns. */
static inline bool is_scalar(const struct vffi_type *type) {
  return type->kind < VFFI_ENUM && !type->underlying;
}

/* Returns `type` without its aligned typedef, if it has one. */
static inline const struct vffi_type *get_underlying_type(const struct vffi_type *type) {
  return type->underlying ? type->underlying : type;
}

/* Whether `type` is an integer type from char to __int128. False for _Bool, enums and _BitInt. */
static inline bool is_integer(const struct vffi_type *type) {
  return type->kind >= VFFI_CHAR && type->kind <= VFFI_UINT128;
}

static inline bool is_int128(const struct vffi_type *type) {
  return type->kind == VFFI_INT128 || type->kind == VFFI_UINT128;
}

static inline bool is_floating(const struct vffi_type *type) {
  return type->kind >= VFFI_FLOAT16 && type->kind <= VFFI_FLOAT128;
}

static inline bool is_record(const struct vffi_type *type) {
  return type->kind == VFFI_STRUCT || type->kind == VFFI_UNION;
}

static inline bool is_aggregate(const struct vffi_type *type) {
  return is_record(type) || type->kind == VFFI_ARRAY;
}

/* Whether `type` consists of `count` consecutive values of type `element`. */
static inline bool has_elements(const struct vffi_type *type) {
  return type->kind == VFFI_ARRAY || type->kind == VFFI_VECTOR || type->kind == VFFI_COMPLEX;
}

/* Whether the integer, enum or _BitInt `type` is signed. char is signed on every ABI that extends narrow integers. */
static inline bool is_signed_integer(const struct vffi_type *type) {
  enum vffi_kind kind = type->element ? type->element->kind : type->kind;
  return kind == VFFI_CHAR || (kind >= VFFI_SCHAR && kind <= VFFI_INT128 && (kind - VFFI_SCHAR) % 2 == 0);
}

/* Whether `type` is a vector of one floating-point lane. GCC has no machine mode for it, which affects placement. */
static inline bool is_single_float_vector(const struct vffi_type *type) {
  return type->kind == VFFI_VECTOR && type->count == 1 && is_floating(type->element);
}

static inline bool is_sve_predicate(const struct vffi_type *type) {
  return type->kind == VFFI_SCALABLE && type->element->kind == VFFI_BOOL;
}

static inline bool can_be_bit_field(const struct vffi_type *type) {
  return is_integer(type) || type->kind == VFFI_BOOL || type->kind == VFFI_ENUM || type->kind == VFFI_BIT_INT;
}

static inline bool has_packing(struct vffi_packing packing) {
  return packing.is_packed || packing.align;
}

/* Whether the default argument promotions (C17 6.5.2.2) change `type`. */
static inline bool is_promotable_type(const struct vffi_type *type) {
  enum vffi_kind kind = type->kind == VFFI_ENUM ? type->element->kind : type->kind;
  return (kind >= VFFI_BOOL && kind <= VFFI_USHORT) || kind == VFFI_FLOAT;
}

/* The type of a value of `signature`. `value_index` is 0 for the result, and counts arguments from 1. */
static inline const struct vffi_type *get_value_type(const struct vffi_signature *signature, size_t value_index) {
  return value_index ? signature->params[value_index - 1] : signature->result;
}

/* The size of `lane` on Linux, which no target exceeds, or 0 if it is not a valid lane type. */
static inline size_t get_lane_size(const struct vffi_type *lane) {
  static const uint8_t sizes[SCALAR_KIND_COUNT] = {
      [VFFI_CHAR] = 1,   [VFFI_SCHAR] = 1,   [VFFI_UCHAR] = 1,        [VFFI_SHORT] = 2,     [VFFI_USHORT] = 2,
      [VFFI_INT] = 4,    [VFFI_UINT] = 4,    [VFFI_LONG] = 8,         [VFFI_ULONG] = 8,     [VFFI_LLONG] = 8,
      [VFFI_ULLONG] = 8, [VFFI_INT128] = 16, [VFFI_UINT128] = 16,     [VFFI_FLOAT16] = 2,   [VFFI_BF16] = 2,
      [VFFI_FLOAT] = 4,  [VFFI_DOUBLE] = 8,  [VFFI_LONG_DOUBLE] = 16, [VFFI_FLOAT128] = 16,
  };
  if (lane->kind == VFFI_BIT_INT)
    return is_power_of_two(lane->count) ? lane->count / 8 : 0;
  enum vffi_kind kind = lane->kind == VFFI_ENUM ? lane->element->kind : lane->kind;
  return kind < VFFI_ENUM ? sizes[kind] : 0;
}

static inline bool has_target_dependent_size(const struct vffi_type *lane) {
  return lane->kind == VFFI_LONG || lane->kind == VFFI_ULONG || lane->kind == VFFI_LONG_DOUBLE ||
         lane->kind == VFFI_ENUM;
}

static inline size_t get_vector_size(const struct vffi_type *vector) {
  return round_up_to_power_of_two(vector->count * get_lane_size(vector->element));
}

/* The number of lanes in `size` bytes, or 0 if `lane` is not a valid lane type. */
static inline size_t count_lanes(size_t size, const struct vffi_type *lane) {
  size_t lane_size = get_lane_size(lane);
  return lane_size ? size / lane_size : 0;
}

/* The name of `type` for error messages, or its kind if it is unnamed. */
const char *vf_get_type_label(const struct vffi_type *type);
/* The name of the lowest vffi_feature bit in `features`, such as "_BitInt". `features` must not be 0. */
const char *vf_get_feature_name(unsigned features);
/* The ACLE name of a lane type, such as "float32", or nullptr if it has none. */
const char *vf_get_acle_lane_name(enum vffi_kind kind);
/* vf_is_same_type and vf_get_type_hash are structural: they ignore the names of types and members. */
bool vf_is_same_type(const struct vffi_type *a, const struct vffi_type *b);
uint64_t vf_get_type_hash(const struct vffi_type *type);
