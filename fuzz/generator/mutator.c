#include "fuzz/generator/mutator.h"

#include <string.h>

#include "fuzz/generator/type_generator.h"
#include "oracles/model/signature_builder.h"

constexpr size_t MAX_MEMBERS = 12;
constexpr size_t MAX_ARGUMENTS = 32;

/* Returns a random mutation of `type`. A non-null `donor` (a crossover) is used wherever a new type is needed. */
static const struct vffi_type *mutate_type(struct type_generator *generator, const struct vffi_type *type,
                                           const struct vffi_type *donor);

static const struct vffi_type *wrap_type_in_record(struct type_generator *generator, const struct vffi_type *type) {
  struct vffi_member member = {.type = type};
  if (draw_bool(generator, WRAP_IN_ARRAY_PERCENT))
    member.type = vffi_array(generator->types, type, draw_index(generator, 5));
  return (draw_bool(generator, WRAP_IN_UNION_PERCENT) ? vffi_union : vffi_struct)(generator->types, &member, 1);
}

static const struct vffi_type *mutate_record(struct type_generator *generator, const struct vffi_type *record,
                                             const struct vffi_type *donor) {
  struct vffi_member members[MAX_MEMBERS + 1] = {};
  size_t count = get_min_size(record->count, MAX_MEMBERS);
  for (size_t i = 0; i < count; i++) {
    members[i] = record->members[i];
    members[i].name = nullptr;
  }
  enum record_mutation mutation = count ? DRAW_WEIGHTED(generator, record_mutations) : INSERT_MEMBER;
  size_t index = draw_index(generator, count + (mutation == INSERT_MEMBER));
  if (mutation == UNWRAP)
    return members[index].type;
  if (mutation == INSERT_MEMBER) {
    struct vffi_member member = {.type = donor};
    if (!donor)
      member =
          count && draw_bool(generator, DUPLICATE_MEMBER_PERCENT) ? members[index % count] : generate_member(generator);
    memmove(&members[index + 1], &members[index], (count++ - index) * sizeof *members);
    members[index] = member;
  } else if (mutation == REMOVE_MEMBER) {
    memmove(&members[index], &members[index + 1], (--count - index) * sizeof *members);
  } else if (mutation == MUTATE_MEMBER) {
    members[index].type = mutate_type(generator, members[index].type, donor);
  } else if (mutation == PACK_MEMBER) {
    members[index].packing = generate_packing(generator, ALIGNED_MUTANT_PERCENT);
  }
  bool is_union = (record->kind == VFFI_UNION) != (mutation == TOGGLE_UNION);
  return vffi_record(generator->types, is_union ? VFFI_UNION : VFFI_STRUCT, members, count,
                     mutation == PACK_RECORD ? generate_packing(generator, ALIGNED_MUTANT_PERCENT) : record->packing);
}

static size_t mutate_element_count(struct type_generator *generator, size_t count) {
  const size_t counts[] = {count + 1, count - (count > 0), 2 * count, count / 2};
  return counts[draw_index(generator, COUNT_OF(counts))];
}

static const struct vffi_type *mutate_type(struct type_generator *generator, const struct vffi_type *type,
                                           const struct vffi_type *donor) {
  if (draw_bool(generator, WRAP_TYPE_PERCENT))
    return wrap_type_in_record(generator, type);
  if (draw_bool(generator, REPLACE_TYPE_PERCENT))
    return donor ? donor : generate_type(generator);
  if (type->underlying)
    return vffi_aligned(generator->types, mutate_type(generator, type->underlying, donor), type->typedef_align);
  if (is_record(type))
    return mutate_record(generator, type, donor);
  if (type->kind == VFFI_ARRAY && draw_bool(generator, MUTATE_ELEMENT_PERCENT))
    return vffi_array(generator->types, mutate_type(generator, type->element, donor), type->count);
  if (type->kind == VFFI_ARRAY)
    return vffi_array(generator->types, type->element, mutate_element_count(generator, type->count));
  if (type->kind == VFFI_VECTOR && draw_bool(generator, MUTATE_LANE_COUNT_PERCENT))
    return vffi_vector(generator->types, type->element, mutate_element_count(generator, type->count));
  return donor ? donor : generate_leaf_type(generator);
}

static void insert_arguments(struct signature_builder *builder, size_t after_index, const struct vffi_type *type,
                             size_t count) {
  while (count-- && builder->argument_count < MAX_ARGUMENTS)
    insert_argument_after(builder, after_index, type);
}

static void apply_mutation(struct type_generator *generator, struct signature_builder *builder) {
  size_t index = draw_index(generator, builder->argument_count + 1);
  size_t other_index = draw_index(generator, builder->argument_count + 1);
  const struct vffi_type *type = builder->values[index];
  switch (DRAW_WEIGHTED(generator, signature_mutations)) {
  case MUTATE_VALUE:
    builder->values[index] = mutate_type(generator, type, nullptr);
    break;
  case ADD_VALUE:
    type = draw_bool(generator, DUPLICATE_ARGUMENT_PERCENT) ? type : generate_type(generator);
    insert_arguments(builder, other_index, type, 1);
    break;
  case ADD_FILLERS: {
    size_t count = 1 + draw_index(generator, 8);
    type = vffi_scalar(draw_bool(generator, INTEGER_FILLER_PERCENT) ? VFFI_LONG : VFFI_DOUBLE);
    insert_arguments(builder, other_index, type, count);
    break;
  }
  case REMOVE_VALUE:
    if (index)
      remove_arguments(builder, index, 1);
    else
      builder->values[0] = vffi_scalar(VFFI_VOID);
    break;
  case SWAP_VALUES:
    builder->values[index] = builder->values[other_index];
    builder->values[other_index] = type;
    break;
  case MOVE_ELLIPSIS:
    builder->is_variadic = index > 0;
    builder->named_count = index ? index : builder->argument_count;
    break;
  default:
    builder->convention ^= VFFI_DECLARED_VECTOR_PCS;
  }
}

const struct vffi_signature *mutate_signature(struct vffi_types *types, uint64_t seed, struct grammar grammar,
                                              const struct vffi_signature *signature) {
  struct type_generator generator = {.types = types, .prng = {seed}, .grammar = grammar};
  if (!draw_bool(&generator, NO_SWARM_FEATURES_PERCENT))
    generator.swarm_features = ALL_SWARM_FEATURES & generator.prng.state;
  struct signature_builder builder;
  init_signature_builder(&builder, types, signature);
  apply_mutation(&generator, &builder);
  return build_signature(&builder);
}

const struct vffi_signature *cross_over_signatures(struct vffi_types *types, uint64_t seed,
                                                   const struct vffi_signature *base,
                                                   const struct vffi_signature *donor) {
  struct type_generator generator = {.types = types, .prng = {seed}};
  struct signature_builder builder;
  init_signature_builder(&builder, types, base);
  size_t index = draw_index(&generator, base->count + 1);
  size_t donor_index = draw_index(&generator, donor->count + 1);
  if (draw_bool(&generator, TYPE_CROSSOVER_PERCENT)) {
    builder.values[index] = mutate_type(&generator, builder.values[index], get_value_type(donor, donor_index));
    return build_signature(&builder);
  }
  remove_arguments(&builder, index + 1, base->count - index);
  for (size_t i = donor_index; i < donor->count; i++)
    insert_arguments(&builder, builder.argument_count, donor->params[i], 1);
  return build_signature(&builder);
}
