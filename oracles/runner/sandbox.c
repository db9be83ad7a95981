#include "oracles/runner/sandbox.h"

#include <errno.h>
#include <setjmp.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <time.h>

#include "oracles/runner/output.h"

constexpr size_t GUARD_BYTES = 1 << 16; /* the largest page size */
constexpr size_t STACK_BYTES = (size_t)16 * MAX_CALL_BYTES;
constexpr size_t OVERRUN_BYTES = 64; /* a SIGSEGV within this distance of an `objects` region is FAULT_OUT_OF_BOUNDS */
constexpr int POISON = 0xa5;
/* A call that exceeds the CPU timeout or the wall-clock timeout is a FAULT_HANG. A normal call takes microseconds. */
constexpr int TICK_MICROSECONDS = 10000;
constexpr int CPU_TIMEOUT_MICROSECONDS = 250000;
constexpr int WALL_TIMEOUT_TICKS = 300;
/* After SHORT_TIMEOUT_HANG_COUNT consecutive hangs, a party's timeouts are divided by SHORT_TIMEOUT_DIVISOR to bound
 * the batch time, except in calls that may use more than SHORT_TIMEOUT_MAX_DEPTH stack bytes. */
constexpr int SHORT_TIMEOUT_HANG_COUNT = 2;
constexpr int SHORT_TIMEOUT_DIVISOR = 25;
constexpr int SHORT_TIMEOUT_MAX_DEPTH = 1 << 16;

struct sandbox sandbox;
struct registers entry_registers, exit_registers, poison_registers, clobber_values;
struct registers callee_entry_registers, callee_exit_registers, captured_registers, return_registers;
uint32_t machine_isa, vector_stride;
vffi_fn intercepted_callee, intercept_hook, capture_hook;

static struct region {
  uint8_t *begin;
  size_t size;
} stack, pointees, objects[SANDBOX_OBJECT_COUNT];

static sigjmp_buf recovery_point;
static volatile sig_atomic_t is_in_call, tick_count, timeout_divisor;
static volatile uintptr_t fault_address;

