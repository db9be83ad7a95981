/* Probes a party's caller, by passing it capture_call as its callee. */
#include <stdlib.h>

#include "oracles/runner/bytes.h"
#include "oracles/runner/probe_state.h"
#include "oracles/runner/rules.h"
#include "oracles/runner/values.h"

static struct probe *current_probe; /* capture_hook has no parameters */

static void run_callee_hook(void) {
  if (current_probe->callee_hook)
    current_probe->callee_hook(current_probe);
  copy_saved_registers(&return_registers, &captured_registers);
}

/* Runs the caller of `probe`, with `probe->callee_hook` in place of the callee. Returns false if the call fails. */
static bool call_with_hook(void *probe) {
  current_probe = probe;
  capture_hook = run_callee_hook;
  return !run_caller(current_probe->call, &current_probe->endpoint, capture_call, sandbox.stack_top).fault;
}

/* Returns the pointer stored at `slot`, or nullptr unless it addresses `size` bytes in the sandbox. */
static uint8_t *load_sandbox_pointer(const void *slot, size_t size) {
  uint8_t *pointer = (uint8_t *)load_word(slot);
  return is_in_sandbox(pointer, size) ? pointer : nullptr;
}

static void write_indirect_result(struct probe *probe) {
  copy_registers(&return_registers, &poison_registers);
  return_registers.gprs[0] = captured_registers.gprs[rules.hidden_pointer_gpr];
  uint8_t *result = load_sandbox_pointer(&return_registers.gprs[0], probe->shape->values[0].size);
  if (result)
    memcpy(result, probe->image, probe->shape->values[0].size);
}

static bool has_traced_byte(const uint32_t *sources, size_t count) {
  for (size_t i = 0; sources && i < count; i++)
    if (sources[i] != NO_SOURCE)
      return true;
  return false;
}

static bool is_result_read_from_memory(struct probe *probe, size_t size) {
  probe->callee_hook = write_indirect_result;
  uint32_t *sources =
      trace_sources(probe->image, round_up(size, 8), probe->call->received, size, call_with_hook, probe);
  bool is_read = has_traced_byte(sources, size);
  free(sources);
  return is_read;
}

/* Tests for a register result before an indirect one, which needs a write through a possibly unrelated pointer. */
void probe_result_reads(struct probe *probe) {
  const struct value_shape *result = probe->shape->values;
  memset(probe->call->sent, 0, probe->shape->size);
  probe->callee_hook = nullptr;
  uint32_t *sources = trace_sources(&return_registers, get_image_stack_offset(), probe->call->received, result->size,
                                    call_with_hook, probe);
  if (!has_traced_byte(sources, result->size) && is_result_read_from_memory(probe, result->size))
    set_reference_locations(probe, ACCESS_READ, result, rules.hidden_pointer_gpr);
  else if (sources)
    set_read_locations(probe, result, sources);
  free(sources);
}

static void capture_arguments(struct probe *probe) {
  uint8_t *image = probe->image;
  memcpy(image, &captured_registers, get_image_stack_offset());
  memcpy(image + get_image_stack_offset(), captured_registers.sp, probe->window_size);
  memset(image + probe->image_size, 0, probe->shape->size);
  for (size_t i = 1; i < probe->shape->value_count; i++) {
    const struct value_shape *value = &probe->shape->values[i];
    const uint8_t *copy = nullptr;
    int32_t slot = NO_SLOT;
    for (size_t k = 0; k < value->size; k++) {
      struct reference reference = probe->references[value->offset + k];
      if (reference.slot != NO_SLOT && reference.slot != slot) {
        slot = reference.slot;
        copy = load_sandbox_pointer(image + get_slot_offset(slot), value->size - reference.pointee_offset);
      }
      if (copy && reference.slot != NO_SLOT)
        image[probe->image_size + value->offset + k] = copy[k - reference.pointee_offset];
    }
  }
  copy_registers(&return_registers, &poison_registers);
  return_registers.gprs[0] = (uintptr_t)sandbox.pointees; /* the caller may read its result through this register */
}

static bool is_stack_copy(const struct probe *probe, const uint8_t *copy, const struct value_shape *value) {
  bool is_equal = copy && copy >= captured_registers.sp && copy < sandbox.stack_top;
  for (size_t i = 0; is_equal && i < value->size; i++)
    is_equal = !((copy[i] ^ probe->call->sent[value->offset + i]) & probe->shape->mask[value->offset + i]);
  return is_equal;
}

/* Whether the party's callee reads no byte of `value` from where its caller writes it. */
static bool is_written_argument_never_read(const struct probe *probe, const struct value_shape *value) {
  for (size_t i = value->offset; i < value->offset + value->size; i++)
    if (probe->shape->mask[i] && probe->locations[ACCESS_WRITE][i].kind != LOCATION_LOST &&
        is_same_location(probe->locations[ACCESS_WRITE][i], probe->locations[ACCESS_READ][i]))
      return false;
  return value->size > 0;
}

/* Records the arguments that the probed caller passes by reference although its party's callee reads them by value. */
static void detect_by_reference_arguments(struct probe *probe) {
  capture_arguments(probe);
  for (size_t i = 1; i < probe->shape->value_count; i++) {
    const struct value_shape *value = &probe->shape->values[i];
    for (size_t slot = is_written_argument_never_read(probe, value) ? probe->slot_count : 0; slot--;)
      if ((slot >= GPR_COUNT || (rules.argument_gprs >> slot) & 1) &&
          is_stack_copy(probe, load_sandbox_pointer(probe->image + get_slot_offset(slot), value->size), value))
        set_reference_locations(probe, ACCESS_WRITE, value, slot);
  }
}

void probe_argument_writes(struct probe *probe) {
  size_t traced_size = probe->image_size + probe->shape->size;
  memset(sandbox.stack_top, 0, probe->window_size);
  probe->callee_hook = capture_arguments;
  uint32_t *sources =
      trace_sources(probe->call->sent, probe->shape->size, probe->image, traced_size, call_with_hook, probe);
  bool has_unread_value = false;
  for (size_t i = 1; sources && i < probe->shape->value_count; i++) {
    set_write_locations(probe, &probe->shape->values[i], sources, traced_size);
    has_unread_value |= is_written_argument_never_read(probe, &probe->shape->values[i]);
  }
  if (has_unread_value && rules.passes_references) {
    fill_values(probe->call->sent, probe->shape, VALUES_RANDOM, 0);
    probe->callee_hook = detect_by_reference_arguments;
    call_with_hook(probe);
  }
  free(sources);
}
