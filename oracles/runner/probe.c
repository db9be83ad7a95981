#include "oracles/runner/probe.h"

#include "oracles/runner/memory.h"
#include "oracles/runner/output.h"
#include "oracles/runner/probe_state.h"

constexpr size_t MAX_WINDOW_SIZE = 1 << 17;

/* Writes a RECORD_SPAN for each range of non-padding bytes of value `span.value_index` that share a location. */
static void write_spans(const struct probe *probe, struct placement_span span) {
  const struct value_shape *value = &probe->shape->values[span.value_index];
  for (uint32_t i = 0; i < value->size; i++) {
    struct location location = probe->locations[span.access][value->offset + i];
    if (!probe->shape->mask[value->offset + i])
      continue;
    if (span.end && !is_same_location(span.location, location))
      write_record(RECORD_SPAN, &span, sizeof span);
    if (!span.end || !is_same_location(span.location, location))
      span.begin = i;
    span.location = location;
    span.end = i + 1;
  }
  if (span.end)
    write_record(RECORD_SPAN, &span, sizeof span);
}

/* An upper bound on the size of the stack arguments, including padding. */
static size_t compute_stack_argument_limit(const struct shape *shape) {
  size_t size = 64;
  for (size_t i = 1; i < shape->value_count; i++) {
    const struct value_shape *value = &shape->values[i];
    size_t leaf_count = value[1].first_leaf - value->first_leaf;
    size_t lane_count = value->type->features & VFFI_HAS_ODD_VECTOR ? get_min_size(leaf_count, VFFI_MAX_VECTOR) : 0;
    size = round_up(size + get_max_size(get_max_size(value->size, 8), 8 * lane_count) + value->underlying_align, 8);
  }
  return size;
}

void probe_party(struct call_state *call, const struct endpoint *endpoint, const struct endpoint *fallback,
                 uint8_t party) {
  const struct shape *shape = call->shape;
  struct probe probe = {
      .call = call, .shape = shape, .endpoint = *endpoint, .window_size = compute_stack_argument_limit(shape)};
  probe.endpoint.caller = endpoint->caller ? endpoint->caller : fallback->caller;
  probe.endpoint.callee = endpoint->callee ? endpoint->callee : fallback->callee;
  probe.slot_count = GPR_COUNT + (probe.window_size / 8);
  probe.image_size = get_image_stack_offset() + probe.window_size;
  probe.image = allocate_zeroed(probe.image_size + shape->size, 1);
  probe.is_pointer_slot = allocate_zeroed(probe.slot_count, sizeof(bool));
  probe.references = allocate_zeroed(shape->size, sizeof(struct reference));
  probe.locations[ACCESS_READ] = allocate_zeroed(shape->size, sizeof(struct location));
  probe.locations[ACCESS_WRITE] = allocate_zeroed(shape->size, sizeof(struct location));
  probe.read_offsets = allocate_zeroed(shape->size, sizeof(uint32_t));
  memset(probe.references, 0xff, shape->size * sizeof(struct reference)); /* NO_SLOT */
  memset(probe.read_offsets, 0xff, shape->size * sizeof(uint32_t));       /* NO_SOURCE */
  if (probe.window_size <= MAX_WINDOW_SIZE) {
    set_running_parties(party, party);
    if (shape->values[0].size)
      probe_result_reads(&probe);
    probe_callee(&probe);
    probe_argument_writes(&probe);
    set_running_parties(NO_PARTY, NO_PARTY);
  }
  for (enum access_kind access = ACCESS_READ; access <= ACCESS_WRITE; access++) {
    for (uint32_t i = 0; i < shape->value_count; i++)
      if ((access == ACCESS_READ) == (i == 0) ? endpoint->caller != nullptr : endpoint->callee != nullptr)
        write_spans(&probe, (struct placement_span){.party = party, .access = access, .value_index = i});
    free(probe.locations[access]);
  }
  free(probe.image);
  free(probe.is_pointer_slot);
  free(probe.references);
  free(probe.read_offsets);
}
