#include "engine/runtime/closure_pool.h"

#include <stdlib.h>
#include <sys/queue.h>

#include "engine/base/error.h"
#include "engine/runtime/code_memory.h"
#include "engine/runtime/host_cpu.h"
#include "engine/runtime/lock.h"

constexpr size_t CLOSURES_PER_BLOCK = 500;

struct closure_block {
  LIST_ENTRY(closure_block) link; /* in available_blocks while free_list is not empty */
  struct vffi_closure *free_list;
  size_t allocated_count;
  struct code_chunk *chunk;
  struct vffi_closure closures[];
};

static LIST_HEAD(, closure_block) available_blocks;
/* One empty block is cached, so that repeatedly creating and freeing one closure maps no memory. */
static struct closure_block *empty_block;

struct vffi_closure vf_static_closures[VFFI_MAX_TRAMPOLINES];
static struct vffi_closure *free_static_closures;
static size_t used_static_closure_count;

static enum install_status add_closure_block(struct vffi_error *error) {
  struct closure_block *block = calloc(1, sizeof *block + (CLOSURES_PER_BLOCK * sizeof block->closures[0]));
  struct code code = {.bytes = calloc(CLOSURES_PER_BLOCK, TRAMPOLINE_BYTES),
                      .capacity = CLOSURES_PER_BLOCK * TRAMPOLINE_BYTES};
  struct installed_code installed = {};
  enum install_status status = INSTALL_FAILED;
  if (block && code.bytes) {
    for (size_t i = 0; i < CLOSURES_PER_BLOCK; code.size = ++i * TRAMPOLINE_BYTES)
      host_backend->emit_trampoline(&code, (uintptr_t)&block->closures[i]);
    status = vf_install_code(&code, &installed, error);
  } else {
    vf_report_out_of_memory(error);
  }
  free(code.bytes);
  if (status != INSTALL_OK) {
    free(block);
    return status;
  }
  block->chunk = installed.chunk;
  for (size_t i = CLOSURES_PER_BLOCK; i--; block->free_list = &block->closures[i])
    block->closures[i] = (struct vffi_closure){.next_free = block->free_list,
                                               .trampoline = (const uint8_t *)installed.entry + (i * TRAMPOLINE_BYTES),
                                               .block = block};
  vf_lock_runtime();
  LIST_INSERT_HEAD(&available_blocks, block, link);
  vf_unlock_runtime();
  return INSTALL_OK;
}

static struct vffi_closure *allocate_generated_closure(void) {
  vf_lock_runtime();
  struct closure_block *block = LIST_FIRST(&available_blocks);
  struct vffi_closure *closure = block ? block->free_list : nullptr;
  if (closure) {
    block->free_list = closure->next_free;
    block->allocated_count++;
    if (block == empty_block)
      empty_block = nullptr;
    if (!block->free_list)
      LIST_REMOVE(block, link);
  }
  vf_unlock_runtime();
  return closure;
}

static struct vffi_closure *allocate_static_closure(struct vffi_error *error) {
  vf_lock_runtime();
  struct vffi_closure *closure = free_static_closures;
  if (closure) {
    free_static_closures = closure->next_free;
  } else if (used_static_closure_count < VFFI_MAX_TRAMPOLINES) {
    closure = &vf_static_closures[used_static_closure_count];
    closure->trampoline = vf_static_trampolines[used_static_closure_count++];
  }
  vf_unlock_runtime();
  if (!closure)
    vf_report_error(error, VFFI_TOO_LARGE, "all %d static trampolines for interpreted stubs and closures are in use",
                    VFFI_MAX_TRAMPOLINES);
  return closure;
}

struct vffi_closure *vf_allocate_closure(bool needs_static, struct vffi_error *error) {
  enum install_status status = needs_static ? INSTALL_FORBIDDEN : INSTALL_OK;
  for (; status == INSTALL_OK; status = add_closure_block(error)) {
    struct vffi_closure *closure = allocate_generated_closure();
    if (closure)
      return closure;
  }
  return status == INSTALL_FORBIDDEN ? allocate_static_closure(error) : nullptr;
}

/* Counts one closure of `block` as freed. Returns `block` if it is now unused and the caller must free it, or null. */
static struct closure_block *decrement_block_use_count(struct closure_block *block, bool was_full) {
  if (was_full)
    LIST_INSERT_HEAD(&available_blocks, block, link);
  if (--block->allocated_count)
    return nullptr;
  if (!empty_block) {
    empty_block = block;
    return nullptr;
  }
  LIST_REMOVE(block, link);
  return block;
}

void vf_deallocate_closure(struct vffi_closure *closure) {
  if (!closure)
    return;
  struct closure_block *block = closure->block;
  struct vffi_closure **list = block ? &block->free_list : &free_static_closures;
  vf_lock_runtime();
  *closure = (struct vffi_closure){.next_free = *list, .trampoline = closure->trampoline, .block = block};
  *list = closure;
  struct closure_block *unused = block ? decrement_block_use_count(block, !closure->next_free) : nullptr;
  vf_unlock_runtime();
  if (unused)
    vf_release_code(unused->chunk);
  free(unused);
}
