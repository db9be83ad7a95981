#include "engine/abi/llvm_types.h"

/* The allocation size of an LLVM integer of `bits` bits. */
static size_t get_integer_size(size_t bits) {
  return bits > 128 ? round_up(bits, 128) / 8 : round_up_to_power_of_two((bits + 7) / 8);
}

static size_t get_llvm_align(const struct vffi_type *type, enum data_model model);

static size_t get_member_align(const struct vffi_member *member, enum data_model model) {
  return member->is_bit_field ? get_min_size(get_integer_size(member->bit_width), 16)
                              : get_llvm_align(member->type, model);
}

static size_t get_member_size(const struct vffi_member *member, enum data_model model) {
  return member->is_bit_field ? get_integer_size(member->bit_width) : get_layout(member->type, model)->size;
}

/* Whether Clang omits `member` from the LLVM struct type. */
static bool is_member_omitted(const struct vffi_member *member) {
  if (!is_record(member->type))
    return member->is_padding && !member->bit_width;
  for (size_t i = 0; i < member->type->count; i++)
    if (!is_member_omitted(&member->type->members[i]))
      return false;
  return true;
}

/* The byte size of the first integer in which Clang stores the bit-fields of `record`; it merges up to 8 bytes. */
static size_t get_first_access_size(const struct vffi_type *record, enum data_model model) {
  const struct layout *layout = get_layout(record, model);
  size_t size = 1;
  for (size_t i = 0; i < record->count && record->members[i].bit_width; i++) {
    size_t needed = get_integer_size(get_bit_offset(layout, i) + record->members[i].bit_width);
    size = needed <= get_min_size(layout->size, 8) ? needed : size;
  }
  return size;
}

/* The alignment of the LLVM type of `type`, which has no alignment attributes. It is 1 if a member would otherwise be
 * misaligned, because Clang then emits a packed struct. */
static size_t get_llvm_align(const struct vffi_type *type, enum data_model model) {
  if (type->kind == VFFI_ARRAY)
    return get_llvm_align(type->element, model);
  const struct layout *layout = get_layout(get_underlying_type(type), model);
  size_t align = is_record(type) ? 1 : layout->align;
  if (type->kind == VFFI_STRUCT && get_type_impl(type)->is_all_padding && model != MODEL_MICROSOFT)
    align = get_first_access_size(type, model);
  for (size_t i = 0; is_record(type) && i < type->count; i++) {
    size_t member_align = is_member_omitted(&type->members[i]) ? 1 : get_member_align(&type->members[i], model);
    if (layout->offsets[i] % member_align && !type->members[i].is_bit_field)
      return 1;
    align = get_max_size(align, member_align);
  }
  return layout->size % align ? 1 : align;
}

/* The member by which Clang represents the union `record`: the most aligned, then the largest. nullptr if none. */
static const struct vffi_member *find_union_storage_member(const struct vffi_type *record, enum data_model model) {
  const struct vffi_member *best = nullptr;
  size_t best_rank = 0;
  for (const struct vffi_member *member = record->members; member < record->members + record->count; member++) {
    if (is_member_omitted(member))
      continue;
    size_t rank = (get_member_align(member, model) * 2 * VFFI_MAX_SIZE) + get_member_size(member, model);
    if (rank > best_rank) {
      best = member;
      best_rank = rank;
    }
  }
  return best;
}

/* Calls `visit` for each integer by which Clang represents `type`, which contains only unnamed bit-fields. */
static void visit_padding_storage(const struct vffi_type *type, enum data_model model, size_t offset,
                                  member_visitor *visit, void *context) {
  static const enum vffi_kind integers[] = {VFFI_UCHAR, VFFI_USHORT, VFFI_UINT, VFFI_ULLONG, VFFI_UINT128};
  size_t size = get_layout(type, model)->size;
  size_t align = get_llvm_align(type, model);
  size_t max_part_size = model == MODEL_MICROSOFT ? align : get_max_size(align, 8);
  for (size_t part_offset = 0, part_size = 0; part_offset < size; part_offset += part_size) {
    part_size = get_min_size(round_down_to_power_of_two(size - part_offset), get_min_size(max_part_size, 16));
    visit(context, vffi_scalar(integers[__builtin_ctzg(part_size)]), offset + part_offset, part_size);
  }
}