static struct region map_guarded_region(size_t size) {
  uint8_t *begin =
      mmap(nullptr, size + (2 * GUARD_BYTES), PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (begin == MAP_FAILED || mprotect(begin + GUARD_BYTES, size, PROT_READ | PROT_WRITE) != 0)
    exit_with_error("cannot map a sandbox region of %zu bytes: %s", size, strerror(errno));
  return (struct region){begin + GUARD_BYTES, size};
}

uint8_t *get_sandbox_object(size_t index, size_t size, size_t align, bool at_upper_guard) {
  struct region *region = &objects[index];
  if (size >= region->size) {
    if (region->begin)
      munmap(region->begin - GUARD_BYTES, region->size + (2 * GUARD_BYTES));
    *region = map_guarded_region(round_up(size + 1, GUARD_BYTES));
  }
  return at_upper_guard ? region->begin + ((region->size - size) & ~(align - 1)) : region->begin;
}

/* Whether the `size` bytes at `address` are within `region`, extended by `margin` bytes on both sides. */
static bool is_in_region(struct region region, uintptr_t address, size_t size, size_t margin) {
  return region.begin && size <= region.size &&
         address - ((uintptr_t)region.begin - margin) <= region.size + (2 * margin) - size;
}

static bool is_in_any_object(uintptr_t address, size_t size, size_t margin) {
  for (size_t i = 0; i < SANDBOX_OBJECT_COUNT; i++)
    if (is_in_region(objects[i], address, size, margin))
      return true;
  return false;
}

bool is_in_sandbox(const void *address, size_t size) {
  return is_in_region(stack, (uintptr_t)address, size, 0) || is_in_region(pointees, (uintptr_t)address, size, 0) ||
         is_in_any_object((uintptr_t)address, size, 0);
}

static void handle_crash(int signal_number, siginfo_t *info, void *) {
  fault_address = signal_number == SIGSEGV ? (uintptr_t)info->si_addr : 0;
  if (is_in_call)
    siglongjmp(recovery_point, signal_number);
  signal(signal_number, SIG_DFL);
  raise(signal_number);
}

static void handle_timer_signal(int signal_number) {
  static clock_t first_tick_time;
  if (!is_in_call)
    return;
  clock_t now = clock();
  if (tick_count++ == 0)
    first_tick_time = now;
  if (now - first_tick_time > CPU_TIMEOUT_MICROSECONDS / timeout_divisor ||
      tick_count > WALL_TIMEOUT_TICKS / timeout_divisor)
    siglongjmp(recovery_point, signal_number);
}

static void install_signal_handlers(void) {
  static uint8_t signal_stack[1 << 18];
  static const int crash_signals[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP, SIGABRT};
  sigaltstack(&(stack_t){.ss_sp = signal_stack, .ss_size = sizeof signal_stack}, nullptr);
  /* With SA_NODEFER there is no signal mask to restore, so sigsetjmp needs no system call. */
  struct sigaction action = {.sa_sigaction = handle_crash,
                             .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER | SA_RESTART};
  for (size_t i = 0; i < COUNT_OF(crash_signals); i++)
    sigaction(crash_signals[i], &action, nullptr);
  action.sa_flags &= ~SA_SIGINFO;
  action.sa_handler = handle_timer_signal;
  sigaction(SIGALRM, &action, nullptr);
  struct timeval tick = {.tv_usec = TICK_MICROSECONDS};
  setitimer(ITIMER_REAL, &(struct itimerval){tick, tick}, nullptr);
  setrlimit(RLIMIT_CORE, &(struct rlimit){});
}

/* Fills `registers` with the byte `poison`, varied so that each register is distinct and not a mapped address. */
static void poison_register_file(struct registers *registers, int poison) {
  memset(registers, poison, sizeof *registers);
  registers->x87_depth = 0;
  for (size_t i = 0; i < GPR_COUNT; i++)
    registers->gprs[i] += i << 32;
  for (size_t i = 0; i < VECTOR_COUNT; i++)
    registers->vectors[(i * vector_stride) + 4] += (uint8_t)i;
}

void init_sandbox(struct vffi_target target) {
  machine_isa = target.isa == VFFI_ISA_BASE ? 0 : target.isa;
  vector_stride = target.sve_bits ? target.sve_bits / 8 : DEFAULT_VECTOR_STRIDE;
  stack = map_guarded_region(STACK_BYTES + SANDBOX_PROBE_BYTES);
  pointees = map_guarded_region(SANDBOX_PROBE_BYTES);
  sandbox = (struct sandbox){.stack_top = stack.begin + STACK_BYTES, .pointees = pointees.begin};
  poison_register_file(&poison_registers, POISON);
  poison_register_file(&clobber_values, POISON + 0x11);
  install_signal_handlers();
}

struct call_status call_in_sandbox(vffi_fn fn, size_t stack_depth) {
  static unsigned hang_counts[NO_PARTY + 1];
  memset(entry_registers.sp - stack_depth, POISON, stack_depth);
  struct pairing running = get_running_parties();
  bool has_hung = get_max_size(hang_counts[running.caller], hang_counts[running.callee]) >= SHORT_TIMEOUT_HANG_COUNT;
  timeout_divisor = has_hung && stack_depth <= SHORT_TIMEOUT_MAX_DEPTH ? SHORT_TIMEOUT_DIVISOR : 1;
  tick_count = 0;
  int signal_number = sigsetjmp(recovery_point, 0);
  if (signal_number == 0) {
    is_in_call = true;
    call_with_registers(fn);
  }
  is_in_call = false;
  bool is_hang = signal_number == SIGALRM;
  hang_counts[running.caller] = is_hang ? hang_counts[running.caller] + 1 : 0;
  hang_counts[running.callee] = is_hang ? hang_counts[running.callee] + (running.callee != running.caller) : 0;
  if (signal_number == 0)
    return (struct call_status){FAULT_NONE, 0};
  if (signal_number == SIGSEGV && is_in_any_object(fault_address, 1, OVERRUN_BYTES))
    return (struct call_status){FAULT_OUT_OF_BOUNDS, signal_number};
  return (struct call_status){is_hang ? FAULT_HANG : FAULT_CRASH, signal_number};
}
