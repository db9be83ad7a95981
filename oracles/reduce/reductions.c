#include "oracles/reduce/reductions.h"

#include "oracles/model/signature_builder.h"

/* Above this get_signature_cost (about 400 scalars), struct and union members are not reduced individually, because
 * each reduction copies all enclosing types. */
constexpr uint64_t MAX_FINE_REDUCTION_COST = 40000;
constexpr size_t PACKING_REDUCTION_COUNT = 3;

struct reducer {
  struct vffi_types *types;
  const struct vffi_signature *signature;
  reduction_visitor *visit;
  void *context;
  bool is_coarse;
  struct signature_builder builder;
};

/* Identifies a type as member `index` of `container` or, if that is nullptr, as value `index` of the signature. */
struct type_path {
  const struct vffi_type *container;
  size_t index;
  const struct type_path *parent;
};

static struct signature_builder *reset_builder(struct reducer *reducer) {
  init_signature_builder(&reducer->builder, reducer->types, reducer->signature);
  return &reducer->builder;
}

static void emit_signature(struct reducer *reducer) {
  const struct vffi_signature *reduced = build_signature(&reducer->builder);
  if (reduced)
    reducer->visit(reducer->context, reduced);
}

/* Emits a signature with only value `value_index`, whose type becomes `type`. `has_trailing_argument` appends a long
 * argument, whose location shows how many registers the value consumes. */
static void emit_single_value(struct reducer *reducer, size_t value_index, const struct vffi_type *type,
                              bool has_trailing_argument) {
  const struct vffi_signature *signature = reducer->signature;
  struct signature_builder *builder = reset_builder(reducer);
  builder->values[value_index] = type;
  remove_arguments(builder, value_index + 1, builder->argument_count - value_index);
  if (value_index) {
    builder->values[0] = vffi_scalar(VFFI_VOID);
    remove_arguments(builder, 1, value_index - 1);
  }
  if (has_trailing_argument)
    insert_argument_after(builder, builder->argument_count, vffi_scalar(VFFI_LONG));
  builder->is_variadic = signature->variadic && value_index;
  if (builder->is_variadic && value_index > signature->named_count)
    insert_argument_after(builder, 0, vffi_scalar(VFFI_LONG));
  emit_signature(reducer);
}

/* Returns `record` with the members [first, first + removed_count) replaced by `added`. */
static const struct vffi_type *splice_members(struct vffi_types *types, const struct vffi_type *record, size_t first,
                                              size_t removed_count, const struct vffi_member *added,
                                              size_t added_count) {
  size_t count = record->count - removed_count + added_count;
  g_autofree struct vffi_member *members = g_new(struct vffi_member, count);
  for (size_t i = 0; i < count; i++) {
    if (i >= first && i < first + added_count)
      members[i] = added[i - first];
    else
      members[i] = record->members[i < first ? i : i - added_count + removed_count];
    members[i].name = nullptr;
  }
  return vffi_record(types, record->kind, members, count, record->packing);
}

/* Emits the signature in which `type` replaces the type at `path`. Does nothing if `type` is nullptr (invalid). */
static void emit_type_replacement(struct reducer *reducer, const struct type_path *path, const struct vffi_type *type) {
  if (!type)
    return;
  if (!path->container) {
    reset_builder(reducer)->values[path->index] = type;
    emit_signature(reducer);
  } else if (path->container->underlying) {
    emit_type_replacement(reducer, path->parent, vffi_aligned(reducer->types, type, path->container->typedef_align));
  } else if (path->container->is_flexible) {
    emit_type_replacement(reducer, path->parent, vffi_flexible_array(reducer->types, type));
  } else if (path->container->kind == VFFI_COMPLEX) {
    emit_type_replacement(reducer, path->parent, vffi_complex(reducer->types, type));
  } else if (path->container->kind == VFFI_ARRAY) {
    emit_type_replacement(reducer, path->parent, vffi_array(reducer->types, type, path->container->count));
  } else {
    struct vffi_member member = path->container->members[path->index];
    member.type = type;
    emit_type_replacement(reducer, path->parent,
                          splice_members(reducer->types, path->container, path->index, 1, &member, 1));
  }
}

static void reduce_vector(struct reducer *reducer, const struct type_path *path, const struct vffi_type *vector) {
  static const enum vffi_kind lane_kinds[] = {VFFI_FLOAT, VFFI_LONG,   VFFI_DOUBLE,  VFFI_INT,        VFFI_CHAR,
                                              VFFI_SHORT, VFFI_INT128, VFFI_FLOAT16, VFFI_LONG_DOUBLE};
  size_t bytes = get_vector_size(vector);
  emit_type_replacement(reducer, path, vector->element);
  for (size_t i = 0; i < G_N_ELEMENTS(lane_kinds); i++) {
    const struct vffi_type *lane = vffi_scalar(lane_kinds[i]);
    emit_type_replacement(reducer, path, vffi_vector(reducer->types, lane, count_lanes(bytes, lane)));
    emit_type_replacement(reducer, path, vffi_vector(reducer->types, lane, vector->count));
  }
  const size_t counts[] = {vector->count / 2, vector->count - 1, 2 * vector->count, 3};
  for (size_t i = 0; i < G_N_ELEMENTS(counts); i++)
    emit_type_replacement(reducer, path, vffi_vector(reducer->types, vector->element, counts[i]));
}

