/* Maps one memfd twice, writable and executable: mprotect is slow, and would fault threads that execute the pages. */
#include <errno.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <unistd.h>

#include "engine/runtime/code_pages.h"

static int get_executable_protection(void) {
#ifdef __aarch64__
  if (getauxval(AT_HWCAP2) & HWCAP2_BTI)
    return PROT_READ | PROT_EXEC | PROT_BTI;
#endif
  return PROT_READ | PROT_EXEC;
}

int vf_map_code_pages(struct code_pages *pages, size_t size) {
  *pages = (struct code_pages){MAP_FAILED, MAP_FAILED, size};
  int descriptor = memfd_create("vffi", MFD_CLOEXEC);
  if (descriptor >= 0 && ftruncate(descriptor, (off_t)size) == 0)
    pages->writable = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_POPULATE, descriptor, 0);
  if (pages->writable != MAP_FAILED)
    pages->executable = mmap(nullptr, size, get_executable_protection(), MAP_SHARED | MAP_POPULATE, descriptor, 0);
  int error_number = pages->executable == MAP_FAILED ? errno : 0;
  if (error_number && pages->writable != MAP_FAILED)
    vf_seal_code_pages(pages);
  if (descriptor >= 0)
    close(descriptor);
  return error_number;
}

void vf_write_code(const struct code_pages *pages, size_t offset, const void *bytes, size_t size) {
  memcpy(pages->writable + offset, bytes, size);
  __builtin___clear_cache((char *)pages->executable + offset, (char *)pages->executable + offset + size);
}

void vf_seal_code_pages(struct code_pages *pages) {
  munmap(pages->writable, pages->size);
  pages->writable = nullptr;
}
