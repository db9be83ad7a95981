/* Allocation failures, denied executable memory, and memory growth under repeated use. */
#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "engine/tests/fixtures.h"
#include "engine/tests/hooks.h"

static void exhaust_static_trampolines(void) {
  static struct vffi_closure *closures[VFFI_MAX_TRAMPOLINES];
  struct vffi_plan *plan = create_test_plan(LONGS_SIGNATURE, GENERATED);
  for (long i = 0; i < VFFI_MAX_TRAMPOLINES; i++)
    closures[i] = vffi_closure_new(plan, add_arguments_and_user_data, (void *)i, nullptr);
  for (long i = 0; i < VFFI_MAX_TRAMPOLINES; i++)
    assert_int_equal(call_closure(closures[i], 1, 2), 3 + i);
  struct vffi_error error;
  assert_null(vffi_closure_new(plan, add_arguments_and_user_data, nullptr, &error));
  assert_int_equal(error.status, VFFI_TOO_LARGE);
  assert_false(vffi_plan_stub(plan, &error));
  assert_int_equal(error.status, VFFI_TOO_LARGE);
  long values[] = {0, 9, 4};
  assert_true(vffi_call(plan, (vffi_fn)subtract_longs, values, (void *[]){&values[1], &values[2]}));
  assert_int_equal(values[0], 5);
  vffi_closure_free(closures[7]);
  assert_int_equal(call_function_via_stub(plan, (vffi_fn)subtract_longs, 9, 2), 7);
}

TEST(the_interpreter_is_used_if_executable_memory_is_denied) {
  hooks.executable_errno = EACCES;
  for (long i = 0; i < 3L * VFFI_MAX_TRAMPOLINES; i++)
    exercise_runtime(GENERATED, i);
  exhaust_static_trampolines();
  assert_int_equal(hooks.mapped_bytes, 0);
}

TEST(existing_code_works_after_executable_memory_is_denied) {
  struct vffi_plan *before = create_test_plan(LONGS_SIGNATURE, GENERATED);
  assert_int_equal(call_function_via_stub(before, (vffi_fn)subtract_longs, 3, 1), 2);
  hooks.executable_errno = EPERM;
  for (long i = 0; i < 3000; i++)
    exercise_runtime(GENERATED, i);
  assert_int_equal(
      call_function_via_stub(
          before, vffi_closure_fn(vffi_closure_new(before, add_arguments_and_user_data, nullptr, nullptr)), 3, 1),
      4);
}

TEST(the_interpreter_is_used_under_a_seccomp_filter) {
  struct sock_filter filter[] = {BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
                                 BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_mmap, 1, 0),
                                 BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_mprotect, 0, 3),
                                 BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, args[2])),
                                 BPF_JUMP(BPF_JMP | BPF_JSET | BPF_K, PROT_EXEC, 0, 1),
                                 BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EPERM),
                                 BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)};
  if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0 ||
      prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &(struct sock_fprog){COUNT_OF(filter), filter}) != 0)
    skip();
  exhaust_static_trampolines();
}

static const char complex_declarations[] =
    "typedef float v __attribute__((vector_size(4))); enum e { A, B }; typedef int t "
    "__attribute__((aligned(8)));"
    "struct s { char c[3000]; t a : 3; enum e e; __m128 m; int8x8x2_t n; _Complex float z; "
    "_BitInt(9) b; char k[250]; };"
    "struct k { char c[255]; }; typedef struct k k;"
    "long big(k, k, k, k, k, k, k, k, k, k, k, k, k, k, k, k, k, k, k, k, struct s);"
    "void contested(v); long f(long, long);";

/* Returns whether every API call succeeded. Asserts that a failed call reports VFFI_NO_MEMORY. */
static bool exercise_api(struct vffi_types *types, struct vffi_plan *plans[2], struct vffi_closure **closure) {
  const struct vffi_declaration *big = vffi_parse(types, complex_declarations, strlen(complex_declarations));
  struct vffi_error error = *vffi_types_error(types);
  struct vffi_target host = {.abi = vffi_host_abi()};
  bool succeeded = big && !vffi_plan_new(big->next->signature, host, &error) && error.status == VFFI_CONTESTED;
  assert_true(!succeeded || strstr(error.message, "Clang has bytes 0..3"));
  succeeded = succeeded && (plans[0] = vffi_plan_new(big->signature, host, &error)) && vffi_plan_stub(plans[0], &error);
  succeeded = succeeded && (plans[1] = vffi_plan_new(big->next->next->signature, host, &error)) &&
              vffi_plan_stub(plans[1], &error);
  succeeded = succeeded && (*closure = vffi_closure_new(plans[1], add_arguments_and_user_data, nullptr, &error));
  assert_true(succeeded || error.status == VFFI_NO_MEMORY);
  if (!succeeded)
    return false;
  assert_int_equal(call_function_via_stub(plans[1], vffi_closure_fn(*closure), 2, 3), 5);
  char *texts[] = {vffi_print(big->signature), vffi_plan_describe(plans[0])};
  assert_true((!texts[0] || strstr(texts[0], ");\n")));
  assert_true((!texts[1] || strstr(texts[1], "argument 21")));
  succeeded = texts[0] && texts[1];
  free(texts[0]);
  free(texts[1]);
  return succeeded;
}