static void reduce_type(struct reducer *reducer, const struct type_path *path, const struct vffi_type *type);

/* Returns `packing` without `is_packed` (variant 0), without `align` (1) or with half of it (2); possibly unchanged. */
static struct vffi_packing reduce_packing(struct vffi_packing packing, size_t variant) {
  const struct vffi_packing variants[PACKING_REDUCTION_COUNT] = {
      {false, packing.align}, {packing.is_packed, 0}, {packing.is_packed, packing.align / 2}};
  return variants[variant];
}

static void emit_member_replacement(struct reducer *reducer, const struct type_path *path,
                                    const struct vffi_type *record, size_t i, struct vffi_member member) {
  emit_type_replacement(reducer, path, splice_members(reducer->types, record, i, 1, &member, 1));
}

/* Emits records of `empty_member` and one scalar, since a failure caused by an empty member depends on its siblings. */
static void isolate_empty_member(struct reducer *reducer, const struct type_path *path,
                                 struct vffi_member empty_member) {
  static const enum vffi_kind sibling_kinds[] = {VFFI_LONG, VFFI_DOUBLE, VFFI_FLOAT};
  while (path->container)
    path = path->parent;
  empty_member.name = nullptr;
  for (size_t i = 0; i < G_N_ELEMENTS(sibling_kinds); i++) {
    struct vffi_member sibling = {.type = vffi_scalar(sibling_kinds[i])};
    const struct vffi_member members[] = {sibling, empty_member, sibling};
    const struct vffi_type *records[] = {vffi_struct(reducer->types, members, 2),
                                         vffi_struct(reducer->types, members + 1, 2),
                                         vffi_union(reducer->types, members, 2)};
    for (size_t k = 0; k < G_N_ELEMENTS(records); k++)
      emit_single_value(reducer, path->index, records[k], false);
  }
}

static void reduce_member(struct reducer *reducer, const struct type_path *path, const struct vffi_type *record,
                          size_t i) {
  const struct vffi_member *member = &record->members[i];
  for (size_t variant = 0; has_packing(member->packing) && variant < PACKING_REDUCTION_COUNT; variant++) {
    struct vffi_member reduced = *member;
    reduced.packing = reduce_packing(member->packing, variant);
    emit_member_replacement(reducer, path, record, i, reduced);
  }
  if (member->type->underlying)
    emit_member_replacement(reducer, path, record, i,
                            (struct vffi_member){.type = get_underlying_type(member->type),
                                                 .is_bit_field = member->is_bit_field,
                                                 .bit_width = member->bit_width,
                                                 .packing = {.is_packed = true}});
  if (member->is_padding) {
    struct vffi_member named = *member;
    named.is_padding = false;
    emit_member_replacement(reducer, path, record, i, named);
  }
  if (get_member_traits(member) & EMPTY_MEMBER_TRAITS || (is_aggregate(member->type) && !member->type->count))
    isolate_empty_member(reducer, path, *member);
  if (member->is_bit_field) {
    struct vffi_member narrower = *member;
    narrower.bit_width = member->bit_width > 16 ? member->bit_width / 2 : 8;
    emit_member_replacement(reducer, path, record, i, narrower);
    emit_member_replacement(reducer, path, record, i,
                            (struct vffi_member){.type = member->type, .packing = member->packing});
  }
  reduce_type(reducer, &(struct type_path){record, i, path}, member->type);
}

static void reduce_record(struct reducer *reducer, const struct type_path *path, const struct vffi_type *record) {
  struct vffi_types *types = reducer->types;
  if (record->kind == VFFI_UNION)
    emit_type_replacement(reducer, path,
                          vffi_record(types, VFFI_STRUCT, record->members, record->count, record->packing));
  for (size_t variant = 0; has_packing(record->packing) && variant < PACKING_REDUCTION_COUNT; variant++)
    emit_type_replacement(
        reducer, path,
        vffi_record(types, record->kind, record->members, record->count, reduce_packing(record->packing, variant)));
  emit_type_replacement(reducer, path, vffi_struct(types, nullptr, 0));
  size_t half_count = record->count / 2;
  emit_type_replacement(reducer, path, splice_members(types, record, 0, half_count, nullptr, 0));
  emit_type_replacement(reducer, path,
                        splice_members(types, record, half_count, record->count - half_count, nullptr, 0));
  for (size_t i = 0; i < record->count; i++) {
    const struct vffi_type *member = record->members[i].type;
    emit_type_replacement(reducer, path, member);
    if (reducer->is_coarse)
      continue;
    emit_type_replacement(reducer, path, splice_members(types, record, i, 1, nullptr, 0));
    if (is_record(member))
      emit_type_replacement(reducer, path, splice_members(types, record, i, 1, member->members, member->count));
    reduce_member(reducer, path, record, i);
  }
}

