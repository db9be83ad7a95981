#include "fuzz/generator/type_generator.h"

constexpr size_t MAX_DEPTH = 3;
/* The largest value in `member_counts`, plus the two members that build_random_record can add. */
constexpr size_t MEMBER_CAPACITY = 6 + 2;

/* Returns true with probability `percent`. If `feature` is disabled, returns false without advancing the PRNG. */
static bool should_use_feature(struct type_generator *generator, enum swarm_feature feature, unsigned percent) {
  return generator->swarm_features & feature && draw_bool(generator, percent);
}

static bool has_wide_bit_int(const struct type_generator *generator) {
  return !(generator->grammar.unsupported_features & VFFI_HAS_WIDE_BIT_INT);
}

/* ---- Scalars ---- */

static const struct vffi_type *generate_enum(struct type_generator *generator) {
  static const struct {
    int64_t minimum;
    uint64_t maximum;
  } ranges[] = {{0, 3},           {-1, 100},       {0, 60000},
                {-129, 0},        {0, UINT32_MAX}, {INT32_MIN, INT32_MAX},
                {-1, UINT32_MAX}, {0, UINT64_MAX}, {INT64_MIN, INT64_MAX}};
  size_t i = draw_index(generator, COUNT_OF(ranges));
  bool is_packed = should_use_feature(generator, SWARM_PACKED, PACKED_ENUM_PERCENT);
  return (is_packed ? vffi_packed_enum : vffi_enum)(generator->types, ranges[i].minimum, ranges[i].maximum);
}

static const struct vffi_type *generate_bit_int(struct type_generator *generator) {
  size_t limit = DRAW_WEIGHTED(generator, bit_int_width_limits);
  size_t width = 1 + draw_index(generator, has_wide_bit_int(generator) ? limit : get_min_size(limit, 128));
  bool is_signed = width > 1 && draw_bool(generator, SIGNED_BIT_INT_PERCENT);
  if (draw_bool(generator, POWER_OF_TWO_WIDTH_PERCENT))
    width = round_up_to_power_of_two(width);
  return vffi_bit_int(generator->types, width, is_signed);
}

/* Returns _Float16 or __bf16 (each with probability `percent`), _Float128 (`percent` / 2), or otherwise nullptr. */
static const struct vffi_type *generate_extended_floating_type(struct type_generator *generator, unsigned percent) {
  if (should_use_feature(generator, SWARM_FLOAT16, percent))
    return vffi_scalar(VFFI_FLOAT16);
  if (should_use_feature(generator, SWARM_BF16, percent))
    return vffi_scalar(VFFI_BF16);
  return should_use_feature(generator, SWARM_FLOAT128, percent / 2) ? vffi_scalar(VFFI_FLOAT128) : nullptr;
}

static const struct vffi_type *generate_floating_type(struct type_generator *generator) {
  const struct vffi_type *extended = generate_extended_floating_type(generator, EXTENDED_FLOATING_PERCENT);
  enum vffi_kind kind = DRAW_WEIGHTED(generator, floating_kinds);
  if (generator->grammar.is_portable_signature && kind == VFFI_LONG_DOUBLE)
    kind = VFFI_DOUBLE;
  return extended ? extended : vffi_scalar(kind);
}

static const struct vffi_type *generate_integer_type(struct type_generator *generator) {
  if (should_use_feature(generator, SWARM_BIT_INT, BIT_INT_PERCENT))
    return generate_bit_int(generator);
  enum vffi_kind kind = DRAW_WEIGHTED(generator, integer_kinds);
  return kind == VFFI_ENUM ? generate_enum(generator) : vffi_scalar(kind);
}

static const struct vffi_type *randomly_make_type_complex(struct type_generator *generator,
                                                          const struct vffi_type *type) {
  if (is_floating(type) && type->kind != VFFI_BF16 && should_use_feature(generator, SWARM_COMPLEX, COMPLEX_PERCENT))
    return vffi_complex(generator->types, type);
  return type;
}

static const struct vffi_type *generate_scalar(struct type_generator *generator) {
  if (draw_bool(generator, POINTER_PERCENT))
    return vffi_scalar(VFFI_POINTER);
  return draw_bool(generator, FLOATING_PERCENT)
             ? randomly_make_type_complex(generator, generate_floating_type(generator))
             : generate_integer_type(generator);
}