static bool exercise_api_and_free_objects(void) {
  struct vffi_types *types = vffi_types_new();
  struct vffi_plan *plans[2] = {};
  struct vffi_closure *closure = nullptr;
  bool succeeded = exercise_api(types, plans, &closure);
  vffi_closure_free(closure);
  vffi_plan_free(plans[0]);
  vffi_plan_free(plans[1]);
  vffi_types_free(types);
  return succeeded;
}

static long failing_request;
static long
    *baseline_usage; /* shared memory: heap bytes, mapped bytes and lowest free descriptor of a successful run */

/* Fails allocation number `failing_request`, then compares resource usage with `baseline_usage`. libvffi caches one
 * code_chunk and one closure_block, so usage is measured after a second, successful run. */
static void inject_one_allocation_failure(void) {
  hooks.failing_request = failing_request ? hooks.request_count + failing_request : 0;
  exercise_api_and_free_objects();
  bool was_reached = hooks.request_count >= hooks.failing_request;
  hooks.failing_request = 0;
  assert_true(exercise_api_and_free_objects());
  long usage[] = {hooks.heap_bytes, hooks.mapped_bytes, dup(0)};
  if (!failing_request)
    memcpy(baseline_usage, usage, sizeof usage);
  /* malloc_usable_size varies by 16 bytes, depending on the free chunk that was split. */
  assert_true(labs(usage[0] - baseline_usage[0]) <= 16);
  assert_int_equal(usage[1], baseline_usage[1]);
  assert_int_equal(usage[2], baseline_usage[2]);
  _exit(was_reached ? 0 : 2);
}

TEST(every_allocation_failure_is_reported_without_a_leak) {
  baseline_usage =
      mmap(nullptr, (size_t)sysconf(_SC_PAGESIZE), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  int status = 0;
  while ((status = run_function_in_child(inject_one_allocation_failure)) == 0)
    failing_request++;
  assert_int_equal(status, 2);
  assert_true(failing_request > 20);
}

constexpr long CLOSURE_COUNT = 1000000;
constexpr long MAX_RETAINED_BYTES = 512L * 1024;

TEST(memory_use_is_bounded_after_a_million_closures) {
  static struct vffi_closure *closures[CLOSURE_COUNT];
  struct vffi_plan *plan = create_test_plan(LONGS_SIGNATURE, GENERATED);
  long before = hooks.heap_bytes + hooks.mapped_bytes;
  for (long i = 0; i < CLOSURE_COUNT; i++) {
    struct vffi_closure *closure = vffi_closure_new(plan, add_arguments_and_user_data, (void *)i, nullptr);
    assert_int_equal(call_closure(closure, 1, 1), i + 2);
    vffi_closure_free(closure);
    assert_true(hooks.heap_bytes + hooks.mapped_bytes - before < MAX_RETAINED_BYTES);
  }
  for (long i = 0; i < CLOSURE_COUNT; i++)
    closures[i] = vffi_closure_new(plan, add_arguments_and_user_data, (void *)i, nullptr);
  for (long i = 0; i < CLOSURE_COUNT; i += 997)
    assert_int_equal(call_closure(closures[i], 1, 1), i + 2);
  for (long i = 0; i < CLOSURE_COUNT; i++)
    vffi_closure_free(closures[i * 7 % CLOSURE_COUNT]);
  assert_true(hooks.heap_bytes + hooks.mapped_bytes - before < MAX_RETAINED_BYTES);
}

TEST(freeing_a_plan_releases_its_code) {
  long before = hooks.heap_bytes + hooks.mapped_bytes;
  for (long i = 0; i < 20000; i++)
    exercise_runtime(GENERATED, i);
  assert_true(hooks.heap_bytes + hooks.mapped_bytes - before < MAX_RETAINED_BYTES);
}
