/* Validates and builds types. */
#include <string.h>

#include "engine/base/hash.h"
#include "engine/types/type.h"

static void merge_child_type(struct type_impl *parent, const struct vffi_type *child) {
  const struct type_impl *child_impl = get_type_impl(child);
  parent->description.features |= child->features;
  parent->incompatible_models |= child_impl->incompatible_models;
  parent->depends_on_layout_rules |= child_impl->depends_on_layout_rules;
  parent->hash = combine_hash(parent->hash, child_impl->hash);
  parent->depth = (uint32_t)get_max_size(parent->depth, child_impl->depth + 1);
  parent->node_count = (uint32_t)get_min_size((size_t)parent->node_count + child_impl->node_count, VFFI_MAX_NODES + 1);
}

static void merge_packing(struct type_impl *parent, struct vffi_packing packing) {
  if (!has_packing(packing))
    return;
  parent->hash = combine_hash(parent->hash, (2 * packing.align) + packing.is_packed);
  parent->description.features |= VFFI_HAS_ATTRIBUTES;
}

static void merge_member(struct type_impl *parent, const struct vffi_member *member) {
  merge_child_type(parent, member->type);
  merge_packing(parent, member->packing);
  parent->is_all_padding &= member->is_padding || get_type_impl(member->type)->is_all_padding;
  parent->is_empty &= member->is_padding || get_type_impl(member->type)->is_empty;
  parent->has_flexible_member |= member->type->is_flexible || get_type_impl(member->type)->has_flexible_member;
  if (!member->is_bit_field)
    return;
  parent->hash = combine_hash(parent->hash, (2 * member->bit_width) + member->is_padding);
  parent->description.features |= VFFI_HAS_BIT_FIELD;
  parent->depends_on_layout_rules = true;
  if (member->bit_width > 32 && has_target_dependent_size(member->type))
    parent->description.features |= VFFI_HAS_LONG_BIT_FIELD;
}

static const struct vffi_type *create_type(struct vffi_types *types, struct vffi_type description) {
  struct type_impl *type = vf_allocate_memory(types, sizeof *type);
  if (!type)
    return nullptr;
  type->description = description;
  type->node_count = 1;
  type->incompatible_models = types->incompatible_models;
  type->depends_on_layout_rules = description.kind == VFFI_VECTOR && description.element->kind == VFFI_LONG_DOUBLE;
  type->hash = combine_hash(description.kind, description.is_flexible ? SIZE_MAX : description.count);
  type->hash = combine_hash(combine_hash(type->hash, description.least), description.greatest);
  type->is_all_padding = type->is_empty = is_record(&description);
  if (description.kind == VFFI_ARRAY) {
    const struct type_impl *element = get_type_impl(description.element);
    type->is_all_padding = !description.count || element->is_all_padding;
    type->is_empty = type->is_all_padding && (element->is_empty || (!description.count && !description.is_flexible));
  }
  merge_packing(type, description.packing);
  merge_packing(type, (struct vffi_packing){.align = description.typedef_align});
  if (description.underlying) {
    merge_child_type(type, description.underlying);
    type->is_all_padding = get_type_impl(description.underlying)->is_all_padding;
    type->is_empty = get_type_impl(description.underlying)->is_empty;
    type->has_flexible_member = get_type_impl(description.underlying)->has_flexible_member;
  } else if (description.element) {
    merge_child_type(type, description.element);
  } else {
    for (size_t i = 0; i < description.count; i++)
      merge_member(type, &description.members[i]);
  }
  if (type->depth > VFFI_MAX_DEPTH)
    return vf_report_error(&types->error, VFFI_TOO_LARGE, "the nesting depth of %s exceeds the limit of %d",
                           vf_get_type_label(&description), VFFI_MAX_DEPTH);
  if (type->node_count > VFFI_MAX_NODES)
    return vf_report_error(&types->error, VFFI_TOO_LARGE, "%s has more than %d members, including nested ones",
                           vf_get_type_label(&description), VFFI_MAX_NODES);
  return vf_compute_layouts(types, type) ? &type->description : nullptr;
}

