#include "engine/abi/x86_64/llvm_lowering.h"

#include "engine/base/x86_64_registers.h"

struct llvm_parts vf_legalize_type(const struct vffi_type *type, size_t offset, struct abi_rules *rules) {
  enum data_model model = rules->model;
  bool is_vector = type->kind == VFFI_VECTOR;
  const struct vffi_type *lane = is_vector ? type->element : type;
  size_t lane_count = is_vector ? type->count : 1;
  size_t lane_size = get_layout(lane, model)->size;
  size_t size = get_layout(type, model)->size;
  size_t register_size = get_register_size(rules, size);
  /* LLVM widens a vector to a register, splits it until it fits one, or scalarizes it. It widens a non-power-of-two
   * vector only to the next power of two, but always widens a short vector of 16-bit floats. */
  bool is_short_half_vector = is_vector && is_floating(lane) && lane_size == 2 && size < 16;
  if (is_short_half_vector ||
      (lane_count > 1 && lane_size <= 8 && (is_power_of_two(lane_count) || (size >= 16 && size <= register_size))))
    return (struct llvm_parts){PART_VECTOR, offset, get_min_size(size, register_size),
                               get_max_size(size / register_size, 1)};
  if (is_x87(lane, model))
    return (struct llvm_parts){PART_X87, offset, X87_VALUE_SIZE, lane_count};
  if (is_floating(lane))
    return (struct llvm_parts){PART_FLOAT, offset, lane_size, lane_count};
  return (struct llvm_parts){PART_INTEGER, offset, get_min_size(lane_size, 8),
                             lane_count * get_max_size(lane_size / 8, 1)};
}

static bool can_return_in_vector_register(const struct llvm_result *result, struct llvm_parts parts) {
  size_t register_count = parts.kind == PART_VECTOR ? 4 : 2;
  if (parts.kind == PART_FLOAT && result->placement->target.abi == VFFI_X86_64_VECTORCALL)
    register_count = parts.size == 2 ? 3 : 4;
  if (parts.kind == PART_FLOAT && parts.size == 16 && result->placement->target.abi == VFFI_X86_64_WIN64 &&
      !has_quirk(result->rules, QUIRK_CLANG_WIN64_FLOAT128_RESULT_IN_XMM0))
    return false;
  return (parts.kind == PART_VECTOR || parts.kind == PART_FLOAT) && result->vector_count < register_count;
}

void vf_place_llvm_result(struct llvm_result *result, struct llvm_parts parts) {
  static constexpr uint8_t gprs[] = {RAX, RDX, RCX};
  struct placement *placement = result->placement;
  bool is_convertible = parts.kind == PART_FLOAT && (parts.size == 4 || parts.size == 8);
  for (size_t i = 0; i < parts.count && !result->has_overflowed; i++) {
    size_t offset = parts.offset + (i * parts.size);
    if (parts.kind == PART_INTEGER && result->gpr_count < COUNT_OF(gprs)) {
      add_piece(placement, placement->values, offset, parts.size, IN_GPR, gprs[result->gpr_count++]);
    } else if (can_return_in_vector_register(result, parts)) {
      add_piece(placement, placement->values, offset, parts.size, IN_VECTOR, result->vector_count++);
    } else if (result->x87_count < 2 &&
               (parts.kind == PART_X87 ||
                (is_convertible && has_quirk(result->rules, QUIRK_CLANG_RESULT_LANE_IN_ST0)))) {
      add_piece(placement, placement->values, offset, parts.size, IN_X87, result->x87_count++);
      result->is_converted |= is_convertible;
    } else {
      result->has_overflowed = true;
    }
  }
}

bool vf_finalize_llvm_result_placement(struct llvm_result *result, struct vffi_error *error) {
  if (result->has_overflowed)
    result->placement->values[0].piece_count = 0;
  else if (result->is_converted)
    return vf_report_error(error, VFFI_UNRELIABLE,
                           "Clang returns a lane of the result in st0, which quiets signalling NaNs");
  return true;
}