/* ---- Vectors ---- */

static const struct vffi_type *generate_lane_type(struct type_generator *generator) {
  if (should_use_feature(generator, SWARM_LONG_DOUBLE_LANES, LONG_DOUBLE_LANE_PERCENT))
    return vffi_scalar(VFFI_LONG_DOUBLE);
  if (should_use_feature(generator, SWARM_ENUM_LANES, ENUM_LANE_PERCENT))
    return generate_enum(generator);
  if (should_use_feature(generator, SWARM_BIT_INT, BIT_INT_LANE_PERCENT)) {
    bool is_signed = draw_bool(generator, SIGNED_BIT_INT_PERCENT);
    return vffi_bit_int(generator->types, 8 << draw_index(generator, has_wide_bit_int(generator) ? 6 : 5), is_signed);
  }
  const struct vffi_type *extended = generate_extended_floating_type(generator, EXTENDED_FLOATING_LANE_PERCENT);
  return extended ? extended : vffi_scalar(DRAW_WEIGHTED(generator, lane_kinds));
}

static const struct vffi_type *generate_vector_with_size(struct type_generator *generator, size_t size) {
  const struct vffi_type *lane = generate_lane_type(generator);
  while (get_lane_size(lane) > size ||
         (get_lane_size(lane) == size && draw_bool(generator, REJECT_SINGLE_LANE_PERCENT)))
    lane = generate_lane_type(generator);
  size_t lane_count = count_lanes(size, lane);
  if (lane_count >= 4 && should_use_feature(generator, SWARM_ODD_LANE_COUNTS, ODD_LANE_COUNT_PERCENT))
    lane_count -= 1 + draw_index(generator, (lane_count / 2) - 1);
  return vffi_vector(generator->types, lane, lane_count);
}

static const struct vffi_type *generate_vector(struct type_generator *generator) {
  return generate_vector_with_size(generator, DRAW_WEIGHTED(generator, vector_sizes));
}

static const struct vffi_type *generate_vector_or_scalar(struct type_generator *generator, unsigned vector_percent) {
  return draw_bool(generator, vector_percent) ? generate_vector(generator) : generate_scalar(generator);
}

static const struct vffi_type *generate_scalable_vector(struct type_generator *generator) {
  enum vffi_kind kind = VFFI_BOOL;
  while (kind == VFFI_BOOL ? !draw_bool(generator, SVE_PREDICATE_PERCENT) : !vf_get_acle_lane_name(kind))
    kind = VFFI_CHAR + draw_index(generator, VFFI_LONG_DOUBLE - VFFI_CHAR);
  bool is_tuple = kind != VFFI_BOOL && !draw_bool(generator, SVE_SINGLE_VECTOR_PERCENT);
  return vffi_scalable(generator->types, vffi_scalar(kind), is_tuple ? 2 + draw_index(generator, 3) : 1);
}

/* ---- Records ---- */

struct vffi_packing generate_packing(struct type_generator *generator, unsigned aligned_percent) {
  struct vffi_packing packing = {.is_packed = should_use_feature(generator, SWARM_PACKED, 2 * aligned_percent)};
  if (should_use_feature(generator, SWARM_ALIGNED, aligned_percent))
    packing.align = DRAW_WEIGHTED(generator, alignments);
  return packing;
}

static const struct vffi_type *randomize_alignment(struct type_generator *generator, const struct vffi_type *type) {
  if (type && should_use_feature(generator, SWARM_ALIGNED, ALIGNED_TYPEDEF_PERCENT))
    return vffi_aligned(generator->types, type, DRAW_WEIGHTED(generator, alignments));
  return type;
}

