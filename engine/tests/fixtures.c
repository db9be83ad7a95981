#include "engine/tests/fixtures.h"

struct vffi_plan *create_test_plan(const char *text, enum call_mode mode) {
  struct vffi_types *types = vffi_types_new();
  const struct vffi_declaration *function = vffi_parse(types, text, strlen(text));
  assert_true(function);
  struct vffi_plan *plan = vffi_plan_new(function->signature, (struct vffi_target){.abi = vffi_host_abi()}, nullptr);
  assert_true(plan);
  vffi_types_free(types);
  if (mode == INTERPRETED)
    vffi_plan_use_interpreter(plan);
  return plan;
}

long subtract_longs(long a, long b) {
  return a - b;
}

long call_function_via_stub(struct vffi_plan *plan, vffi_fn fn, long a, long b) {
  long result = 0;
  vffi_stub stub = vffi_plan_stub(plan, nullptr);
  assert_true(stub);
  stub(fn, &result, (void *[]){&a, &b});
  return result;
}

void add_arguments_and_user_data(void *result, void *const *args, void *user) {
  *(long *)result = *(long *)args[0] + *(long *)args[1] + (long)user;
}

long call_closure(const struct vffi_closure *closure, long a, long b) {
  assert_true(closure);
  return ((long (*)(long, long))vffi_closure_fn(closure))(a, b);
}

void exercise_runtime(enum call_mode mode, long number) {
  struct vffi_plan *plan = create_test_plan(LONGS_SIGNATURE, mode);
  struct vffi_closure *closure = vffi_closure_new(plan, add_arguments_and_user_data, (void *)number, nullptr);
  assert_int_equal(call_closure(closure, call_function_via_stub(plan, (vffi_fn)subtract_longs, number, 1), 1),
                   2 * number);
  vffi_closure_free(closure);
  vffi_plan_free(plan);
}
