/* Wraps engine functions in a runner, with the linker's --wrap, to inject the fault that $INJECTED_FAULT names. */
#include <stdlib.h>
#include <string.h>

#include "engine/introspection.h"

#define DEFINE_WRAPPER(name, result, ...)                                                                              \
  result real_##name(__VA_ARGS__) __asm__("__real_" #name);                                                            \
  result wrap_##name(__VA_ARGS__) __asm__("__wrap_" #name);                                                            \
  result wrap_##name(__VA_ARGS__)

static bool is_fault_selected(const char *fault) {
  const char *selected_fault = getenv("INJECTED_FAULT");
  return selected_fault && strcmp(selected_fault, fault) == 0;
}

static void corrupt_piece(struct piece *piece) {
  if (is_fault_selected("long-access") && piece->size == 3)
    piece->size = 4;
  if (piece->location != IN_VECTOR)
    return;
  if (is_fault_selected("wrong-register") && piece->register_or_offset == 1)
    piece->register_or_offset = 7;
  if (is_fault_selected("dropped-upper-half") && piece->size == 16 && !piece->register_offset)
    piece->size = 8;
}

static void corrupt_plan(struct vffi_plan *plan) {
  for (struct placed_value *value = plan->values; value < plan->values + plan->placement.value_count; value++) {
    for (size_t k = 0; k < value->piece_count; k++)
      corrupt_piece(&value->pieces[k]);
    if (is_fault_selected("wide-hfa") && value > plan->values && value->size == 32 && value->piece_count == 4)
      value->pieces[3].size = 4;
    value->is_signed &= !is_fault_selected("no-extension");
    if (is_fault_selected("misaligned-slot") && value->align == 16)
      value->slot_offset += 8;
  }
  plan->frames.closure.size += is_fault_selected("misaligned-slot") ? 16 : 0;
  plan->frames.call.size += is_fault_selected("stack-alignment") && plan->frames.call.size ? 8 : 0;
  plan->placement.vector_register_count -= is_fault_selected("low-vector-count");
  plan->placement.passes_vector_count &= !is_fault_selected("no-vector-count");
  if (is_fault_selected("nothing-preserved"))
    plan->placement.preserved = PRESERVE_NOTHING;
  if (is_fault_selected("only-neon-preserved"))
    plan->placement.preserved = PRESERVE_VECTOR_PCS;
}

DEFINE_WRAPPER(vffi_plan_new, struct vffi_plan *, const struct vffi_signature *signature, struct vffi_target target,
               struct vffi_error *error) {
  static const struct {
    const char *fault;
    enum vffi_status status;
  } refusals[] = {{"spurious-contested", VFFI_CONTESTED},
                  {"spurious-unreliable", VFFI_UNRELIABLE},
                  {"spurious-unsupported", VFFI_UNSUPPORTED}};
  for (size_t i = 0; i < COUNT_OF(refusals) && signature->features & VFFI_HAS_INT128; i++) {
    if (is_fault_selected("crash"))
      abort();
    if (!is_fault_selected(refusals[i].fault))
      continue;
    *error = (struct vffi_error){.status = refusals[i].status, .message = "injected fault"};
    return nullptr;
  }
  if (is_fault_selected("assume-clang") || (is_fault_selected("wrong-dialect") && target.dialect))
    target.dialect = VFFI_DIALECT_CLANG;
  struct vffi_plan *plan = real_vffi_plan_new(signature, target, error);
  if (plan)
    corrupt_plan(plan);
  return plan;
}

DEFINE_WRAPPER(vffi_plan_use_interpreter, void, struct vffi_plan *plan) {
  real_vffi_plan_use_interpreter(plan);
  for (size_t i = 1; is_fault_selected("wrong-interpreter") && i < plan->placement.value_count; i++)
    plan->values[i].pieces[0].register_or_offset += plan->values[i].pieces[0].location == IN_VECTOR;
}

static struct vffi_plan *last_plan;

static void call_and_overwrite_argument_array(vffi_fn fn, void *result, void *const *args) {
  vffi_call(last_plan, fn, result, args);
  ((void **)args)[0] = nullptr;
}

/* Requires that the only argument is passed by reference. */
static void call_without_copying_argument(vffi_fn fn, void *, void *const *args) {
  ((void (*)(void *))fn)(args[0]);
}

DEFINE_WRAPPER(vffi_plan_stub, vffi_stub, struct vffi_plan *plan, struct vffi_error *error) {
  last_plan = plan;
  if (is_fault_selected("changed-array") && plan->placement.value_count == 2 && plan->values[1].size == 8)
    return call_and_overwrite_argument_array;
  if (is_fault_selected("no-copy") && plan->placement.value_count == 2 && is_by_reference(&plan->values[1]))
    return call_without_copying_argument;
  return real_vffi_plan_stub(plan, error);
}