static const struct vffi_type *create_derived_type(struct vffi_types *types, enum vffi_kind kind, unsigned features,
                                                   const struct vffi_type *element, size_t count) {
  return create_type(types, (struct vffi_type){kind, features, count, .element = get_underlying_type(element)});
}

/* Like GCC and Clang, uses the narrowest integer type for `least` to `greatest`: at least int, unless `is_packed`. */
static const struct vffi_type *create_enum(struct vffi_types *types, int64_t least, uint64_t greatest, bool is_packed) {
  static const enum vffi_kind integers[][2] = {
      {VFFI_UCHAR, VFFI_SCHAR}, {VFFI_USHORT, VFFI_SHORT}, {VFFI_UINT, VFFI_INT}, {VFFI_ULONG, VFFI_LONG}};
  if (!types)
    return nullptr;
  least = least < 0 ? least : 0;
  uint64_t magnitude = least < 0 ? greatest | ~(uint64_t)least : greatest;
  for (size_t i = is_packed ? 0 : 2; i < COUNT_OF(integers); i++)
    if (magnitude <= UINT64_MAX >> (64 - (8 << i) + (least < 0)))
      return create_type(types, (struct vffi_type){.kind = VFFI_ENUM,
                                                   .element = vffi_scalar(integers[i][least < 0]),
                                                   .least = least,
                                                   .greatest = greatest,
                                                   .packing = {.is_packed = is_packed}});
  return vf_report_error(&types->error, VFFI_INVALID,
                         "no integer type represents the enum range from 'least' %jd to 'greatest' %ju",
                         (intmax_t)least, (uintmax_t)greatest);
}

const struct vffi_type *vffi_enum(struct vffi_types *types, int64_t least, uint64_t greatest) {
  return create_enum(types, least, greatest, false);
}

const struct vffi_type *vffi_packed_enum(struct vffi_types *types, int64_t least, uint64_t greatest) {
  return create_enum(types, least, greatest, true);
}

const struct vffi_type *vffi_bit_int(struct vffi_types *types, size_t bits, bool is_signed) {
  if (!types)
    return nullptr;
  if (bits <= is_signed)
    return vf_report_error(&types->error, VFFI_INVALID, "_BitInt width 'bits' is %zu; expected at least %d", bits,
                           1 + is_signed);
  if (bits > VFFI_MAX_BIT_INT)
    return vf_report_error(&types->error, VFFI_TOO_LARGE, "_BitInt width 'bits' is %zu; the limit is %d bits", bits,
                           VFFI_MAX_BIT_INT);
  unsigned features = VFFI_HAS_BIT_INT | (bits > 128 ? VFFI_HAS_WIDE_BIT_INT : 0);
  return create_derived_type(types, VFFI_BIT_INT, features, vffi_scalar(is_signed ? VFFI_INT : VFFI_UINT), bits);
}

const struct vffi_type *vffi_complex(struct vffi_types *types, const struct vffi_type *part) {
  if (!validate_not_null(types, part, "part"))
    return nullptr;
  if (!is_floating(part) || part->kind == VFFI_BF16)
    return vf_report_error(&types->error, is_integer(part) ? VFFI_UNSUPPORTED : VFFI_INVALID,
                           "_Complex 'part' must be a floating type other than __bf16, not %s",
                           vf_get_type_label(part));
  return create_derived_type(types, VFFI_COMPLEX, VFFI_HAS_COMPLEX, part, 2);
}

