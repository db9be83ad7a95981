#include "oracles/runner/probe_state.h"

#include "oracles/runner/rules.h"

/* Returns the location of a value whose byte `byte_index` is at offset `image_offset` in probe.image. */
static struct location get_image_location(size_t image_offset, size_t byte_index) {
  const struct {
    size_t begin, stride;
    enum location_kind kind;
  } areas[] = {{get_image_stack_offset(), SIZE_MAX, LOCATION_STACK},
               {REGISTERS_VECTORS, vector_stride, LOCATION_VECTOR},
               {REGISTERS_PREDICATES, vector_stride / 8, LOCATION_PREDICATE},
               {REGISTERS_X87, 16, LOCATION_X87},
               {REGISTERS_GPRS, 8, LOCATION_GPR}};
  if (image_offset == NO_SOURCE)
    return (struct location){.kind = LOCATION_LOST};
  size_t i = 0;
  while (image_offset < areas[i].begin)
    i++;
  size_t area_offset = image_offset - areas[i].begin;
  return (struct location){.kind = areas[i].kind,
                           .register_number = (uint8_t)(area_offset / areas[i].stride),
                           .base = (int32_t)((area_offset % areas[i].stride) - byte_index)};
}

struct location get_reference_location(struct reference reference) {
  struct location slot = get_image_location(get_slot_offset(reference.slot), 0);
  return (struct location){slot.kind, slot.register_number, true, slot.base, reference.pointee_offset};
}

void set_reference_locations(struct probe *probe, enum access_kind access, const struct value_shape *value,
                             size_t slot) {
  for (size_t i = 0; i < value->size; i++)
    probe->locations[access][value->offset + i] = get_reference_location((struct reference){(int32_t)slot, 0});
}

void set_read_locations(struct probe *probe, const struct value_shape *value, const uint32_t *sources) {
  for (size_t i = 0; i < value->size; i++) {
    probe->read_offsets[value->offset + i] = sources[value->offset + i];
    probe->locations[ACCESS_READ][value->offset + i] = get_image_location(sources[value->offset + i], i);
  }
}

static bool is_argument_or_result_location(struct location location) {
  if (location.kind == LOCATION_GPR)
    return ((rules.argument_gprs | rules.result_gprs) >> location.register_number) & 1;
  return location.kind != LOCATION_PREDICATE || location.register_number < ARGUMENT_PREDICATE_COUNT;
}

void set_write_locations(struct probe *probe, const struct value_shape *value, const uint32_t *sources,
                         size_t traced_size) {
  struct location *locations = probe->locations[ACCESS_WRITE] + value->offset;
  bool matches_all_reads = true;
  for (size_t i = 0; i < value->size; i++) {
    uint32_t read_offset = probe->read_offsets[value->offset + i];
    bool matches_read = read_offset < traced_size && sources[read_offset] == value->offset + i;
    locations[i] = matches_read ? probe->locations[ACCESS_READ][value->offset + i] : get_image_location(NO_SOURCE, i);
    matches_all_reads &= matches_read || !probe->shape->mask[value->offset + i];
  }
  for (size_t offset = 0; !matches_all_reads && offset < get_min_size(traced_size, probe->image_size); offset++) {
    size_t i = sources[offset] - value->offset;
    if (i < value->size && locations[i].kind == LOCATION_LOST &&
        is_argument_or_result_location(get_image_location(offset, i)))
      locations[i] = get_image_location(offset, i);
  }
}
