/* Run-time tests of the OS and CPU requirements for generated code. */
#include <pthread.h>
#include <signal.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/personality.h>
#include <unistd.h>

#include "engine/base/hash.h"
#include "engine/base/text.h"
#include "engine/tests/fixtures.h"
#include "engine/tests/hooks.h"

static size_t get_page_size(void) {
  return (size_t)sysconf(_SC_PAGESIZE);
}

static void *map_memory(void *address, size_t size) {
  void *mapped = mmap(address, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  assert_true(mapped != MAP_FAILED);
  return mapped;
}

#ifdef __x86_64__
static const uint8_t subtract_code[] = {0x48, 0x89, 0xf8, 0x48, 0x29, 0xf0, 0xc3};
static const uint8_t store_user_code[] = {0x48, 0x89, 0x17, 0xc3};
static const uint8_t landing_pad[] = {0xf3, 0x0f, 0x1e, 0xfa};
#else
static const uint32_t subtract_code[] = {0xcb010000, 0xd65f03c0};
static const uint32_t store_user_code[] = {0xf9000002, 0xd65f03c0};
static const uint32_t landing_pad[] = {0xd503245f};
#endif

static size_t get_address_distance(const void *a, const void *b) {
  return (size_t)labs((const char *)a - (const char *)b);
}

/* Prints the stub addresses for address_randomization_test.c. */
TEST(callees_and_handlers_may_be_at_any_distance) {
  assert_false((personality(0xffffffff) & ADDR_NO_RANDOMIZE));
  size_t max_distance = 0;
  for (enum call_mode mode = 0; mode < CALL_MODE_COUNT; mode++) {
    struct vffi_plan *plan = create_test_plan(LONGS_SIGNATURE, mode);
    for (uintptr_t hint = 1 << 28; hint < (uintptr_t)1 << 47; hint <<= 6) {
      char *code = map_memory((void *)(hint << mode), get_page_size());
      memcpy(code, subtract_code, sizeof subtract_code);
      memcpy(code + 64, store_user_code, sizeof store_user_code);
      assert_int_equal(mprotect(code, get_page_size(), PROT_READ | PROT_EXEC), 0);
      __builtin___clear_cache(code, code + 128);
      struct vffi_closure *closure = vffi_closure_new(plan, (vffi_handler)(code + 64), (void *)77, nullptr);
      assert_int_equal(call_function_via_stub(plan, (vffi_fn)code, 9, 4), 5);
      assert_int_equal(call_closure(closure, 0, 0), 77);
      size_t distance = get_address_distance(code, (const void *)vffi_plan_stub(plan, nullptr));
      max_distance = distance > max_distance ? distance : max_distance;
    }
    printf("%p\n", (void *)vffi_plan_stub(plan, nullptr));
  }
  assert_true(max_distance > (size_t)1 << 36);
}

constexpr long ARGUMENT_COUNT = 1000;

static void add_first_bytes(void *result, void *const *args, void *) {
  *(long *)result = 0;
  for (size_t i = 0; i < ARGUMENT_COUNT; i++)
    *(long *)result += *(const uint8_t *)args[i];
}

/* hooks.c checks that every mapping is a multiple of the page size. The stub for ARGUMENT_COUNT arguments exceeds
 * CHUNK_BYTES (code_memory.c), so it gets a dedicated mapping. */
TEST(a_stub_larger_than_a_chunk_is_mapped_in_whole_pages) {
  const char *expected = getenv("EXPECTED_PAGE_SIZE");
  assert_true(!expected || strtoul(expected, nullptr, 10) == get_page_size());
  struct text_stream text;
  FILE *out = vf_open_text_stream(&text);
  fputs("struct s { char c[255]; }; long f(struct s", out);
  for (size_t i = 1; i < ARGUMENT_COUNT; i++)
    fputs(", struct s", out);
  fputs(");", out);
  char *declarations = vf_close_text_stream(&text);
  struct vffi_plan *plan = create_test_plan(declarations, GENERATED);
  static uint8_t bytes[255] = {3};
  void *args[ARGUMENT_COUNT];
  for (size_t i = 0; i < ARGUMENT_COUNT; i++)
    args[i] = bytes;
  long sum = 0;
  vffi_plan_stub(plan, nullptr)(vffi_closure_fn(vffi_closure_new(plan, add_first_bytes, nullptr, nullptr)), &sum, args);
  assert_int_equal(sum, 3L * ARGUMENT_COUNT);
  assert_true(hooks.mapped_bytes > 3L * 65536);
  free(declarations);
}

#ifdef __aarch64__ /* the instruction cache is coherent on x86-64 */
TEST(written_code_is_flushed_from_the_instruction_cache) {
  for (size_t i = 0; i < 3000; i++) {
    struct vffi_plan *plan = create_test_plan(LONGS_SIGNATURE, GENERATED);
    assert_true(was_code_flushed((const void *)vffi_plan_stub(plan, nullptr)));
    const void *trampoline =
        (const void *)vffi_closure_fn(vffi_closure_new(plan, add_arguments_and_user_data, nullptr, nullptr));
    assert_true(i % 500 || was_code_flushed(trampoline));
  }
}
#endif

static long return_first_argument(long a, long) {
  return a;
}

/* If QEMU executed its stale translation of a freed stub, the new stub would store a result of the wrong width. */
TEST(new_code_is_executed_at_a_reused_address) {
  static const char *const texts[] = {"long f(long, long);", "int f(long, long);", "char f(long, long);"};
  static const long expected[] = {-1, 0xffffffff, 0xff};
  hooks.reuses_addresses = true;
  const void *first_stub = nullptr;
  size_t reuse_count = 0;
  for (size_t i = 0; i < 4000; i++) {
    size_t kind = combine_hash(i, 0) % 3;
    struct vffi_plan *plan = create_test_plan(texts[kind], GENERATED);
    assert_int_equal(call_function_via_stub(plan, (vffi_fn)return_first_argument, -1, 0), expected[kind]);
    reuse_count += (const void *)vffi_plan_stub(plan, nullptr) == first_stub;
    first_stub = i ? first_stub : (const void *)vffi_plan_stub(plan, nullptr);
    vffi_plan_free(plan);
  }
  assert_true(reuse_count >= 2);
}

TEST(stubs_and_closures_start_with_a_landing_pad) {
  for (enum call_mode mode = 0; mode < CALL_MODE_COUNT; mode++) {
    struct vffi_plan *plan = create_test_plan(LONGS_SIGNATURE, mode);
    struct vffi_closure *closure = vffi_closure_new(plan, add_arguments_and_user_data, nullptr, nullptr);
    const void *entries[] = {(const void *)vffi_plan_stub(plan, nullptr), (const void *)vffi_closure_fn(closure),
                             *(const void **)closure /* the trampoline's target */};
    for (size_t i = 0; i < 3; i++)
      assert_memory_equal(entries[i], landing_pad, sizeof landing_pad);
  }
}

#ifdef __aarch64__
static void call_past_landing_pad(void) {
  long a = 1;
  const char *stub = (const char *)vffi_plan_stub(create_test_plan(LONGS_SIGNATURE, GENERATED), nullptr);
  ((vffi_stub)(stub + 4))((vffi_fn)subtract_longs, &a, (void *[]){&a, &a});
}

TEST(generated_code_is_guarded_by_bti) {
  if (!(getauxval(AT_HWCAP2) & HWCAP2_BTI))
    skip();
  assert_int_equal(run_function_in_child(call_past_landing_pad), -SIGILL);
}
#endif

constexpr long STACK_BYTES = 256L * 1024;
constexpr long CANARY_BYTES = 2L * 1024 * 1024;

static struct {
  uint8_t *canary; /* followed by a guard page and then the stack */
  vffi_stub stub;
  vffi_fn callee;
} stack_clash;

static void exit_with_canary_status(int) {
  for (size_t i = 0; i < CANARY_BYTES; i++)
    if (stack_clash.canary[i])
      _exit(3);
  _exit(0);
}

static void *overflow_stack(void *bytes) {
  static uint8_t signal_stack[1 << 17];
  sigaltstack(&(stack_t){.ss_sp = signal_stack, .ss_size = sizeof signal_stack}, nullptr);
  sigaction(SIGSEGV, &(struct sigaction){.sa_handler = exit_with_canary_status, .sa_flags = SA_ONSTACK}, nullptr);
  stack_clash.stub(stack_clash.callee, bytes, (void *[]){bytes});
  _exit(4);
}

static void run_thread_with_small_stack(void) {
  stack_clash.canary = map_memory(nullptr, CANARY_BYTES + get_page_size() + STACK_BYTES);
  assert_int_equal(mprotect(stack_clash.canary + CANARY_BYTES, get_page_size(), PROT_NONE), 0);
  pthread_attr_t attributes;
  pthread_t thread;
  pthread_attr_init(&attributes);
  assert_int_equal(pthread_attr_setstack(&attributes, stack_clash.canary + CANARY_BYTES + get_page_size(), STACK_BYTES),
                   0);
  assert_int_equal(
      pthread_create(&thread, &attributes, overflow_stack, memset(map_memory(nullptr, CANARY_BYTES), 1, CANARY_BYTES)),
      0);
  pthread_join(thread, nullptr);
}

static void ignore_call(void *, void *const *, void *) {}

/* A frame that skipped the guard page would overwrite `stack_clash.canary`, which is below the guard page. */
TEST(a_frame_larger_than_the_stack_faults_on_the_guard_page) {
  for (enum call_mode mode = 0; mode < CALL_MODE_COUNT; mode++) {
    stack_clash.stub =
        vffi_plan_stub(create_test_plan("struct s { char c[1000000]; }; void f(struct s);", mode), nullptr);
    stack_clash.callee = (vffi_fn)subtract_longs;
    assert_int_equal(run_function_in_child(run_thread_with_small_stack), 0);
    /* Only the closure has a large frame: it copies the result, since the caller's buffer may be misaligned. */
    static const char aligned[] = "struct __attribute__((aligned(64))) s { char c[1000000]; }; struct s f(void);";
    stack_clash.stub = vffi_plan_stub(create_test_plan(aligned, GENERATED), nullptr);
    stack_clash.callee =
        vffi_closure_fn(vffi_closure_new(create_test_plan(aligned, mode), ignore_call, nullptr, nullptr));
    assert_int_equal(run_function_in_child(run_thread_with_small_stack), 0);
  }
}
