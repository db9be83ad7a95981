#include "engine/tests/hooks.h"

#include <errno.h>
#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

#include "engine/tests/fixtures.h"

struct hooks hooks;

#define DEFINE_WRAPPER(name, result, ...)                                                                              \
  result call_real_##name(__VA_ARGS__) __asm__("__real_" #name);                                                       \
  result wrap_##name(__VA_ARGS__) __asm__("__wrap_" #name);                                                            \
  result wrap_##name(__VA_ARGS__)

void *call_libc_realloc(void *old, size_t size) __asm__("__libc_realloc");
void *call_libc_calloc(size_t count, size_t size) __asm__("__libc_calloc");
void call_libc_free(void *old) __asm__("__libc_free");

static thread_local size_t last_freed_size;
static thread_local long thread_allocated_size;
static thread_local bool is_registering;

static bool should_fail_allocation(void) {
  if (is_registering)
    return false;
  if (++hooks.request_count != hooks.failing_request)
    return false;
  errno = ENOMEM;
  return true;
}

static void *record_allocation(void *block) {
  thread_allocated_size += (long)malloc_usable_size(block);
  hooks.heap_bytes += (long)malloc_usable_size(block);
  return block;
}

/* malloc, calloc, realloc and free are interposed, so they also replace the allocator inside libc. */
void *malloc(size_t size) {
  return should_fail_allocation() ? nullptr : record_allocation(call_libc_realloc(nullptr, size));
}

void *calloc(size_t nmemb, size_t size) {
  return should_fail_allocation() ? nullptr : record_allocation(call_libc_calloc(nmemb, size));
}

void *realloc(void *ptr, size_t size) {
  if (should_fail_allocation())
    return nullptr;
  hooks.heap_bytes -= (long)malloc_usable_size(ptr);
  return record_allocation(call_libc_realloc(ptr, size));
}

void free(void *ptr) {
  last_freed_size = malloc_usable_size(ptr);
  hooks.heap_bytes -= (long)malloc_usable_size(ptr);
  call_libc_free(ptr);
}

/* libgcc cannot handle a failed allocation, so none fails during __register_frame_info. Its allocations must not exceed
 * `last_freed_size`, the size of the block that reserve_unwinder_memory (unwind.c) has just freed. */
DEFINE_WRAPPER(__register_frame_info, void, const void *description, void *state) {
  long reserved_size = (long)last_freed_size;
  long size_before = thread_allocated_size;
  is_registering = true;
  call_real___register_frame_info(description, state);
  is_registering = false;
  assert_true(reserved_size >= 4096);
  assert_true(thread_allocated_size - size_before <= reserved_size);
}

static void check_mapping(size_t size, int protection) {
  assert_false((protection & PROT_WRITE && protection & PROT_EXEC));
  assert_int_equal(size % (size_t)sysconf(_SC_PAGESIZE), 0);
}

DEFINE_WRAPPER(mmap, void *, void *address, size_t size, int protection, int flags, int file, off_t offset) {
  check_mapping(size, protection);
  if (should_fail_allocation())
    return MAP_FAILED;
  if (protection & PROT_EXEC && hooks.executable_errno) {
    errno = hooks.executable_errno;
    return MAP_FAILED;
  }
  static void *first_executable;
  bool reuses_address = hooks.reuses_addresses && protection & PROT_EXEC;
  void *mapped = call_real_mmap(reuses_address ? first_executable : address, size, protection, flags, file, offset);
  if (reuses_address && !first_executable)
    first_executable = mapped;
  hooks.mapped_bytes += mapped == MAP_FAILED ? 0 : (long)size;
  return mapped;
}

DEFINE_WRAPPER(munmap, int, void *address, size_t size) {
  hooks.mapped_bytes -= (long)size;
  return call_real_munmap(address, size);
}

DEFINE_WRAPPER(mprotect, int, void *address, size_t size, int protection) {
  check_mapping(size, protection);
  return call_real_mprotect(address, size, protection);
}

DEFINE_WRAPPER(memfd_create, int, const char *name, unsigned flags) {
  return should_fail_allocation() ? -1 : call_real_memfd_create(name, flags);
}

constexpr long FLUSH_HISTORY_SIZE = 16;
static struct {
  const char *begin, *end;
} flushes[FLUSH_HISTORY_SIZE];
static atomic_size_t flush_count;

DEFINE_WRAPPER(__clear_cache, void, char *begin, char *end) {
  size_t i = flush_count++ % FLUSH_HISTORY_SIZE;
  flushes[i].begin = begin;
  flushes[i].end = end;
  call_real___clear_cache(begin, end);
}

bool was_code_flushed(const void *code) {
  for (size_t i = 0; i < FLUSH_HISTORY_SIZE; i++)
    if ((const char *)code >= flushes[i].begin && (const char *)code < flushes[i].end)
      return true;
  return false;
}
