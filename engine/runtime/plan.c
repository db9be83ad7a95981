#include "engine/runtime/plan.h"

#include <stdlib.h>

#include "engine/abi/resolver/resolver.h"
#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/runtime/closure_pool.h"
#include "engine/runtime/code_memory.h"

/* Returns the widest vector register size, in bytes, that `placement` uses. `placement` must belong to a vffi_plan, in
 * which the pieces directly follow the `values` array. */
static uint32_t get_widest_vector_size(const struct placement *placement) {
  if (placement->preserved == PRESERVE_SVE)
    return placement->target.sve_bits / 8;
  size_t max_size = 16;
  const struct piece *first = (const struct piece *)(placement->values + placement->value_count);
  for (const struct piece *piece = first; piece < placement->next_piece; piece++)
    if (piece->location == IN_VECTOR)
      max_size = get_max_size(max_size, piece->register_offset + piece->size);
  return (uint32_t)round_up_to_power_of_two(max_size);
}

size_t vf_get_plan_size(const struct placement *placement) {
  size_t piece_count = 0;
  for (size_t i = 0; i < placement->value_count; i++)
    piece_count += placement->values[i].piece_count;
  return sizeof(struct vffi_plan) + (placement->value_count * sizeof(struct placed_value)) +
         (piece_count * sizeof(struct piece));
}

struct vffi_plan *vf_init_plan(void *storage, const struct placement *placement) {
  struct vffi_plan *plan = storage;
  *plan = (struct vffi_plan){.preserved = placement->preserved,
                             .placement = *placement,
                             .is_executable_on_host = vffi_host_runs(placement->target),
                             .reference_count = 1};
  plan->placement.values = plan->values;
  struct piece *next = (struct piece *)(plan->values + placement->value_count);
  for (size_t i = 0; i < placement->value_count; i++) {
    plan->values[i] = placement->values[i];
    plan->values[i].pieces = next;
    for (size_t k = 0; k < plan->values[i].piece_count; k++)
      *next++ = placement->values[i].pieces[k];
  }
  plan->placement.next_piece = next;
  plan->vector_bytes = get_widest_vector_size(&plan->placement);
  plan->frames = vf_compute_frames(&plan->placement);
  plan->uses_fast_path = plan->is_executable_on_host && !can_hold_copies(plan->frames.call) &&
                         !is_by_reference(plan->values) && !count_x87_pieces(plan->values);
  return plan;
}

static void apply_libffi_compatibility_rules(const struct vffi_signature *signature, struct placement *placement) {
  placement->passes_vector_count = placement->target.abi == VFFI_X86_64_SYSV;
  if (signature->result->kind == VFFI_VOID)
    placement->values->size = 16;
  for (size_t i = 0; i < placement->value_count; i++) {
    struct placed_value *value = &placement->values[i];
    if (is_integer(get_value_type(signature, i)) && value->size < 8) {
      value->narrow_width = (uint8_t)(8 * value->size);
      value->is_signed = is_signed_integer(get_value_type(signature, i));
    }
  }
}

struct vffi_plan *vf_create_plan(const struct vffi_signature *signature, struct vffi_target target, bool is_lenient,
                                 struct vffi_error *error) {
  if (!signature)
    return vf_report_error(error, VFFI_INVALID, "'signature' is NULL");
  struct placement placements[2];
  if (!vf_allocate_placements(signature, target, placements, COUNT_OF(placements)))
    return vf_report_out_of_memory(error);
  bool is_placed = vf_resolve_placement(signature, vf_get_dialect_profiles(target.dialect), placements, error);
  if (is_placed && is_lenient)
    apply_libffi_compatibility_rules(signature, placements);
  void *storage = is_placed ? malloc(vf_get_plan_size(placements)) : nullptr;
  struct vffi_plan *plan = storage ? vf_init_plan(storage, placements) : nullptr;
  free(placements->values);
  return is_placed && !plan ? vf_report_out_of_memory(error) : plan;
}

struct vffi_plan *vffi_plan_new(const struct vffi_signature *signature, struct vffi_target target,
                                struct vffi_error *error) {
  return vf_create_plan(signature, target, false, error);
}

void vffi_plan_free(struct vffi_plan *plan) {
  if (!plan || atomic_fetch_sub(&plan->reference_count, 1) > 1)
    return;
  vf_release_code(plan->call.chunk);
  vf_release_code(plan->closure.chunk);
  vf_deallocate_closure(plan->call.trampoline);
  free(plan);
}

char *vffi_plan_describe(const struct vffi_plan *plan) {
  if (!plan)
    return nullptr;
  struct text_stream text;
  FILE *out = vf_open_text_stream(&text);
  for (size_t i = 0; out && i < plan->placement.value_count; i++) {
    vf_print_value_name(out, i);
    fputs(": ", out);
    vf_print_placed_value(out, &plan->placement, i);
    fputc('\n', out);
  }
  return vf_close_text_stream(&text);
}

bool vffi_plan_in_registers(const struct vffi_plan *plan, size_t value) {
  if (!plan || value >= plan->placement.value_count)
    return false;
  const struct placed_value *placed = &plan->values[value];
  for (size_t i = 0; i < placed->piece_count; i++)
    if (placed->pieces[i].location == ON_STACK || placed->pieces[i].by_reference)
      return false;
  return placed->piece_count > 0;
}
