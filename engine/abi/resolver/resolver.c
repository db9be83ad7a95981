#include "engine/abi/resolver/resolver.h"

#include <stdlib.h>

#include "engine/abi/resolver/contest.h"
#include "engine/abi/resolver/plan_status.h"

/* A computation on which all of `selection.profiles` must agree: a signature's placement, or a type's layout. */
struct query {
  struct selection selection;
  const struct vffi_signature *signature; /* for a layout query, `signature->result` is the queried type */
  struct placement *placements;           /* [0] is the result and [1] is scratch space; nullptr for a layout query */
  model_set incompatible_models;
  bool depends_on_layout_rules;
};

/* The first value whose layout or placement differs between `profile` and the last of a query's selected profiles. */
struct difference {
  const struct profile *profile; /* nullptr if there is no difference */
  size_t value_index;
  const struct vffi_type *layout_type; /* the type whose layout differs, or nullptr */
};

/* Whether `rules` equals `evaluated` in every rule that the placement function read, which implies equal placements. */
static bool has_same_relevant_rules(const struct query *query, const struct abi_rules *evaluated,
                                    const struct abi_rules *rules) {
  return !((evaluated->quirks ^ rules->quirks) & evaluated->tested_quirks) &&
         (evaluated->vector_register_size == rules->vector_register_size || !evaluated->is_register_size_used) &&
         (evaluated->model == rules->model || !query->depends_on_layout_rules) &&
         (evaluated->family == rules->family || !query->selection.abi->has_family_classifiers);
}

static bool is_result_isa_independent(const struct query *query, const struct abi_rules *evaluated) {
  return !evaluated->is_register_size_used && !query->depends_on_layout_rules && !query->incompatible_models;
}

static bool validate_data_model_compatibility(const struct query *query, enum data_model model,
                                              struct vffi_error *error) {
  return !(query->incompatible_models & (model_set)1 << model) ||
         vf_report_error(error, VFFI_UNSUPPORTED,
                         "the declaration uses a size or type name that differs on %s: parse it with vffi_parse_for",
                         query->selection.abi->name);
}

static bool validate_array_alignment(const struct query *query, enum data_model model, struct vffi_error *error) {
  for (size_t i = 0; i <= query->signature->count; i++)
    if (get_layout(get_value_type(query->signature, i), model)->has_misaligned_array)
      return vf_report_error(
          error, VFFI_UNSUPPORTED,
          "on %s, value %zu (%s) contains an array whose element size is not a multiple of its alignment",
          query->selection.abi->name, i, vf_get_type_label(get_value_type(query->signature, i)));
  return true;
}

/* Adds the by-reference piece `address` to the padding-only `value` of `merged`. Only some compilers add a hidden
 * pointer for an empty result, which shifts the arguments, so each compiler's location receives the address. */
static void add_padding_only_value_address(struct placement *merged, struct placed_value *value,
                                           const struct piece *address) {
  struct placed_value previous = *value;
  if (value == merged->values || (previous.piece_count && !previous.pieces->by_reference))
    previous.piece_count = 0;
  for (size_t i = 0; i < previous.piece_count; i++)
    if (vf_has_same_location(&previous.pieces[i], address))
      return;
  value->piece_count = 0;
  *add_piece(merged, value, 0, 0, IN_GPR, 0) = *address;
  for (size_t i = 0; i < previous.piece_count; i++)
    *add_piece(merged, value, 0, 0, IN_GPR, 0) = previous.pieces[i];
}

/* Adds the stack space and by-reference pieces of `other` to `merged`, so that `merged` is valid for either callee. */
static void merge_placement(struct placement *merged, const struct placement *other) {
  for (size_t i = 0; i < merged->value_count; i++)
    if (merged->values[i].is_all_padding && is_by_reference(&other->values[i]))
      add_padding_only_value_address(merged, &merged->values[i], other->values[i].pieces);
  merged->stack_size = (uint32_t)get_max_size(merged->stack_size, other->stack_size);
  merged->stack_align = (uint32_t)get_max_size(merged->stack_align, other->stack_align);
  merged->vector_register_count = (uint32_t)get_max_size(merged->vector_register_count, other->vector_register_count);
}

