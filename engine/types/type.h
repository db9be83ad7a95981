/* The private data of types and signatures, which their vffi_types owns. The builder computes a type's layout under
 * every data model, so a finished type is immutable, can be shared between threads, and has constant-time queries. */
#pragma once

#include "engine/base/error.h"
#include "engine/types/data_model.h"
#include "engine/types/kinds.h"

constexpr unsigned X87_VALUE_SIZE = 10;

/* An arena allocator. vffi_types_free releases all of its allocations. It is not thread-safe. */
struct vffi_types {
  struct arena_block *current_block;
  size_t free_size; /* unallocated bytes in `current_block` */
  struct vffi_error error;
  model_set incompatible_models; /* set by the parser; each new type and signature inherits it */
};

struct layout {
  uint32_t size; /* for an SVE type, at a vector length of 128 bits */
  uint16_t align;
  uint16_t member_align;     /* AAPCS64's natural alignment: excludes the record's own attribute */
  uint16_t required_align;   /* Microsoft layout: the minimum alignment, even in a packed record */
  bool has_misaligned_array; /* contains an array whose element size is not a multiple of its alignment */
  uint32_t *offsets;
  uint8_t *first_bits;
};

struct type_impl {
  struct vffi_type description;
  struct layout layouts[MODEL_COUNT];
  uint64_t hash;
  uint32_t depth, node_count;
  model_set incompatible_models; /* data models under which the parsed text denotes a different type */
  bool depends_on_layout_rules;  /* contains a bit-field or a vector of long double */
  bool is_all_padding;           /* has only padding bits, so it holds no value */
  bool is_empty;                 /* like `is_all_padding`, but a flexible array counts as one element, as in GCC */
  bool has_flexible_member;
};

struct signature_impl {
  struct vffi_signature description;
  model_set incompatible_models;
  bool depends_on_layout_rules;
};

static inline const struct type_impl *get_type_impl(const struct vffi_type *description) {
  return (const struct type_impl *)description;
}

static inline const struct signature_impl *get_signature_impl(const struct vffi_signature *description) {
  return (const struct signature_impl *)description;
}

static inline const struct layout *get_layout(const struct vffi_type *type, enum data_model model) {
  return &get_type_impl(type)->layouts[model];
}

static inline bool is_x87(const struct vffi_type *type, enum data_model model) {
  return type->kind == VFFI_LONG_DOUBLE && get_base_model(model) == MODEL_X86_64;
}

/* The width in bits of `type`, which must satisfy can_be_bit_field. */
static inline size_t get_integer_width(const struct vffi_type *type, enum data_model model) {
  if (type->kind == VFFI_BIT_INT)
    return type->count;
  return type->kind == VFFI_BOOL ? 1 : (size_t)8 * get_layout(type, model)->size;
}

/* The byte distance between lanes of `vector`. LLVM stores x87 lanes unpadded, although Clang's sizeof pads them. */
static inline size_t get_lane_stride(const struct vffi_type *vector, enum data_model model) {
  if (is_x87(vector->element, model) && vector->count > 1 && has_layout_rule(model, RULE_PACKED_X87_LANES))
    return X87_VALUE_SIZE;
  return vector->element->kind == VFFI_BIT_INT ? get_lane_size(vector->element)
                                               : get_layout(vector->element, model)->size;
}

/* The bytes that `vector` occupies in memory in a call. Under RULE_PACKED_X87_LANES it can be less than its sizeof. */
static inline size_t get_vector_store_size(const struct vffi_type *vector, enum data_model model) {
  return round_up_to_power_of_two(vector->count * get_lane_stride(vector, model));
}

/* Whether Clang considers `type` empty. Unlike `is_empty`, it excludes every record with a flexible array member. */
static inline bool is_empty_record(const struct vffi_type *type) {
  return get_type_impl(type)->is_empty && !get_type_impl(type)->has_flexible_member;
}

static inline size_t get_bit_offset(const struct layout *record, size_t member_index) {
  return ((size_t)8 * record->offsets[member_index]) + record->first_bits[member_index];
}

static inline bool is_member_packed(const struct vffi_type *record, size_t member_index) {
  return record->packing.is_packed || record->members[member_index].packing.is_packed;
}

/* Whether GCC treats bit-field `member_index`, at `bit_offset`, as an ordinary member: its width and offset are those
 * of an aligned integer mode, and its type has a machine mode, which a _BitInt of more than 128 bits does not. */
static inline bool is_integer_mode_bit_field(const struct vffi_type *record, size_t member_index, size_t bit_offset) {
  size_t width = record->members[member_index].bit_width;
  return width >= 8 && is_power_of_two(width) && bit_offset % width == 0 &&
         !(record->members[member_index].type->features & VFFI_HAS_WIDE_BIT_INT) &&
         (width == 8 || !is_member_packed(record, member_index));
}

/* Returns false if `argument` is null. Reports "`name` is NULL" unless `types->error` holds an earlier error. */
[[nodiscard]] static inline bool validate_not_null(struct vffi_types *types, const void *argument, const char *name) {
  if (types && !argument && types->error.status == VFFI_OK)
    vf_report_error(&types->error, VFFI_INVALID, "%s is NULL", name);
  return types && argument;
}

/* vf_allocate_memory returns zeroed memory of `types`, and vf_copy_string a null-terminated copy of `text`. On failure,
 * each returns nullptr with VFFI_NO_MEMORY in `types->error`. */
[[nodiscard]] void *vf_allocate_memory(struct vffi_types *types, size_t size);
[[nodiscard]] char *vf_copy_string(struct vffi_types *types, const char *text, size_t size);

/* Computes the layouts of a non-scalar `type` from those of its element or members. */
[[nodiscard]] bool vf_compute_layouts(struct vffi_types *types, struct type_impl *type);
/* Each returns the size of `record`, and sets the other fields of `layout`, whose arrays the caller has allocated. */
size_t vf_compute_record_layout(const struct vffi_type *record, enum data_model model, struct layout *layout);
size_t vf_compute_microsoft_record_layout(const struct vffi_type *record, struct layout *layout);
/* The innermost type in `type` whose layout differs between `first` and `second` (same base model), or nullptr. */
const struct vffi_type *vf_find_layout_difference(const struct vffi_type *type, enum data_model first,
                                                  enum data_model second);
/* Whether the byte range [begin, end) of `type` contains a non-padding bit under `model`. */
bool vf_has_value_bytes(const struct vffi_type *type, enum data_model model, size_t begin, size_t end);
