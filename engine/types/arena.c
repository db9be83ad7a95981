/* The arena allocator of a vffi_types. */
#include <stdlib.h>
#include <string.h>

#include "engine/types/type.h"

constexpr size_t MIN_BLOCK_SIZE = 4000;

struct arena_block {
  struct arena_block *previous;
  alignas(max_align_t) unsigned char bytes[];
};

struct vffi_types *vffi_types_new(void) {
  return calloc(1, sizeof(struct vffi_types));
}

void vffi_types_free(struct vffi_types *types) {
  if (!types)
    return;
  while (types->current_block) {
    struct arena_block *previous = types->current_block->previous;
    free(types->current_block);
    types->current_block = previous;
  }
  free(types);
}

const struct vffi_error *vffi_types_error(const struct vffi_types *types) {
  static const struct vffi_error allocation_error = {.status = VFFI_NO_MEMORY, .message = "out of memory"};
  return types ? &types->error : &allocation_error;
}

void *vf_allocate_memory(struct vffi_types *types, size_t size) {
  size = round_up(size, alignof(max_align_t));
  if (!types->current_block || size > types->free_size) {
    size_t capacity = get_max_size(size, MIN_BLOCK_SIZE);
    struct arena_block *block = malloc(sizeof *block + capacity);
    if (!block)
      return vf_report_out_of_memory(&types->error);
    block->previous = types->current_block;
    types->current_block = block;
    types->free_size = capacity;
  }
  types->free_size -= size;
  return memset(types->current_block->bytes + types->free_size, 0, size);
}

char *vf_copy_string(struct vffi_types *types, const char *text, size_t size) {
  char *copy = vf_allocate_memory(types, size + 1);
  return copy ? memcpy(copy, text, size) : nullptr;
}