const struct vffi_type *vffi_scalable(struct vffi_types *types, const struct vffi_type *lane, size_t vectors) {
  if (!validate_not_null(types, lane, "lane"))
    return nullptr;
  if (!vf_get_acle_lane_name(lane->kind))
    return vf_report_error(&types->error, VFFI_INVALID, "'lane' is %s; expected an SVE lane type",
                           vf_get_type_label(lane));
  if (!vectors || vectors > (lane->kind == VFFI_BOOL ? 1 : 4))
    return vf_report_error(&types->error, VFFI_INVALID, "'vectors' is %zu; expected %s for SVE vectors of %s", vectors,
                           lane->kind == VFFI_BOOL ? "1" : "1 to 4", vf_get_type_label(lane));
  return create_derived_type(types, VFFI_SCALABLE, VFFI_HAS_SCALABLE, lane, vectors);
}

const struct vffi_type *vffi_vector(struct vffi_types *types, const struct vffi_type *lane, size_t lanes) {
  if (!validate_not_null(types, lane, "lane"))
    return nullptr;
  if (!get_lane_size(lane))
    return vf_report_error(&types->error, lane->kind == VFFI_BOOL ? VFFI_UNSUPPORTED : VFFI_INVALID,
                           "'lane' must be an integer or floating type of power-of-two size, not %s",
                           vf_get_type_label(lane));
  if (lanes == 0)
    return vf_report_error(&types->error, VFFI_INVALID,
                           "a vector of %s has no lanes; expected 'lanes' to be at least 1", vf_get_type_label(lane));
  if (lanes > count_lanes(VFFI_MAX_VECTOR, lane))
    return vf_report_error(&types->error, VFFI_TOO_LARGE,
                           "'lanes' is too large: a vector of %zu x %s exceeds the limit of %d bytes", lanes,
                           vf_get_type_label(lane), VFFI_MAX_VECTOR);
  unsigned features = VFFI_HAS_VECTOR | (is_power_of_two(lanes) ? 0 : VFFI_HAS_ODD_VECTOR) |
                      (lane->kind == VFFI_ENUM ? VFFI_HAS_ENUM_LANES : 0) |
                      (lane->kind == VFFI_BIT_INT ? VFFI_HAS_BIT_INT_LANES : 0);
  return create_derived_type(types, VFFI_VECTOR, features, lane, lanes);
}

static bool has_fixed_size(const struct vffi_type *type) {
  return type->kind != VFFI_VOID && type->kind != VFFI_SCALABLE && !type->is_flexible;
}

static const struct vffi_type *create_array(struct vffi_types *types, const struct vffi_type *element, size_t length,
                                            bool is_flexible) {
  if (!validate_not_null(types, element, "element"))
    return nullptr;
  if (!has_fixed_size(element))
    return vf_report_error(&types->error, VFFI_INVALID, "array 'element' is %s, which has no fixed size",
                           vf_get_type_label(element));
  if (length > VFFI_MAX_SIZE)
    return vf_report_error(&types->error, VFFI_TOO_LARGE, "array 'length' %zu exceeds the limit of %d", length,
                           VFFI_MAX_SIZE);
  return create_type(
      types, (struct vffi_type){.kind = VFFI_ARRAY, .element = element, .count = length, .is_flexible = is_flexible});
}

const struct vffi_type *vffi_array(struct vffi_types *types, const struct vffi_type *element, size_t length) {
  return create_array(types, element, length, false);
}

const struct vffi_type *vffi_flexible_array(struct vffi_types *types, const struct vffi_type *element) {
  return create_array(types, element, 0, true);
}

static bool validate_alignment(struct vffi_types *types, size_t align, const char *name) {
  if (!is_power_of_two(align))
    return vf_report_error(&types->error, VFFI_INVALID, "alignment %zu in '%s' is not a power of two", align, name);
  if (align > VFFI_MAX_ALIGN)
    return vf_report_error(&types->error, VFFI_TOO_LARGE, "alignment %zu in '%s' exceeds the limit of %d", align, name,
                           VFFI_MAX_ALIGN);
  return true;
}