static struct vffi_member generate_bit_field(struct type_generator *generator) {
  const struct vffi_type *type = generate_integer_type(generator);
  size_t limit = type->kind == VFFI_BIT_INT ? type->count : get_max_size(8 * get_lane_size(type), 1);
  if (generator->grammar.unsupported_features & VFFI_HAS_LONG_BIT_FIELD && has_target_dependent_size(type))
    limit = get_min_size(limit, 32);
  size_t width = 1 + draw_index(generator, get_min_size(limit, DRAW_WEIGHTED(generator, bit_field_width_limits)));
  if (draw_bool(generator, POWER_OF_TWO_WIDTH_PERCENT))
    width = round_down_to_power_of_two(width);
  struct vffi_member member = {.is_bit_field = true, .is_padding = draw_bool(generator, UNNAMED_BIT_FIELD_PERCENT)};
  member.type = randomize_alignment(generator, type);
  member.bit_width = member.is_padding && draw_bool(generator, ZERO_WIDTH_PERCENT) ? 0 : (unsigned)width;
  return member;
}

/* Randomly returns a zero-size member (a bit-field, record or array), or else a member whose `type` is nullptr. */
static struct vffi_member generate_empty_member(struct type_generator *generator) {
  if (should_use_feature(generator, SWARM_BIT_FIELDS, EMPTY_BIT_FIELD_PERCENT))
    return (struct vffi_member){.type = generate_integer_type(generator), .is_bit_field = true, .is_padding = true};
  if (!should_use_feature(generator, SWARM_EMPTY_TYPES, EMPTY_MEMBER_PERCENT))
    return (struct vffi_member){};
  struct vffi_packing packing = generate_packing(generator, ALIGNED_EMPTY_RECORD_PERCENT);
  bool is_struct = draw_bool(generator, EMPTY_STRUCT_PERCENT) || generator->grammar.is_portable_signature;
  const struct vffi_type *type =
      vffi_record(generator->types, is_struct ? VFFI_STRUCT : VFFI_UNION, nullptr, 0, packing);
  if (draw_bool(generator, ZERO_LENGTH_ARRAY_PERCENT))
    type = vffi_array(generator->types, generate_vector_or_scalar(generator, ZERO_LENGTH_VECTORS_PERCENT), 0);
  else if (draw_bool(generator, EMPTY_RECORD_ARRAY_PERCENT))
    type = vffi_array(generator->types, type, draw_index(generator, 3));
  return (struct vffi_member){.type = type};
}

/* Builds a record of the first `count` of `members`, after possibly adding an empty member and a flexible array. */
static const struct vffi_type *build_random_record(struct type_generator *generator, struct vffi_member *members,
                                                   size_t count) {
  bool is_union = draw_bool(generator, UNION_PERCENT) && !generator->grammar.is_portable_signature;
  struct vffi_member empty_member = generate_empty_member(generator);
  if (empty_member.type) {
    size_t index = draw_index(generator, ++count);
    members[count - 1] = members[index];
    members[index] = empty_member;
  }
  if (!is_union && count && !members[0].is_padding &&
      should_use_feature(generator, SWARM_EMPTY_TYPES, FLEXIBLE_ARRAY_PERCENT))
    members[count++] = (struct vffi_member){.type = vffi_flexible_array(generator->types, generate_scalar(generator))};
  for (size_t i = 0; i < count; i++)
    members[i].packing = generate_packing(generator, ALIGNED_MEMBER_PERCENT);
  return vffi_record(generator->types, is_union ? VFFI_UNION : VFFI_STRUCT, members, count,
                     generate_packing(generator, ALIGNED_RECORD_PERCENT));
}

/* Returns a record of `leaf`, or of vectors of its size: an HFA or HVA unless too large. `depth` is its nesting. */
static const struct vffi_type *generate_homogeneous_record(struct type_generator *generator,
                                                           const struct vffi_type *leaf, size_t depth) {
  struct vffi_member members[MEMBER_CAPACITY] = {};
  size_t count = 1 + draw_index(generator, depth ? 2 : 5);
  for (size_t i = 0; i < count; i++) {
    bool is_vector = leaf->kind == VFFI_VECTOR;
    if (is_vector && draw_bool(generator, HVA_LANE_CHANGE_PERCENT))
      leaf = generate_vector_with_size(generator, get_vector_size(leaf));
    if (!is_vector && get_lane_size(leaf) == 2 && should_use_feature(generator, SWARM_BF16, HFA_BF16_PERCENT))
      leaf = vffi_scalar(VFFI_BF16);
    const struct vffi_type *type = depth < 2 && draw_bool(generator, HOMOGENEOUS_NESTING_PERCENT)
                                       ? generate_homogeneous_record(generator, leaf, depth + 1)
                                       : randomly_make_type_complex(generator, leaf);
    if (draw_bool(generator, HOMOGENEOUS_ARRAY_PERCENT))
      type = vffi_array(generator->types, type, 1 + draw_index(generator, 4));
    members[i].type = randomize_alignment(generator, type);
  }
  return build_random_record(generator, members, count);
}

