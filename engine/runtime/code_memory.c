#include "engine/runtime/code_memory.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "engine/base/error.h"
#include "engine/runtime/code_pages.h"
#include "engine/runtime/lock.h"
#include "engine/runtime/unwind.h"

constexpr size_t CHUNK_BYTES = 65536;
constexpr size_t STUB_ALIGN = 64;

/* One mapping of executable memory. It is append-only, because QEMU keeps executing its stale translation of
 * overwritten code. It is unmapped when it is not `current_chunk` and its `reference_count` is 0. */
struct code_chunk {
  struct code_pages pages;
  size_t used_size, reference_count;
  unsigned long fork_count; /* vf_get_fork_count() when the chunk was mapped */
  struct unwind_data unwind;
};

static struct code_chunk *current_chunk;
static bool is_forbidden;

static void unmap_chunk_if_unused(struct code_chunk *chunk) {
  if (chunk->reference_count || chunk == current_chunk)
    return;
  vf_deregister_unwind_data(&chunk->unwind);
  munmap(chunk->pages.executable, chunk->pages.size);
  free(chunk);
}

static enum install_status allocate_code_chunk(size_t code_size, struct vffi_error *error) {
  struct code_chunk *previous = current_chunk;
  current_chunk = nullptr;
  if (previous) {
    vf_seal_code_pages(&previous->pages);
    unmap_chunk_if_unused(previous);
  }
  if (is_forbidden)
    return INSTALL_FORBIDDEN;
  struct code_chunk *chunk = calloc(1, sizeof *chunk);
  size_t size = round_up(get_max_size(STUB_ALIGN + code_size, CHUNK_BYTES), (size_t)sysconf(_SC_PAGESIZE));
  int error_number = chunk ? vf_map_code_pages(&chunk->pages, size) : ENOMEM;
  if (!error_number && !vf_register_unwind_data(&chunk->unwind, chunk->pages.executable, size)) {
    vf_seal_code_pages(&chunk->pages);
    munmap(chunk->pages.executable, size);
    error_number = ENOMEM;
  }
  if (error_number) {
    free(chunk);
    is_forbidden = error_number == EACCES || error_number == EPERM || error_number == ENOSYS;
    if (is_forbidden)
      return INSTALL_FORBIDDEN;
    vf_report_error(error, VFFI_NO_MEMORY, "cannot map %zu bytes of executable memory: %s", size,
                    strerror(error_number));
    return INSTALL_FAILED;
  }
  chunk->used_size = STUB_ALIGN;
  chunk->fork_count = vf_get_fork_count();
  current_chunk = chunk;
  return INSTALL_OK;
}

/* Whether `current_chunk` can take `size` more bytes. After a fork its pages are shared, so no process may append. */
static bool has_chunk_capacity(size_t size) {
  return current_chunk && current_chunk->fork_count == vf_get_fork_count() &&
         current_chunk->used_size + size <= current_chunk->pages.size;
}

enum install_status vf_install_code(const struct code *code, struct installed_code *installed,
                                    struct vffi_error *error) {
  size_t size = round_up(code->size, STUB_ALIGN);
  vf_lock_runtime();
  enum install_status status = has_chunk_capacity(size) ? INSTALL_OK : allocate_code_chunk(size, error);
  if (status == INSTALL_OK) {
    vf_write_code(&current_chunk->pages, current_chunk->used_size, code->bytes, code->size);
    *installed = (struct installed_code){current_chunk->pages.executable + current_chunk->used_size, current_chunk};
    current_chunk->used_size += size;
    current_chunk->reference_count++;
  }
  vf_unlock_runtime();
  return status;
}

enum install_status vf_generate_code(code_generator *generate, void *context, struct installed_code *installed,
                                     struct vffi_error *error) {
  uint8_t stack_buffer[2048];
  struct code code = {.bytes = stack_buffer, .capacity = sizeof stack_buffer};
  generate(&code, context);
  if (code.size <= code.capacity)
    return vf_install_code(&code, installed, error);
  code = (struct code){.bytes = malloc(code.size), .capacity = code.size};
  if (!code.bytes) {
    vf_report_out_of_memory(error);
    return INSTALL_FAILED;
  }
  generate(&code, context);
  enum install_status status = vf_install_code(&code, installed, error);
  free(code.bytes);
  return status;
}

void vf_release_code(struct code_chunk *chunk) {
  if (!chunk)
    return;
  vf_lock_runtime();
  chunk->reference_count--;
  unmap_chunk_if_unused(chunk);
  vf_unlock_runtime();
}