void vf_visit_llvm_members(const struct vffi_type *type, enum data_model model, size_t offset, member_visitor *visit,
                           void *context) {
  const struct layout *layout = get_layout(type, model);
  if (!layout->size)
    return;
  if (type->kind == VFFI_UNION) {
    const struct vffi_member *storage = find_union_storage_member(type, model);
    size_t storage_size = storage ? get_member_size(storage, model) : 0;
    if (storage_size)
      (get_type_impl(storage->type)->is_all_padding ? visit_padding_storage : vf_visit_llvm_members)(
          storage->type, model, offset, visit, context);
    if (storage_size < layout->size)
      visit(context, nullptr, offset + storage_size, layout->size - storage_size);
  } else if (type->kind == VFFI_STRUCT) {
    for (size_t i = 0; i < type->count; i++)
      if (!type->members[i].is_padding)
        vf_visit_llvm_members(type->members[i].type, model, offset + layout->offsets[i], visit, context);
  } else if (type->kind == VFFI_ARRAY || type->kind == VFFI_COMPLEX) {
    for (size_t i = 0; i < type->count; i++)
      vf_visit_llvm_members(type->element, model, offset + (i * (layout->size / type->count)), visit, context);
  } else {
    visit(context, type, offset, layout->size);
  }
}

constexpr struct llvm_scalar PADDING_BYTE = {.integer_size = 1};

/* The LLVM storage of bit-field `first` of `record` and of the bit-fields that share its bytes: one integer if it fits
 * before the next member, or else a byte array (PADDING_BYTE). */
static struct llvm_scalar get_bit_field_storage(const struct vffi_type *record, size_t first, enum data_model model) {
  const struct layout *layout = get_layout(record, model);
  size_t begin = get_bit_offset(layout, first);
  size_t end = begin;
  size_t i = first;
  while (i < record->count && record->members[i].bit_width && get_bit_offset(layout, i) == end &&
         (i == first || end % 8))
    end += record->members[i++].bit_width;
  while (i < record->count && is_member_omitted(&record->members[i]))
    i++;
  size_t available_size = (i < record->count ? layout->offsets[i] : layout->size) - (begin / 8);
  size_t size = get_integer_size(end - begin);
  return size <= available_size ? (struct llvm_scalar){.integer_size = size} : PADDING_BYTE;
}

static bool is_storage_unit_start(const struct vffi_type *record, size_t i, const struct layout *layout) {
  return !is_member_omitted(&record->members[i]) && !layout->first_bits[i];
}

/* The LLVM scalar at byte `offset` of `record`. An offset in implicit padding resolves to the preceding member. */
static struct llvm_scalar find_struct_scalar(const struct vffi_type *record, enum data_model model, size_t offset) {
  const struct layout *layout = get_layout(record, model);
  size_t found = SIZE_MAX;
  size_t next = 0;
  for (; next < record->count && (layout->offsets[next] <= offset || !is_storage_unit_start(record, next, layout));
       next++)
    found = is_storage_unit_start(record, next, layout) ? next : found;
  if (found == SIZE_MAX)
    return PADDING_BYTE;
  const struct vffi_member *member = &record->members[found];
  size_t member_offset = offset - layout->offsets[found];
  size_t end = layout->offsets[found] + get_member_size(member, model);
  size_t align = get_llvm_align(record, model);
  if (next < record->count && align > 1)
    align = get_member_align(&record->members[next], model);
  if (offset >= end && round_up(end, align) != (next < record->count ? layout->offsets[next] : layout->size))
    return PADDING_BYTE;
  if (member->is_bit_field)
    return member_offset ? (struct llvm_scalar){} : get_bit_field_storage(record, found, model);
  return vf_find_llvm_scalar(member->type, model, member_offset);
}

struct llvm_scalar vf_find_llvm_scalar(const struct vffi_type *type, enum data_model model, size_t offset) {
  size_t size = get_layout(type, model)->size;
  if (type->kind == VFFI_STRUCT)
    return find_struct_scalar(type, model, offset);
  if (type->kind == VFFI_UNION) {
    const struct vffi_member *storage = find_union_storage_member(type, model);
    size_t storage_size = storage ? get_member_size(storage, model) : 0;
    if (!storage || storage_size > size || (offset >= storage_size && storage_size < size))
      return PADDING_BYTE;
    if (!storage->is_bit_field)
      return vf_find_llvm_scalar(storage->type, model, offset);
    return (struct llvm_scalar){.integer_size = offset || storage->bit_width + 7 < 8 * storage_size ? 0 : storage_size};
  }
  size_t stride = type->element ? get_layout(type->element, model)->size : 0;
  if (type->kind == VFFI_ARRAY || type->kind == VFFI_COMPLEX) /* Clang ignores the array length */
    return vf_find_llvm_scalar(type->element, model,
                               stride && (type->kind == VFFI_ARRAY || offset < size) ? offset % stride : offset);
  if (offset || type->kind == VFFI_VECTOR)
    return (struct llvm_scalar){};
  return is_floating(type) ? (struct llvm_scalar){.floating = type} : (struct llvm_scalar){.integer_size = size};
}