/* Merges the placement under `rules` into `query->placements[0]`. If it differs, or a layout differs from that under
 * `model`, returns false and sets `difference`. On a placement error, sets `error`, and `value_index` to SIZE_MAX. */
static bool merge_placement_for_rules(const struct query *query, enum data_model model, struct abi_rules *rules,
                                      struct difference *difference, struct vffi_error *error) {
  const struct vffi_signature *signature = query->signature;
  for (size_t i = 0; query->depends_on_layout_rules && i <= signature->count; i++) {
    difference->value_index = i;
    difference->layout_type = vf_find_layout_difference(get_value_type(signature, i), model, rules->model);
    if (difference->layout_type)
      return false;
  }
  if (!query->placements)
    return true;
  difference->value_index = SIZE_MAX;
  if (!vf_place_by_rules(signature, rules, &query->placements[1], error))
    return false;
  difference->value_index = vf_find_placement_difference(signature, model, query->placements, &query->placements[1]);
  if (difference->value_index <= signature->count)
    return false;
  merge_placement(query->placements, &query->placements[1]);
  return true;
}

/* Evaluates `query` for its last selected profile at the lowest ISA level, and merges every other profile and ISA level
 * into that result. On failure, sets either `difference` or `error`. */
static bool merge_profile_results(const struct query *query, struct difference *difference, struct vffi_error *error) {
  const struct selection *selection = &query->selection;
  struct abi_rules evaluated[MAX_PROFILES * MAX_SELECTED_LEVELS];
  size_t evaluated_count = 0;
  *difference = (struct difference){};
  for (profile_set remaining = selection->profiles; remaining;) {
    const struct profile *profile = get_last_profile(remaining);
    remaining &= ~vf_get_equivalent_profiles(profile, selection->target.abi);
    for (size_t level = 0; level < selection->level_count; level++) {
      struct abi_rules rules = make_profile_rules(selection, profile, selection->levels[level]);
      if (!validate_data_model_compatibility(query, rules.model, error))
        return false;
      size_t index = 0;
      while (index < evaluated_count && !has_same_relevant_rules(query, &evaluated[index], &rules))
        index++;
      if (index < evaluated_count && is_result_isa_independent(query, &evaluated[index]))
        break;
      if (index < evaluated_count)
        continue;
      if (!evaluated_count) {
        if (!validate_array_alignment(query, rules.model, error) ||
            (query->placements && !vf_place_by_rules(query->signature, &rules, query->placements, error)))
          return false;
      } else if (!merge_placement_for_rules(query, evaluated->model, &rules, difference, error)) {
        difference->profile = difference->value_index == SIZE_MAX ? nullptr : profile;
        return false;
      }
      evaluated[evaluated_count++] = rules;
    }
  }
  return true;
}

static bool is_accepted_by_profiles(struct query query, profile_set profiles, struct difference *difference) {
  query.selection.profiles = profiles;
  return merge_profile_results(&query, difference, nullptr);
}

/* Whether some profile accepts `query` at a single ISA level, but refuses it when all selected levels must agree. */
static bool is_isa_dependent(const struct query *query, struct difference *difference) {
  for (profile_set remaining = query->selection.profiles; remaining; remaining &= remaining - 1) {
    profile_set profile = remaining & -remaining;
    if (is_accepted_by_profiles(*query, profile, difference))
      continue;
    struct query single_level = *query;
    single_level.selection.level_count = 1;
    for (size_t level = 0; level < query->selection.level_count; level++) {
      single_level.selection.levels[0] = query->selection.levels[level];
      if (is_accepted_by_profiles(single_level, profile, &(struct difference){}))
        return true;
    }
  }
  return false;
}

/* Returns `profile` and the consecutive older versions of its family that give the same result for `query`. */
static profile_set find_agreeing_versions(const struct query *query, const struct profile *profile) {
  profile_set family = query->selection.profiles & vf_get_dialect_profiles(profile->family);
  profile_set versions = get_profile_bit(profile);
  for (profile_set older = versions >> 1;
       older & family && is_accepted_by_profiles(*query, versions | older, &(struct difference){}); older >>= 1)
    versions |= older;
  return versions;
}

