/* vffi_sized_struct: constructs a record from a list of members and an explicit size and alignment. */
#include "engine/types/type.h"

struct request {
  struct vffi_types *types;
  enum data_model model;
  size_t size, align;
  struct vffi_member *members; /* a copy with capacity `count` + 2 */
  size_t count;
};

static size_t get_member_size(const struct request *request, const struct vffi_member *member) {
  return get_layout(member->type, request->model)->size;
}

static size_t get_member_align(const struct request *request, const struct vffi_member *member) {
  return get_max_size(member->packing.is_packed ? 1 : get_layout(member->type, request->model)->align,
                      member->packing.align);
}

static size_t get_member_end(const struct request *request, size_t end, const struct vffi_member *member) {
  return round_up(end, get_member_align(request, member)) + get_member_size(request, member);
}

/* Limits each member's alignment to `request->align`, as `#pragma pack` does. If all alignments are lower, sets the
 * first member's alignment to `request->align`. */
static void align_members(const struct request *request) {
  size_t max_align = 1;
  for (struct vffi_member *member = request->members; member < request->members + request->count; member++) {
    if (get_member_align(request, member) > request->align)
      member->packing = (struct vffi_packing){.is_packed = true, .align = request->align};
    max_align = get_max_size(max_align, get_member_align(request, member));
  }
  if (request->count && max_align < request->align)
    request->members->packing.align = request->align;
}

static bool has_requested_size(const struct request *request, enum vffi_kind kind) {
  size_t end = 0;
  for (size_t i = 0; i < request->count; i++)
    end = get_max_size(end, get_member_end(request, kind == VFFI_UNION ? 0 : end, &request->members[i]));
  return round_up(end, request->align) == request->size;
}

static void append_array(struct request *request, struct vffi_member element, size_t length) {
  if (!length)
    return;
  element.type = vffi_array(request->types, element.type, length);
  request->members[request->count++] = element;
}

static void resize_members(struct request *request) {
  size_t kept_count = 0;
  size_t end = 0;
  while (kept_count < request->count && get_member_end(request, end, &request->members[kept_count]) <= request->size)
    end = get_member_end(request, end, &request->members[kept_count++]);
  request->count = kept_count;
  if (kept_count && get_member_size(request, &request->members[kept_count - 1])) {
    struct vffi_member last = request->members[kept_count - 1];
    size_t repeat_count = (request->size - end) / get_member_size(request, &last);
    last.packing = (struct vffi_packing){.is_packed = last.packing.is_packed};
    append_array(request, last, repeat_count);
    end += repeat_count * get_member_size(request, &last);
  }
  append_array(request, (struct vffi_member){.type = vffi_scalar(VFFI_UCHAR)}, request->size - end);
}

const struct vffi_type *vffi_sized_struct(struct vffi_types *types, enum vffi_abi abi,
                                          const struct vffi_member *members, size_t count, size_t size, size_t align) {
  const struct vffi_type *natural_struct = vffi_struct(types, members, count);
  if (!natural_struct || !vf_validate_abi(abi, &types->error))
    return nullptr;
  struct request request = {types, get_abi_model(abi), size, align, nullptr, count};
  const struct layout *layout = get_layout(natural_struct, request.model);
  if (layout->size == size && layout->align == align)
    return natural_struct;
  if (!size || !is_power_of_two(align) || size % align || natural_struct->features & VFFI_HAS_BIT_FIELD)
    return vf_report_error(&types->error, VFFI_INVALID, "cannot lay out 'members' with 'size' %zu and 'align' %zu: %s",
                           size, align,
                           !is_power_of_two(align) ? "'align' is not a power of two"
                           : !size || size % align ? "'size' is not a positive multiple of 'align'"
                                                   : "bit-fields require the natural layout");
  request.members = vf_allocate_memory(types, (count + 2) * sizeof *request.members);
  if (!request.members)
    return nullptr;
  for (size_t i = 0; i < count; i++)
    request.members[i] = members[i];
  align_members(&request);
  if (has_requested_size(&request, VFFI_STRUCT))
    return vffi_struct(types, request.members, request.count);
  if (has_requested_size(&request, VFFI_UNION))
    return vffi_union(types, request.members, request.count);
  resize_members(&request);
  for (size_t i = 0; i < request.count; i++)
    if (!request.members[i].type)
      return nullptr;
  align_members(&request);
  return vffi_struct(types, request.members, request.count);
}
