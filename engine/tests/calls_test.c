/* Calls and closures through the public API, on the host. */
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

#include "engine/tests/fixtures.h"

typedef float v4f __attribute__((vector_size(16)));

TEST(a_stub_can_call_a_variadic_libc_function) {
  struct vffi_plan *plan =
      create_test_plan("int f(char *, size_t, const char *, ..., double, int, long double);", GENERATED);
  char text[32] = "";
  int length = 0;
  vffi_plan_stub(plan, nullptr)((vffi_fn)snprintf, &length,
                                (void *[]){(void *)&(char *){text}, &(size_t){sizeof text},
                                           (void *)&(const char *){"%g %d %Lg"}, &(double){1.5}, &(int){-2},
                                           &(long double){0.25}});
  assert_string_equal(text, "1.5 -2 0.25");
  assert_int_equal(length, 11);
  vffi_plan_free(plan);
}

static void scale_vector(void *result, void *const *args, void *user) {
  *(v4f *)result = *(v4f *)args[0] * *(float *)user;
}

TEST(a_closure_outlives_its_plan) {
  struct vffi_plan *plan =
      create_test_plan("typedef float v4f __attribute__((vector_size(16))); v4f f(v4f);", GENERATED);
  struct vffi_closure *closure = vffi_closure_new(plan, scale_vector, &(float){2}, nullptr);
  vffi_plan_free(plan);
  v4f result = ((v4f (*)(v4f))vffi_closure_fn(closure))((v4f){1, 2, 3, 4});
  assert_memory_equal(&result, &((v4f){2, 4, 6, 8}), sizeof result);
  vffi_closure_free(closure);
}

static void return_last_argument(void *result, void *const *args, void *user) {
  memcpy(result, args[1], *(size_t *)user);
}

TEST(no_byte_past_an_argument_or_the_result_is_accessed) {
  size_t page_size = (size_t)sysconf(_SC_PAGESIZE);
  size_t capacity = 4 * page_size;
  uint8_t *memory =
      mmap(nullptr, 2 * (capacity + page_size), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  require(memory != MAP_FAILED, "cannot map %zu bytes", 2 * (capacity + page_size));
  uint8_t *ends[] = {memory + capacity, memory + (2 * capacity) + page_size};
  for (size_t i = 0; i < capacity; i++)
    memory[i] = (uint8_t)(i % 251);
  assert_int_equal(mprotect(ends[0], page_size, PROT_NONE) | mprotect(ends[1], page_size, PROT_NONE), 0);
  for (size_t size = 1; size < capacity; size += size < 300 ? 1 : 997) {
    char text[96];
    snprintf(text, sizeof text, "struct s { char c[%zu]; }; struct s f(struct s, struct s);", size);
    struct vffi_plan *plan = create_test_plan(text, GENERATED);
    struct vffi_closure *closure = vffi_closure_new(plan, return_last_argument, &size, nullptr);
    vffi_plan_stub(plan, nullptr)(vffi_closure_fn(closure), ends[1] - size, (void *[]){memory, ends[0] - size});
    assert_memory_equal(ends[1] - size, ends[0] - size, size);
    vffi_closure_free(closure);
    vffi_plan_free(plan);
  }
  munmap(memory, 2 * (capacity + page_size));
}

TEST(a_plan_for_another_architecture_has_no_stub) {
  struct vffi_types *types = vffi_types_new();
  enum vffi_abi other = vffi_host_abi() == VFFI_X86_64_SYSV ? VFFI_AARCH64_AAPCS64 : VFFI_X86_64_SYSV;
  struct vffi_plan *plan = vffi_plan_new(vffi_function(types, vffi_scalar(VFFI_INT), nullptr, 0),
                                         (struct vffi_target){.abi = other}, nullptr);
  struct vffi_error error;
  assert_null(vffi_plan_stub(plan, &error));
  assert_int_equal(error.status, VFFI_UNSUPPORTED);
  assert_false(vffi_call(plan, nullptr, nullptr, nullptr));
  vffi_plan_free(plan);
  vffi_types_free(types);
}