static const struct vffi_type *generate_array(struct type_generator *generator, const struct vffi_type *element) {
  if (!element)
    return nullptr;
  size_t limit = is_scalar(element) ? DRAW_WEIGHTED(generator, array_length_limits) : 3;
  if (element->typedef_align > 1) /* An array element must not be aligned to more than its size. */
    element = element->underlying;
  return vffi_array(generator->types, limit > 300 ? vffi_scalar(VFFI_CHAR) : element, 1 + draw_index(generator, limit));
}

static const struct vffi_type *generate_object_type(struct type_generator *generator, size_t depth);

static const struct vffi_type *generate_record(struct type_generator *generator, size_t depth) {
  struct vffi_member members[MEMBER_CAPACITY] = {};
  bool is_empty = should_use_feature(generator, SWARM_EMPTY_TYPES, NO_MEMBERS_PERCENT);
  size_t count = is_empty ? 0 : DRAW_WEIGHTED(generator, member_counts);
  for (size_t i = 0; i < count; i++) {
    if (should_use_feature(generator, SWARM_BIT_FIELDS, BIT_FIELD_PERCENT)) {
      members[i] = generate_bit_field(generator);
      continue;
    }
    const struct vffi_type *type = generate_object_type(generator, depth + 1);
    if (draw_bool(generator, ARRAY_MEMBER_PERCENT)) {
      type = generate_array(generator, type);
      bool is_nested = type && type->count <= 4 && draw_bool(generator, NESTED_ARRAY_PERCENT);
      type = is_nested ? generate_array(generator, type) : randomize_alignment(generator, type);
    }
    members[i].type = type;
  }
  return build_random_record(generator, members, count);
}

static const struct vffi_type *generate_object_type(struct type_generator *generator, size_t depth) {
  constexpr unsigned RECORD_FEATURES = SWARM_BIT_FIELDS | SWARM_PACKED | SWARM_ALIGNED | SWARM_EMPTY_TYPES;
  unsigned top_level_percent = generator->swarm_features & RECORD_FEATURES ? SWARM_RECORD_PERCENT : RECORD_PERCENT;
  if (depth >= MAX_DEPTH || !draw_bool(generator, depth ? NESTED_RECORD_PERCENT : top_level_percent))
    return randomize_alignment(generator,
                               generate_vector_or_scalar(generator, depth ? NESTED_VECTOR_PERCENT : VECTOR_PERCENT));
  if (draw_bool(generator, HETEROGENEOUS_PERCENT))
    return randomize_alignment(generator, generate_record(generator, depth));
  const struct vffi_type *leaf =
      draw_bool(generator, HVA_PERCENT) ? generate_vector(generator) : generate_floating_type(generator);
  return randomize_alignment(generator, generate_homogeneous_record(generator, leaf, 0));
}

const struct vffi_type *generate_type(struct type_generator *generator) {
  return should_use_feature(generator, SWARM_SCALABLE, SCALABLE_PERCENT) ? generate_scalable_vector(generator)
                                                                         : generate_object_type(generator, 0);
}

const struct vffi_type *generate_leaf_type(struct type_generator *generator) {
  return generate_object_type(generator, MAX_DEPTH);
}

struct vffi_member generate_member(struct type_generator *generator) {
  struct vffi_member empty_member = generate_empty_member(generator);
  if (empty_member.type)
    return empty_member;
  if (should_use_feature(generator, SWARM_BIT_FIELDS, INSERT_BIT_FIELD_PERCENT))
    return generate_bit_field(generator);
  return (struct vffi_member){.type = generate_leaf_type(generator)};
}
