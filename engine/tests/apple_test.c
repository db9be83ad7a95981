/* A test double that enforces Apple's rules for generated code:
 * - executable memory requires MAP_JIT, a private anonymous mapping and the JIT entitlement;
 * - a thread writes to MAP_JIT memory only while pthread_jit_write_protect_np has disabled protection;
 * - the thread executes no generated code while protection is disabled;
 * - every written byte is invalidated in the instruction cache before any code is executed. */
#include <errno.h>
#include <libkern/OSCacheControl.h>
#include <pthread.h>
#include <signal.h>
#include <sys/mman.h>

#include "engine/tests/fixtures.h"

void *call_real_mmap(void *address, size_t size, int protection, int flags, int file,
                     off_t offset) __asm__("__real_mmap");
void *wrap_mmap(void *address, size_t size, int protection, int flags, int file, off_t offset) __asm__("__wrap_mmap");
int call_real_munmap(void *address, size_t size) __asm__("__real_munmap");
int wrap_munmap(void *address, size_t size) __asm__("__wrap_munmap");

/* The live MAP_JIT mappings, guarded by vf_lock_runtime. */
static struct region {
  uint8_t *bytes;
  uint8_t *cached; /* the simulated instruction cache contents */
  size_t size;
} regions[256];
static bool lacks_entitlement;
static thread_local bool may_write;

static struct region *find_region(const void *address) {
  for (struct region *region = regions; region < regions + 256; region++)
    if (address ? (size_t)((const uint8_t *)address - region->bytes) < region->size : !region->bytes)
      return region;
  fail_test("address %p is not in a MAP_JIT region", address);
}

static void assert_code_is_executable(void) {
  assert_false(may_write);
  for (const struct region *region = regions; region < regions + 256; region++)
    assert_true(!region->bytes || memcmp(region->bytes, region->cached, region->size) == 0);
}

void *wrap_mmap(void *address, size_t size, int protection, int flags, int file, off_t offset) {
  assert_false(address);
  assert_int_equal(protection, (PROT_READ | PROT_WRITE | PROT_EXEC));
  assert_int_equal(flags, (MAP_PRIVATE | MAP_ANON | MAP_JIT));
  if (lacks_entitlement) {
    errno = EINVAL;
    return MAP_FAILED;
  }
  struct region *region = find_region(nullptr);
  *region = (struct region){call_real_mmap(nullptr, size, PROT_READ | PROT_EXEC, flags & ~MAP_JIT, file, offset),
                            calloc(size, 1), size};
  return region->bytes;
}

int wrap_munmap(void *address, size_t size) {
  struct region *region = find_region(address);
  free(region->cached);
  *region = (struct region){};
  return call_real_munmap(address, size);
}

/* Other threads must keep executing, so the test double maps the pages writable and executable during a write. */
void pthread_jit_write_protect_np(int enabled) {
  if (!enabled)
    assert_code_is_executable();
  may_write = !enabled;
  int protection = PROT_READ | PROT_EXEC | (enabled ? 0 : PROT_WRITE);
  for (const struct region *region = regions; region < regions + 256; region++)
    if (region->bytes) /* NOLINTNEXTLINE(clang-analyzer-security.MmapWriteExec) */
      assert_int_equal(mprotect(region->bytes, region->size, protection), 0);
}

void sys_icache_invalidate(void *start, size_t size) {
  struct region *region = find_region(start);
  memcpy(region->cached + ((uint8_t *)start - region->bytes), start, size);
  __builtin___clear_cache((char *)start, (char *)start + size);
}

TEST(code_is_written_according_to_map_jit_rules) {
  for (long i = 0; i < 1500; i++) {
    struct vffi_plan *plan = create_test_plan(LONGS_SIGNATURE, GENERATED);
    assert_true(find_region((const void *)vffi_plan_stub(plan, nullptr)));
    assert_code_is_executable();
    struct vffi_closure *closure = vffi_closure_new(plan, add_arguments_and_user_data, (void *)i, nullptr);
    assert_true(find_region((const void *)vffi_closure_fn(closure)));
    assert_code_is_executable();
    assert_int_equal(call_function_via_stub(plan, vffi_closure_fn(closure), 1, 2), i + 3);
    vffi_plan_free(plan);
    if (i % 2)
      vffi_closure_free(closure);
  }
}

TEST(the_interpreter_is_used_without_the_jit_entitlement) {
  lacks_entitlement = true;
  exercise_runtime(GENERATED, 1);
  assert_false(regions[0].bytes);
}

static uint8_t *create_stub_code(void) {
  return (uint8_t *)vffi_plan_stub(create_test_plan(LONGS_SIGNATURE, GENERATED), nullptr);
}

static void write_to_protected_code(void) {
  *(volatile uint8_t *)create_stub_code() = 0;
}

static void leave_protection_disabled(void) {
  pthread_jit_write_protect_np(0);
  assert_code_is_executable();
}

static void skip_cache_invalidation(void) {
  uint8_t *code = create_stub_code();
  pthread_jit_write_protect_np(0);
  *code = 0;
  pthread_jit_write_protect_np(1);
  assert_code_is_executable();
}

TEST(the_test_double_detects_each_map_jit_rule_violation) {
  assert_int_equal(run_function_in_child(write_to_protected_code), -SIGSEGV);
  assert_int_equal(run_function_in_child(leave_protection_disabled), 1);
  assert_int_equal(run_function_in_child(skip_cache_invalidation), 1);
}
