/* Clang coerces each eightbyte of a record to an LLVM type derived from its members. That type can use a different
 * register class than the one that Clang's classifier assigned to the eightbyte. */
#include "engine/abi/llvm_types.h"
#include "engine/abi/x86_64/classes.h"

constexpr enum data_model CLANG_MODEL = MODEL_X86_64_CLANG;

static size_t get_clang_size(const struct vffi_type *type) {
  return get_layout(type, CLANG_MODEL)->size;
}

/* The size of the floating-point scalar at byte `offset` in the LLVM type of `type`, or 0 if there is none. */
static size_t get_floating_size(const struct vffi_type *type, size_t offset) {
  const struct vffi_type *floating =
      offset < get_clang_size(type) ? vf_find_llvm_scalar(type, CLANG_MODEL, offset).floating : nullptr;
  return floating ? get_clang_size(floating) : 0;
}

enum sse_coercion { WHOLE_EIGHTBYTE, ONE_VALUE, TWO_16_BIT_VALUES };

static enum sse_coercion get_sse_coercion(const struct vffi_type *type, size_t offset) {
  size_t first_size = get_floating_size(type, offset);
  if (!first_size || first_size == 8 || (first_size <= 4 && get_floating_size(type, offset + 4)))
    return WHOLE_EIGHTBYTE;
  size_t second_size = first_size == 2 ? get_floating_size(type, offset + 2) : 0;
  if (!second_size)
    return ONE_VALUE;
  return second_size == 2 ? TWO_16_BIT_VALUES : WHOLE_EIGHTBYTE;
}

bool vf_is_coerced_to_vector(const struct vffi_type *type, size_t offset) {
  size_t size = get_floating_size(type, offset);
  return size && size <= 4 && (get_floating_size(type, offset + size) || get_floating_size(type, offset + 4));
}

/* Whether a member of `type` extends past bit offset `begin`. A bit-field counts with the full size of its type. */
static bool has_bits_past_offset(const struct vffi_type *type, size_t begin) {
  if (8 * get_clang_size(type) <= begin)
    return false;
  if (type->kind == VFFI_ARRAY)
    return has_bits_past_offset(
        type->element, begin - get_min_size(begin, 8 * (get_clang_size(type) - get_clang_size(type->element))));
  for (size_t i = 0; is_record(type) && i < type->count; i++)
    if (has_bits_past_offset(type->members[i].type,
                             begin - get_min_size(begin, get_bit_offset(get_layout(type, CLANG_MODEL), i))))
      return true;
  return !is_record(type);
}

static bool is_high_eightbyte_narrow(const struct vffi_type *type, enum eightbyte_class class) {
  if (class == SSE)
    return get_sse_coercion(type, 8) != WHOLE_EIGHTBYTE;
  size_t size = vf_find_llvm_scalar(type, CLANG_MODEL, 8).integer_size;
  return get_clang_size(type) <= 12 || (size && size <= 4 && !has_bits_past_offset(type, 8 * (8 + size)));
}

struct classes vf_coerce_classes(const struct vffi_type *type, struct classes classes) {
  /* If a union's high eightbyte is INTEGER, its long double would extend past byte 8, so Clang uses an integer. */
  if (classes.eightbytes[0] == X87 && classes.eightbytes[1] == INTEGER)
    classes.eightbytes[0] = INTEGER;
  struct llvm_scalar first = vf_find_llvm_scalar(type, CLANG_MODEL, 0);
  if (classes.eightbytes[0] != SSE || (classes.eightbytes[1] != SSE && classes.eightbytes[1] != INTEGER) ||
      !first.floating)
    return classes;
  /* If the LLVM type of the second eightbyte would not start at byte 8, Clang widens the type of the first: float and
   * _Float16 to double, and any other type to an integer. */
  enum sse_coercion coercion = get_sse_coercion(type, 0);
  bool is_short = coercion == TWO_16_BIT_VALUES || (coercion == ONE_VALUE && first.floating->kind == VFFI_BF16);
  if (first.floating->kind == VFFI_FLOAT128 || (is_short && is_high_eightbyte_narrow(type, classes.eightbytes[1])))
    classes.eightbytes[0] = INTEGER;
  return classes;
}
