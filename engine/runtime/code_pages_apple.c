/* MAP_JIT pages, which are either writable or executable for each thread. Under the hardened runtime they require the
 * entitlement com.apple.security.cs.allow-jit. */
#include <errno.h>
#include <libkern/OSCacheControl.h>
#include <pthread.h>
#include <string.h>
#include <sys/mman.h>

#include "engine/runtime/code_pages.h"

int vf_map_code_pages(struct code_pages *pages, size_t size) {
  int access = PROT_READ | PROT_WRITE | PROT_EXEC;
  /* NOLINTNEXTLINE(clang-analyzer-security.MmapWriteExec): a thread has write or execute access, never both */
  void *address = mmap(nullptr, size, access, MAP_PRIVATE | MAP_ANON | MAP_JIT, -1, 0);
  *pages = (struct code_pages){.executable = address, .size = size};
  if (address != MAP_FAILED)
    return 0;
  return errno == EINVAL ? EPERM : errno; /* the kernel returns EINVAL if the entitlement is missing */
}

void vf_write_code(const struct code_pages *pages, size_t offset, const void *bytes, size_t size) {
  pthread_jit_write_protect_np(0);
  memcpy(pages->executable + offset, bytes, size);
  pthread_jit_write_protect_np(1);
  sys_icache_invalidate(pages->executable + offset, size);
}

void vf_seal_code_pages(struct code_pages *) {}
