#include "oracles/model/signature_builder.h"

#include <string.h>

#include "engine/base/arithmetic.h"

void init_signature_builder(struct signature_builder *builder, struct vffi_types *types,
                            const struct vffi_signature *signature) {
  builder->types = types;
  builder->argument_count = signature->count;
  builder->named_count = signature->named_count;
  builder->is_variadic = signature->variadic;
  builder->convention = signature->features & DECLARED_CONVENTIONS;
  for (size_t i = 0; i <= signature->count; i++)
    builder->values[i] = get_value_type(signature, i);
}

void remove_arguments(struct signature_builder *builder, size_t first_index, size_t count) {
  memmove((void *)&builder->values[first_index], (const void *)&builder->values[first_index + count],
          (builder->argument_count + 1 - first_index - count) * sizeof(void *));
  builder->argument_count -= count;
  if (first_index <= builder->named_count)
    builder->named_count -= get_min_size(count, builder->named_count + 1 - first_index);
}

bool insert_argument_after(struct signature_builder *builder, size_t value_index, const struct vffi_type *type) {
  if (builder->argument_count == VFFI_MAX_PARAMS)
    return false;
  memmove((void *)&builder->values[value_index + 2], (const void *)&builder->values[value_index + 1],
          (builder->argument_count - value_index) * sizeof(void *));
  builder->values[value_index + 1] = type;
  builder->argument_count++;
  builder->named_count += value_index <= builder->named_count;
  return true;
}

const struct vffi_signature *build_signature(const struct signature_builder *builder) {
  const struct vffi_signature *signature =
      builder->is_variadic
          ? vffi_variadic(builder->types, builder->values[0], builder->values + 1, builder->argument_count,
                          builder->named_count)
          : vffi_function(builder->types, builder->values[0], builder->values + 1, builder->argument_count);
  return builder->convention ? vffi_declared(builder->types, signature, builder->convention) : signature;
}

static uint64_t get_scalar_rank(enum vffi_kind kind) {
  static const enum vffi_kind kinds_by_cost[] = {VFFI_LONG, VFFI_DOUBLE, VFFI_INT, VFFI_FLOAT, VFFI_CHAR, VFFI_SHORT};
  for (size_t i = 0; i < COUNT_OF(kinds_by_cost); i++)
    if (kinds_by_cost[i] == kind)
      return i;
  return COUNT_OF(kinds_by_cost) + kind;
}

static uint64_t get_packing_cost(struct vffi_packing packing) {
  return (packing.is_packed ? 30 : 0) + (packing.align ? 30 + __builtin_ctzl(packing.align) : 0);
}

static uint64_t get_type_cost(const struct vffi_type *type) {
  if (type->kind == VFFI_VOID)
    return 0;
  if (type->underlying)
    return 10 + get_packing_cost((struct vffi_packing){.align = type->typedef_align}) + get_type_cost(type->underlying);
  if (type->kind == VFFI_VECTOR) {
    size_t size = type->count * get_lane_size(type->element);
    return 200 + (is_power_of_two(type->count) ? 0 : 50) + (size < 16 ? 64 / get_max_size(size, 1) : size) +
           (type->element->kind == VFFI_FLOAT ? 0 : 1 + get_scalar_rank(type->element->kind));
  }
  if (type->kind == VFFI_BIT_INT)
    return 150 + type->count + !is_signed_integer(type);
  if (type->element && type->kind != VFFI_ENUM)
    return 110 + type->count + type->is_flexible + get_type_cost(type->element);
  if (!is_record(type))
    return 100 + get_scalar_rank(type->kind) + get_packing_cost(type->packing);
  uint64_t cost = (type->kind == VFFI_UNION ? 70 : 60) + (type->count ? 0 : 70) + get_packing_cost(type->packing);
  for (size_t i = 0; i < type->count; i++) {
    const struct vffi_member *member = &type->members[i];
    cost += get_type_cost(member->type) + get_packing_cost(member->packing) +
            (member->is_bit_field ? 40 + member->is_padding + (member->bit_width > 8) + (member->bit_width / 16) : 0);
  }
  return cost;
}

uint64_t get_signature_cost(const struct vffi_signature *signature) {
  uint64_t cost = signature->variadic ? 50 + (signature->count - signature->named_count) : 0;
  cost += signature->count + (signature->features & DECLARED_CONVENTIONS ? 50 : 0);
  for (size_t i = 0; i <= signature->count; i++)
    cost += get_type_cost(get_value_type(signature, i));
  return cost;
}
