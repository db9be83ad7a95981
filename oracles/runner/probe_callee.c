/* Probes a party's callee by calling it with registers and stack whose bytes encode their offsets (see trace.h). */
#include <stdlib.h>

#include "oracles/runner/bytes.h"
#include "oracles/runner/probe_state.h"
#include "oracles/runner/rules.h"

/* The byte distance between the pointers in adjacent GPRs or stack words. It exceeds each part of a split vector. */
constexpr size_t POINTEE_STRIDE = 128;

static void store_slot_pointer(struct probe *probe, size_t slot) {
  store_word(probe->image + get_slot_offset(slot), (uintptr_t)(sandbox.pointees + (slot * POINTEE_STRIDE)));
}

/* Calls the callee of the probe `context` with the registers and stack in its `image`. Returns false if it fails. */
static bool call_with_image(void *context) {
  struct probe *probe = context;
  for (size_t slot = 0; slot < probe->slot_count; slot++)
    if (probe->is_pointer_slot[slot])
      store_slot_pointer(probe, slot);
  memcpy(&entry_registers, probe->image, get_image_stack_offset());
  entry_registers.sp = sandbox.stack_top;
  memcpy(entry_registers.sp, probe->image + get_image_stack_offset(), probe->window_size);
  if (rules.counts_vectors)
    entry_registers.gprs[0] = ARGUMENT_VECTOR_COUNT;
  return !run_callee(probe->call, probe->endpoint.callee).fault && probe->call->callee_entry_count == 1;
}

/* Sets `probe->references` for `value`. `sources` has the offset in `sandbox.pointees` that each byte was copied from;
 * a discontinuity in these offsets starts a separate pointee. */
static void set_by_reference_slots(struct probe *probe, const struct value_shape *value, const uint32_t *sources) {
  size_t part_offset = 0;
  size_t part_source = NO_SOURCE;
  for (size_t i = 0; i < value->size; i++) {
    size_t source = sources[value->offset + i];
    if (source == NO_SOURCE || !probe->shape->mask[value->offset + i])
      continue;
    if (source - (i - part_offset) != part_source) {
      bool is_whole_value = part_source == NO_SOURCE && source >= i && (source - i) % POINTEE_STRIDE == 0;
      part_offset = is_whole_value ? 0 : i - get_min_size(source % POINTEE_STRIDE, i);
      part_source = source - (i - part_offset);
    }
    size_t slot = part_source / POINTEE_STRIDE;
    if (slot >= probe->slot_count)
      continue;
    probe->references[value->offset + i] = (struct reference){(int32_t)slot, (uint32_t)part_offset};
    probe->is_pointer_slot[slot] = true;
  }
}

static void probe_argument_reads(struct probe *probe) {
  uint32_t *sources =
      trace_sources(probe->image, probe->image_size, probe->call->received, probe->shape->size, call_with_image, probe);
  for (size_t i = 1; sources && i < probe->shape->value_count; i++) {
    const struct value_shape *value = &probe->shape->values[i];
    set_read_locations(probe, value, sources);
    for (size_t offset = value->offset; offset < value->offset + value->size; offset++) {
      if (probe->references[offset].slot == NO_SLOT)
        continue;
      probe->locations[ACCESS_READ][offset] = get_reference_location(probe->references[offset]);
      probe->read_offsets[offset] = (uint32_t)(probe->image_size + offset);
    }
  }
  free(sources);
}

static void probe_result_writes(struct probe *probe) {
  const struct value_shape *result = probe->shape->values;
  memset(probe->image, 0, probe->image_size);
  copy_registers(&exit_registers, &poison_registers);
  uint32_t *sources = trace_sources(probe->call->sent, round_up(result->size, 8), &exit_registers,
                                    get_image_stack_offset(), call_with_image, probe);
  if (sources)
    set_write_locations(probe, result, sources, get_image_stack_offset());
  free(sources);
}

/* Stores a distinct address within `sandbox.pointees` in every GPR and stack word. If the callee writes its result to
 * that region, or copies an argument from it, that value is passed by reference. */
void probe_callee(struct probe *probe) {
  const struct shape *shape = probe->shape;
  size_t region_size = (probe->slot_count * POINTEE_STRIDE) + shape->size;
  for (size_t slot = 0; slot < probe->slot_count; slot++)
    store_slot_pointer(probe, slot);
  memset(probe->call->sent, 1, shape->size);
  memset(sandbox.pointees, 0, region_size);
  if (!call_with_image(probe))
    return;
  bool has_hidden_pointer =
      memchr(sandbox.pointees + (rules.hidden_pointer_gpr * POINTEE_STRIDE), 1, shape->values[0].size);
  uint32_t *sources =
      trace_sources(sandbox.pointees, region_size, probe->call->received, shape->size, call_with_image, probe);
  if (!sources)
    return;
  for (size_t i = 1; i < shape->value_count; i++)
    set_by_reference_slots(probe, &shape->values[i], sources);
  free(sources);
  probe->is_pointer_slot[rules.hidden_pointer_gpr] |= has_hidden_pointer;
  probe_argument_reads(probe);
  if (has_hidden_pointer)
    set_reference_locations(probe, ACCESS_WRITE, shape->values, rules.hidden_pointer_gpr);
  else if (shape->values[0].size)
    probe_result_writes(probe);
}
