#include "oracles/model/leaves.h"

#include "engine/introspection.h"
#include "oracles/model/observation.h"

static size_t count_member_leaves(const struct vffi_member *member) {
  if (member->is_bit_field)
    return member->is_padding ? 0 : count_integer_leaves(member->bit_width);
  return count_leaves(member->type);
}

size_t count_leaves(const struct vffi_type *type) {
  size_t count = 0;
  if (is_record(type)) {
    for (size_t i = 0; i < type->count; i++)
      count += count_member_leaves(&type->members[i]);
  } else if (has_elements(type)) {
    count = type->count * count_leaves(type->element);
  } else {
    count = type->kind == VFFI_BIT_INT ? count_integer_leaves(type->count) : type->kind != VFFI_VOID;
  }
  return get_min_size(count, MAX_CALL_BYTES + 1);
}

void print_member_name(FILE *out, const struct vffi_type *record, size_t member_index) {
  if (record->members[member_index].name)
    fprintf(out, ".%s", record->members[member_index].name);
}

void print_leaf_path(FILE *out, const struct vffi_type *type, size_t leaf_index) {
  if (type->kind == VFFI_SCALABLE)
    fprintf(out, "[%zu]", leaf_index);
  if (has_elements(type)) {
    size_t leaves_per_element = get_max_size(count_leaves(type->element), 1);
    fprintf(out, "[%zu]", leaf_index / leaves_per_element);
    print_leaf_path(out, type->element, leaf_index % leaves_per_element);
  }
  for (size_t i = 0; is_record(type) && i < type->count; i++) {
    size_t count = count_member_leaves(&type->members[i]);
    if (leaf_index < count) {
      print_member_name(out, type, i);
      print_leaf_path(out, type->members[i].type, leaf_index);
      return;
    }
    leaf_index -= count;
  }
}