static bool report_difference(const struct query *query, struct difference difference, struct vffi_error *error) {
  const struct selection *selection = &query->selection;
  const struct profile *profiles[] = {difference.profile, get_last_profile(selection->profiles)};
  struct contest contest = {difference.value_index, difference.layout_type, .placements = query->placements};
  for (size_t i = 0; i < 2; i++) /* overwrites `query->placements`, so it must precede the next loop */
    contest.profiles[i] = find_agreeing_versions(query, profiles[i]);
  for (size_t i = 0; i < 2; i++) {
    struct abi_rules rules = make_profile_rules(selection, profiles[i], selection->levels[0]);
    contest.models[i] = rules.model;
    if (!difference.layout_type)
      vf_place_by_rules(query->signature, &rules, &query->placements[i], nullptr);
  }
  return vf_report_contested_value(selection, query->signature, &contest, error);
}

/* Evaluates `query`, and diagnoses a failure in `error`. An unspecified ISA level is reported in preference to a
 * difference between compilers, because specifying the level may remove that difference too. */
static bool resolve_query(const struct query *query, struct vffi_error *error) {
  struct difference difference;
  struct difference isa_difference;
  if (merge_profile_results(query, &difference, error))
    return true;
  if (!error)
    return false;
  if (query->selection.level_count > 1 && is_isa_dependent(query, &isa_difference))
    return vf_report_unspecified_isa(
        isa_difference.profile ? get_value_type(query->signature, isa_difference.value_index) : nullptr, error);
  return difference.profile && report_difference(query, difference, error);
}

bool vffi_layout_of(const struct vffi_type *type, struct vffi_target target, struct vffi_layout *layout,
                    struct vffi_error *error) {
  if (!type || !layout)
    return vf_report_error(error, VFFI_INVALID, "%s is NULL", type ? "layout" : "type");
  struct query query = {.signature = &(struct vffi_signature){.result = type},
                        .incompatible_models = get_type_impl(type)->incompatible_models,
                        .depends_on_layout_rules = get_type_impl(type)->depends_on_layout_rules};
  const struct selection *selection = &query.selection;
  if (!vf_select_profiles(&query.selection, target, vf_get_dialect_profiles(target.dialect), type->features, error) ||
      !resolve_query(&query, error))
    return false;
  enum data_model model =
      make_profile_rules(selection, get_last_profile(selection->profiles), selection->levels[0]).model;
  const struct layout *model_layout = get_layout(type, model);
  size_t scale = type->kind == VFFI_SCALABLE ? target.sve_bits / 128 : 1;
  *layout =
      (struct vffi_layout){model_layout->size * scale, model_layout->align, model_layout->offsets,
                           model_layout->first_bits, type->kind == VFFI_VECTOR ? get_lane_stride(type, model) : 0};
  return true;
}

bool vf_resolve_placement(const struct vffi_signature *signature, profile_set profiles, struct placement placements[2],
                          struct vffi_error *error) {
  struct query query = {.signature = signature,
                        .placements = placements,
                        .incompatible_models = get_signature_impl(signature)->incompatible_models,
                        .depends_on_layout_rules = get_signature_impl(signature)->depends_on_layout_rules};
  if (!vf_select_profiles(&query.selection, placements->target, profiles, signature->features, error) ||
      !resolve_query(&query, error))
    return false;
  for (struct placed_value *value = placements->values; value <= placements->values + signature->count; value++)
    if (value->is_all_padding && value->piece_count && !value->pieces[0].by_reference)
      value->piece_count = 0;
  return true;
}

enum vffi_status vf_get_plan_status(const struct vffi_signature *signature, struct vffi_target target,
                                    profile_set profiles) {
  struct placement placements[2];
  if (!vf_allocate_placements(signature, target, placements, COUNT_OF(placements)))
    return VFFI_NO_MEMORY;
  struct vffi_error error = {};
  bool is_placed = vf_resolve_placement(signature, profiles, placements, &error);
  free(placements->values);
  return is_placed ? VFFI_OK : error.status;
}
