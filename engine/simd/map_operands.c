/* Validates a vffi_vector_function, and assigns its result and each of its parameters to a map operand. */
#include <stdlib.h>

#include "engine/simd/map.h"

constexpr size_t MIN_OPERAND_ALIGN = 64;

struct map_builder {
  struct vffi_map *map;
  const struct vffi_vector_function *function;
  const struct vffi_map_options *options;
  struct vffi_error *error;
};

/* The lane count and size of a parameter or of the result. `lane_count` is 0 for a loop-invariant parameter. */
struct lane_layout {
  size_t lane_count;
  struct loop_operand shape;
};

static struct lane_layout get_invariant_layout(const struct map_builder *builder, size_t value_index) {
  const struct placed_value *value = &builder->map->plan->values[value_index];
  size_t align = get_max_size(get_max_size(value->align, value->passed_align), 1);
  return (struct lane_layout){.shape = {.bytes = value->size, .align = (uint32_t)align}};
}

static struct lane_layout get_lane_layout(const struct map_builder *builder, size_t value_index) {
  struct lane_layout layout = get_invariant_layout(builder, value_index);
  const struct vffi_type *type = get_value_type(builder->function->signature, value_index);
  size_t vector_count = 1;
  if (type->kind == VFFI_STRUCT && type->count == 1 && type->members->type->kind == VFFI_ARRAY) {
    vector_count = type->members->type->count;
    type = type->members->type->element;
  }
  struct vffi_layout lane;
  if ((value_index && (builder->function->invariant >> (value_index - 1)) & 1) || is_sve_predicate(type) ||
      (type->kind != VFFI_VECTOR && type->kind != VFFI_SCALABLE) ||
      !vffi_layout_of(type->element, builder->function->target, &lane, nullptr))
    return layout;
  layout.shape.element_bytes = (uint32_t)lane.size;
  layout.lane_count = type->kind == VFFI_VECTOR ? vector_count * type->count : layout.shape.bytes / lane.size;
  return layout;
}

/* Maps value `*value_index` (0 is the result) to `operand`, with any values before `end` that continue the same split
 * vector. Stores their combined size and alignment in `*shape`, and advances `*value_index` past them. */
static bool assign_values_to_operand(struct map_builder *builder, size_t *value_index, size_t end, size_t operand,
                                     struct loop_operand *shape) {
  struct loop_body *body = &builder->map->body;
  struct lane_layout total = get_lane_layout(builder, *value_index);
  size_t first = *value_index;
  body->sources[(*value_index)++] = (struct value_source){(uint16_t)operand, 0};
  for (; total.lane_count && total.lane_count < body->lane_count && *value_index < end; ++*value_index) {
    struct lane_layout part = get_lane_layout(builder, *value_index);
    if (part.shape.element_bytes != total.shape.element_bytes || total.shape.bytes % part.shape.align)
      break;
    body->sources[*value_index] = (struct value_source){(uint16_t)operand, (uint16_t)total.shape.bytes};
    total.lane_count += part.lane_count;
    total.shape.bytes += part.shape.bytes;
    total.shape.align = (uint32_t)get_max_size(total.shape.align, part.shape.align);
  }
  *shape = total.shape;
  const char *label = vf_get_type_label(get_value_type(builder->function->signature, first));
  if (shape->element_bytes > 8 || shape->align > MAX_OPERAND_ALIGN ||
      (shape->element_bytes && total.lane_count * shape->element_bytes != shape->bytes))
    return vf_report_error(builder->error, VFFI_UNSUPPORTED,
                           "operand %zu (%s) has %zu lanes of %u bytes, size %u and alignment %u; expected %s %zu",
                           operand, label, total.lane_count, shape->element_bytes, shape->bytes, shape->align,
                           shape->element_bytes > 8           ? "a lane size of at most"
                           : shape->align > MAX_OPERAND_ALIGN ? "an alignment of at most"
                                                              : "no padding: size",
                           shape->element_bytes > 8           ? 8
                           : shape->align > MAX_OPERAND_ALIGN ? (size_t)MAX_OPERAND_ALIGN
                                                              : total.lane_count * shape->element_bytes);
  if (shape->element_bytes && total.lane_count != body->lane_count)
    return vf_report_error(builder->error, VFFI_INVALID, "argument %zu (%s) has %zu lanes; the result has %zu", first,
                           label, total.lane_count, body->lane_count);
  return true;
}

static bool add_operand(struct map_builder *builder, size_t operand, struct loop_operand shape) {
  struct loop_body *body = &builder->map->body;
  struct loop_operand *existing = &body->operands[operand];
  if (existing->align && (existing->bytes != shape.bytes || existing->element_bytes != shape.element_bytes))
    return vf_report_error(
        builder->error, VFFI_INVALID,
        "operand %zu is used by arguments of different sizes: %u and %u bytes, with lanes of %u and %u bytes", operand,
        existing->bytes, shape.bytes, existing->element_bytes, shape.element_bytes);
  shape.align = (uint32_t)get_max_size(shape.align, existing->align);
  *existing = shape;
  body->operand_count = get_max_size(body->operand_count, operand + 1);
  builder->map->has_invariants |= !shape.element_bytes;
  return true;
}

