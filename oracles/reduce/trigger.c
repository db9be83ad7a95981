#include "oracles/model/signature_builder.h"
#include "oracles/reduce/reductions.h"

/* Returns `type` with a long in place of each leaf or bit-field that has any of `traits` at the ISA `level`. */
static const struct vffi_type *remove_traits(struct vffi_types *types, const struct vffi_type *type, trait_set traits,
                                             const struct isa_level *level) {
  if (!(get_type_traits(type, level) & traits))
    return type;
  if (type->underlying)
    return remove_traits(types, type->underlying, traits, level);
  if (type->kind == VFFI_ARRAY && type->count)
    return vffi_array(types, remove_traits(types, type->element, traits, level), type->count);
  if (!is_record(type) || !type->count)
    return vffi_scalar(VFFI_LONG);
  g_autofree struct vffi_member *members = g_memdup2(type->members, type->count * sizeof *members);
  for (size_t i = 0; i < type->count; i++) {
    if (get_member_traits(&members[i]) & traits)
      members[i] = (struct vffi_member){.type = vffi_scalar(VFFI_LONG)};
    members[i].type = remove_traits(types, members[i].type, traits, level);
  }
  return vffi_record(types, type->kind, members, type->count,
                     get_packing_traits(type->packing) & traits ? (struct vffi_packing){} : type->packing);
}

/* Returns `traits` without ROLE_TRAITS and STRUCTURE_TRAITS. Also clears TRAIT_VECTOR if any of VECTOR_DETAIL_TRAITS is
 * set, so that remove_traits keeps the vectors that lack those. */
static trait_set get_leaf_traits(trait_set traits) {
  traits &= ~(ROLE_TRAITS | STRUCTURE_TRAITS);
  return traits & VECTOR_DETAIL_TRAITS ? traits & ~TRAIT_VECTOR : traits;
}

/* Returns the index of a value of `test_case` with all of `traits`, preferring and defaulting to `culprit`. If
 * `culprit` is NO_VALUE, a value with any one of `traits` suffices. */
static int find_trigger(const struct test_case *test_case, int culprit, trait_set traits) {
  const struct vffi_signature *signature = test_case->signature;
  const struct isa_level *level = test_case->platform->level;
  if (!traits || (culprit != NO_VALUE && has_traits(get_value_traits(signature, culprit, level), traits)))
    return culprit;
  for (size_t i = 0; i <= signature->count; i++)
    if (has_traits(get_value_traits(signature, i, level), traits))
      return (int)i;
  for (size_t i = 0; culprit == NO_VALUE && i <= signature->count; i++)
    if (get_value_traits(signature, i, level) & traits & ~ROLE_TRAITS)
      return (int)i;
  return culprit;
}

const struct vffi_signature *remove_trigger(struct vffi_types *types, const struct class_pattern *pattern,
                                            const struct test_case *test_case, int culprit) {
  const struct vffi_signature *signature = test_case->signature;
  if ((pattern->culprit_traits | pattern->other_traits) & TRAIT_VECTOR_PCS)
    return vffi_declared(types, signature, 0);
  trait_set traits = pattern->culprit_traits & ~ROLE_TRAITS ? pattern->culprit_traits : pattern->other_traits;
  int value_index = find_trigger(test_case, culprit, traits);
  if (value_index == NO_VALUE)
    return nullptr;
  /* Replacement types, with the smallest modification first. void removes the argument. */
  const struct vffi_type *replacements[] = {
      remove_traits(types, get_value_type(signature, value_index), get_leaf_traits(traits), test_case->platform->level),
      vffi_scalar(VFFI_LONG), vffi_scalar(VFFI_VOID)};
  for (size_t i = 0; i < G_N_ELEMENTS(replacements); i++) {
    struct signature_builder builder;
    init_signature_builder(&builder, types, signature);
    builder.values[value_index] = replacements[i];
    if (value_index && replacements[i] == vffi_scalar(VFFI_VOID))
      remove_arguments(&builder, value_index, 1);
    const struct vffi_signature *reduced = build_signature(&builder);
    if (reduced && get_signature_cost(reduced) < get_signature_cost(signature))
      return reduced;
  }
  return nullptr;
}