static void reduce_type(struct reducer *reducer, const struct type_path *path, const struct vffi_type *type) {
  static const enum vffi_kind scalar_kinds[] = {VFFI_LONG,  VFFI_DOUBLE, VFFI_INT,     VFFI_FLOAT,      VFFI_CHAR,
                                                VFFI_SHORT, VFFI_INT128, VFFI_FLOAT16, VFFI_LONG_DOUBLE};
  for (size_t i = 0; i < G_N_ELEMENTS(scalar_kinds); i++)
    emit_type_replacement(reducer, path, vffi_scalar(scalar_kinds[i]));
  if (type->underlying) {
    emit_type_replacement(reducer, path, type->underlying);
    emit_type_replacement(reducer, path, vffi_aligned(reducer->types, type->underlying, type->typedef_align / 2));
    reduce_type(reducer, &(struct type_path){type, 0, path}, type->underlying);
    return;
  }
  for (size_t bits = 4; type->kind == VFFI_BIT_INT && bits <= type->count; bits *= 2) {
    emit_type_replacement(reducer, path, vffi_bit_int(reducer->types, bits, true));
    emit_type_replacement(reducer, path, vffi_bit_int(reducer->types, bits + 1, true));
  }
  for (size_t count = 1; type->kind == VFFI_SCALABLE && count <= type->count; count++)
    emit_type_replacement(reducer, path, vffi_scalable(reducer->types, vffi_scalar(VFFI_LONG), count));

  if (type->kind == VFFI_VECTOR)
    reduce_vector(reducer, path, type);
  if (is_record(type))
    reduce_record(reducer, path, type);
  if (type->kind != VFFI_ARRAY && type->kind != VFFI_COMPLEX)
    return;
  emit_type_replacement(reducer, path, type->element);
  if (!type->count && !type->is_flexible)
    emit_type_replacement(reducer, path, vffi_struct(reducer->types, nullptr, 0));
  if (type->kind == VFFI_COMPLEX)
    emit_type_replacement(reducer, path, vffi_struct(reducer->types, &(struct vffi_member){.type = type->element}, 1));
  if (type->kind == VFFI_ARRAY && type->count > 1) {
    emit_type_replacement(reducer, path, vffi_array(reducer->types, type->element, type->count / 2));
    emit_type_replacement(reducer, path, vffi_array(reducer->types, type->element, type->count - 1));
  }
  reduce_type(reducer, &(struct type_path){type, 0, path}, type->element);
}

/* Splits record argument `value_index` into one argument per member, which uses a similar number of registers. */
static void flatten_argument(struct reducer *reducer, size_t value_index) {
  const struct vffi_type *record = get_value_type(reducer->signature, value_index);
  struct signature_builder *builder = reset_builder(reducer);
  builder->values[value_index] = record->members[0].type;
  for (size_t i = 1; i < record->count; i++)
    if (!insert_argument_after(builder, value_index + i - 1, record->members[i].type))
      return;
  emit_signature(reducer);
}

static void reduce_arguments(struct reducer *reducer) {
  size_t count = reducer->signature->count;
  for (size_t length = count; length; length /= 2) {
    for (size_t first = 1; first + length <= count + 1; first += length) {
      remove_arguments(reset_builder(reducer), first, length);
      emit_signature(reducer);
    }
  }
  for (size_t kept_count = 1; kept_count < count; kept_count++) {
    remove_arguments(reset_builder(reducer), kept_count + 1, count - kept_count);
    emit_signature(reducer);
  }
  if (reducer->signature->variadic) {
    reset_builder(reducer)->is_variadic = false;
    emit_signature(reducer);
    reset_builder(reducer)->named_count++;
    emit_signature(reducer);
  }
}

void visit_reductions(struct vffi_types *types, const struct vffi_signature *signature, reduction_visitor *visit,
                      void *context) {
  struct reducer reducer = {.types = types,
                            .signature = signature,
                            .visit = visit,
                            .context = context,
                            .is_coarse = get_signature_cost(signature) > MAX_FINE_REDUCTION_COST};
  emit_type_replacement(&reducer, &(struct type_path){}, vffi_scalar(VFFI_VOID));
  reset_builder(&reducer)->convention = 0;
  emit_signature(&reducer);
  reduce_arguments(&reducer);
  for (size_t value_index = 0; value_index <= signature->count; value_index++) {
    const struct vffi_type *type = get_value_type(signature, value_index);
    emit_single_value(&reducer, value_index, type, false);
    emit_single_value(&reducer, value_index, type, true);
    if (value_index && is_record(type) && type->count)
      flatten_argument(&reducer, value_index);
    reduce_type(&reducer, &(struct type_path){.index = value_index}, type);
  }
}