static bool assign_operands(struct map_builder *builder) {
  struct loop_body *body = &builder->map->body;
  size_t end = 1 + builder->function->signature->count - builder->function->is_masked;
  body->lane_count = get_lane_layout(builder, 0).lane_count;
  if (!body->lane_count || body->lane_count > VFFI_MAX_VECTOR)
    return vf_report_error(builder->error, VFFI_INVALID,
                           "'function' must return a vector of 1 to %d lanes, not %s with %zu lanes", VFFI_MAX_VECTOR,
                           vf_get_type_label(builder->function->signature->result), body->lane_count);
  for (size_t value_index = 0, argument = 0; value_index < end; argument++) {
    size_t operand = argument && builder->options->operands ? builder->options->operands[argument - 1] : argument;
    if (argument && (!operand || operand >= VFFI_MAX_OPERANDS))
      return vf_report_error(builder->error, operand ? VFFI_TOO_LARGE : VFFI_INVALID,
                             "the operand index of argument %zu is %zu; expected 1 to %d", argument, operand,
                             VFFI_MAX_OPERANDS - 1);
    struct loop_operand shape;
    if (!assign_values_to_operand(builder, &value_index, end, operand, &shape) || !add_operand(builder, operand, shape))
      return false;
  }
  if (!builder->function->is_masked)
    return true;
  body->sources[end] = (struct value_source){(uint16_t)body->operand_count, 0};
  return add_operand(builder, body->operand_count, get_invariant_layout(builder, end).shape);
}

static bool lay_out_operands(struct map_builder *builder) {
  struct vffi_map *map = builder->map;
  size_t buffer_size = 0;
  for (size_t i = 0; i < map->body.operand_count; i++) {
    struct loop_operand shape = map->body.operands[i];
    if (!shape.align)
      return vf_report_error(builder->error, VFFI_INVALID,
                             "operand %zu is not used by any argument in 'options->operands'", i);
    buffer_size = round_up(buffer_size, get_max_size(shape.align, MIN_OPERAND_ALIGN));
    map->buffer_offsets[i] = (uint16_t)buffer_size;
    map->max_element_size = get_max_size(map->max_element_size, shape.element_bytes);
    buffer_size += shape.bytes;
    if (buffer_size > VFFI_MAX_MAP_BYTES || shape.align > MAX_OPERAND_ALIGN)
      return vf_report_error(builder->error, VFFI_TOO_LARGE, "operand %zu %s %zu; expected at most %d", i,
                             shape.align > MAX_OPERAND_ALIGN ? "has alignment" : "ends at buffer offset",
                             shape.align > MAX_OPERAND_ALIGN ? (size_t)shape.align : buffer_size,
                             shape.align > MAX_OPERAND_ALIGN ? MAX_OPERAND_ALIGN : VFFI_MAX_MAP_BYTES);
    if (!map->is_convergent || !i || !shape.element_bytes)
      continue;
    if (!builder->options->identities || !builder->options->identities[i])
      return vf_report_error(builder->error, VFFI_INVALID, "'identities[%zu]' is NULL in a convergent map", i);
    memcpy(&map->identities[i], builder->options->identities[i], shape.element_bytes);
  }
  map->output_align = is_by_reference(map->plan->values) ? map->body.operands->align : 1;
  return true;
}

struct vffi_map *vf_create_uncompiled_map(const struct vffi_vector_function *function,
                                          const struct vffi_map_options *options, struct vffi_error *error) {
  if (!function)
    return vf_report_error(error, VFFI_INVALID, "'function' is NULL");
  if (!function->fn || !function->signature)
    return vf_report_error(error, VFFI_INVALID, "'function->%s' is NULL", function->fn ? "signature" : "fn");
  const struct vffi_signature *signature = function->signature;
  if (signature->variadic)
    return vf_report_error(error, VFFI_INVALID, "'function->signature' is variadic; expected a fixed parameter list");
  if (function->is_masked && !signature->count)
    return vf_report_error(error, VFFI_INVALID,
                           "'function->is_masked' is set, but 'function->signature' has no mask parameter");
  if (signature->count > VFFI_MAX_MAP_PARAMS)
    return vf_report_error(error, VFFI_TOO_LARGE, "'function->signature' has %zu parameters; the limit for a map is %d",
                           signature->count, VFFI_MAX_MAP_PARAMS);
  struct vffi_map *map = malloc(sizeof *map);
  if (!map)
    return vf_report_out_of_memory(error);
  *map = (struct vffi_map){.fn = function->fn,
                           .is_convergent = options->is_convergent,
                           .is_masked = function->is_masked,
                           .plan = vffi_plan_new(signature, function->target, error)};
  struct map_builder builder = {map, function, options, error};
  if (map->plan && assign_operands(&builder) && lay_out_operands(&builder)) {
    map->body.placement = &map->plan->placement;
    map->body.call_frame = map->plan->frames.call;
    return map;
  }
  vffi_map_free(map);
  return nullptr;
}