const struct vffi_type *vffi_aligned(struct vffi_types *types, const struct vffi_type *type, size_t align) {
  if (!validate_not_null(types, type, "type") || !validate_alignment(types, align, "align"))
    return nullptr;
  if (!has_fixed_size(type))
    return vf_report_error(&types->error, VFFI_INVALID, "cannot align 'type': %s has no fixed size",
                           vf_get_type_label(type));
  struct vffi_type description = *get_underlying_type(type);
  description.underlying = get_underlying_type(type);
  description.typedef_align = align;
  description.name = nullptr;
  return create_type(types, description);
}

/* Returns why `member` is invalid, as the text that follows "member N (TYPE)" in the error message, or nullptr. */
static const char *find_member_error(const struct vffi_member *member, bool can_be_flexible) {
  const struct vffi_type *type = member->type;
  if (type->is_flexible && !can_be_flexible)
    return "is a flexible array, which must be the last member of a struct and follow a named member";
  if (!has_fixed_size(type) && !type->is_flexible)
    return "has no fixed size";
  if (!member->is_bit_field)
    return member->bit_width    ? "sets 'bit_width' without 'is_bit_field'"
           : member->is_padding ? "sets 'is_padding' without 'is_bit_field'"
                                : nullptr;
  if (!can_be_bit_field(type))
    return "is a bit-field of non-integer type";
  if (member->bit_width > get_integer_width(type, MODEL_X86_64))
    return "is a bit-field wider than its type";
  if (member->bit_width == 0 && !member->is_padding)
    return "is a named bit-field of width 0";
  return nullptr;
}

const struct vffi_type *vffi_record(struct vffi_types *types, enum vffi_kind kind, const struct vffi_member *members,
                                    size_t count, struct vffi_packing packing) {
  if (!types || (count && !validate_not_null(types, members, "members")) ||
      (packing.align && !validate_alignment(types, packing.align, "packing")))
    return nullptr;
  if (kind != VFFI_STRUCT && kind != VFFI_UNION)
    return vf_report_error(&types->error, VFFI_INVALID, "kind is %d; expected VFFI_STRUCT or VFFI_UNION", kind);
  if (count > VFFI_MAX_NODES)
    return vf_report_error(&types->error, VFFI_TOO_LARGE, "member 'count' %zu exceeds the limit of %d", count,
                           VFFI_MAX_NODES);
  struct vffi_member *copies = vf_allocate_memory(types, count * sizeof *copies);
  if (!copies)
    return nullptr;
  bool has_named_member = false;
  for (size_t i = 0; i < count; i++) {
    if (!members[i].type && types->error.status == VFFI_OK)
      return vf_report_error(&types->error, VFFI_INVALID, "members[%zu].type is NULL", i);
    if (!members[i].type ||
        (members[i].packing.align && !validate_alignment(types, members[i].packing.align, "members")))
      return nullptr;
    const char *reason = find_member_error(&members[i], kind == VFFI_STRUCT && has_named_member && i + 1 == count);
    if (reason && members[i].bit_width)
      return vf_report_error(&types->error, VFFI_INVALID, "member %zu (%s) %s ('bit_width' is %u)", i + 1,
                             vf_get_type_label(members[i].type), reason, members[i].bit_width);
    if (reason)
      return vf_report_error(&types->error, VFFI_INVALID, "member %zu (%s) %s", i + 1,
                             vf_get_type_label(members[i].type), reason);
    has_named_member |= !members[i].is_padding;
    copies[i] = members[i];
    copies[i].name = members[i].name ? vf_copy_string(types, members[i].name, strlen(members[i].name)) : nullptr;
    if (members[i].name && !copies[i].name)
      return nullptr;
  }
  return create_type(types, (struct vffi_type){.kind = kind, .members = copies, .count = count, .packing = packing});
}

const struct vffi_type *vffi_struct(struct vffi_types *types, const struct vffi_member *members, size_t count) {
  return vffi_record(types, VFFI_STRUCT, members, count, (struct vffi_packing){});
}

const struct vffi_type *vffi_union(struct vffi_types *types, const struct vffi_member *members, size_t count) {
  return vffi_record(types, VFFI_UNION, members, count, (struct vffi_packing){});
}
