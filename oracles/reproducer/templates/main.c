/* Calls callee.c from caller.c with the bytes in values.c, and prints each mismatch. This file is compiled at -O0 and
 * copies byte by byte, so it leaves no scratch copy that could make a wrong call pass. */
#include <alloca.h>
#include <signal.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { MAX_VALUES = 1025, REGION_SIZE = 2 << 20, ITERATION_COUNT = 5 };

/* Index 0 is the result. Values and masks are hexadecimal strings; a mask has the padding bits cleared. */
extern const unsigned value_count, alignments[];
extern const char *const values[], *const masks[];
extern const char fault_name[]; /* an additional ABI rule to check, such as "callee-saved", or "" */
extern uintptr_t shim_sp __attribute__((weak));
/* shim.s saves `register_size` bytes of one register before and after the function that it wraps. */
extern const unsigned register_size, faulty_value_index, extended_value, shim_wraps_caller;
extern unsigned char register_before[] __attribute__((weak)), register_after[] __attribute__((weak));

/* caller.c declares three parameters. The five long arguments poison the remaining argument registers. */
void caller(void *callee, void *result, void **arguments, long, long, long, long, long);
void *get_callee(void);
void *wrap_in_shim(void *callee) __attribute__((weak));
void clobber_register(void) __attribute__((weak));
void *abifuzz_arrive(void **arguments);
unsigned abifuzz_gap;

static unsigned char *regions[MAX_VALUES], *objects[MAX_VALUES];
static _Alignas(4096) unsigned char result_to_return[REGION_SIZE];
static unsigned call_count;
static int has_failed;

static void report_failure(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vprintf(format, arguments);
  va_end(arguments);
  has_failed = 1;
}

static unsigned char get_hex_byte(const char *hex, size_t i) {
  char digits[] = {hex[2 * i], hex[(2 * i) + 1], '\0'};
  return (unsigned char)strtoul(digits, NULL, 16);
}

static void fill_value(unsigned char *object, unsigned value, unsigned char xor_mask) {
  for (size_t i = 0; values[value][2 * i]; i++)
    object[i] = get_hex_byte(values[value], i) ^ xor_mask;
}

static void compare_value(const unsigned char *object, unsigned value, const char *qualifier) {
  for (size_t i = 0; values[value][2 * i]; i++) {
    unsigned char mask = get_hex_byte(masks[value], i);
    if (!((object[i] ^ get_hex_byte(values[value], i)) & mask))
      continue;
    printf(value ? "argument %u" : "the result", value);
    printf("%s, byte %zu: expected %02x, received %02x\n", qualifier, i, get_hex_byte(values[value], i) & mask,
           object[i] & mask);
    has_failed = 1;
    return;
  }
}

void *abifuzz_arrive(void **arguments) {
  for (unsigned i = 1; i < value_count; i++) {
    compare_value(arguments[i - 1], i, "");
    if (strcmp(fault_name, "argument-alignment") == 0 && (uintptr_t)arguments[i - 1] % alignments[i])
      report_failure("argument %u is at %p; expected an alignment of %u bytes\n", i, arguments[i - 1], alignments[i]);
    if (strcmp(fault_name, "changed-argument") == 0)
      fill_value(arguments[i - 1], i, 0xff);
  }
  call_count++;
  if (clobber_register)
    clobber_register();
  return result_to_return;
}

#ifdef __x86_64__
/* Clang calls this for __bf16, and GCC 12's libgcc lacks it. It modifies only rax, xmm0 and the flags. */
__asm__(".text\n.weak __truncsfbf2\n__truncsfbf2:\n"
        "movd %xmm0, %eax; ucomiss %xmm0, %xmm0; jp 1f; bt $16, %eax; adc $0x7fff, %eax; jmp 2f\n"
        "1: or $0x400000, %eax\n2: shr $16, %eax; movd %eax, %xmm0; ret\n");
#endif

/* Returns storage for value index `value`. It ends at a guard page if `is_at_end`, and otherwise starts at one. */
static unsigned char *get_guarded_storage(unsigned value, int is_at_end) {
  if (!regions[value]) {
    regions[value] = mmap(NULL, (size_t)3 * REGION_SIZE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (regions[value] == MAP_FAILED || mprotect(regions[value] + REGION_SIZE, REGION_SIZE, PROT_READ | PROT_WRITE))
      exit(3);
  }
  size_t offset = is_at_end ? REGION_SIZE - (strlen(values[value]) / 2) : 0;
  return regions[value] + REGION_SIZE + (offset / alignments[value] * alignments[value]);
}

static int is_x87_stack_empty(void) {
#ifdef __x86_64__
  static _Alignas(16) unsigned char state[512];
  __asm__ volatile("fxsave %0" : "=m"(state));
  return state[4] == 0 && (state[3] & 0x38) == 0; /* the tag word is empty, and TOP is 0 */
#else
  return 1;
#endif
}

static void poison_stack(long poison) {
  volatile long buffer[1 << 13];
  for (size_t i = 0; i < sizeof buffer / sizeof *buffer; i++)
    buffer[i] = poison;
}

static void check_saved_register(void) {
  if (strcmp(fault_name, "callee-saved") == 0 && register_size &&
      memcmp(register_before, register_after, register_size) != 0)
    report_failure("the callee-saved register that shim.s records was changed\n");
  if (strcmp(fault_name, "extension") == 0 &&
      memcmp(faulty_value_index ? register_before : register_after, &extended_value, 4) != 0)
    report_failure("value %u (0 is the result) was not extended to 32 bits; expected %#x\n", faulty_value_index,
                   extended_value);
  if (strcmp(fault_name, "vector-count") == 0 && register_before[0] > 8)
    report_failure("al is %u; expected at most 8\n", register_before[0]);
}

/* Calls `callee` once. `iteration` selects the stack alignment and the poison in unused registers and stack slots. */
static void run_iteration(void *callee, unsigned iteration) {
  static void *arguments[MAX_VALUES];
  volatile char *stack_offset = alloca(1 + (16 * iteration));
  *stack_offset = 0;
  abifuzz_gap = iteration == ITERATION_COUNT - 1 ? 1008 : 1024;
  for (unsigned i = 0; i < value_count; i++) {
    objects[i] = arguments[i] = get_guarded_storage(i, iteration % 2 == 0);
    fill_value(objects[i], i, i ? 0 : 0xff);
  }
  call_count = 0;
  long poison = iteration % 2 ? 0x5a5a5a5a5a5a5a5a : ~0x5a5a5a5a5a5a5a5a;
  __typeof__(caller) *entry = shim_wraps_caller ? (__typeof__(caller) *)wrap_in_shim((void *)caller) : caller;
  poison_stack(poison);
  entry(callee, objects[0], arguments + 1, poison, poison, poison, poison, poison);
  check_saved_register();
  if (!is_x87_stack_empty())
    report_failure("the x87 stack is not empty after the call\n");
  if (call_count != 1)
    report_failure("the callee ran %u times; expected 1\n", call_count);
  if (&shim_sp && shim_sp % 16)
    report_failure("sp was %p at the call; expected 16-byte alignment\n", (void *)shim_sp);
  compare_value(objects[0], 0, "");
  for (unsigned i = 1; i < value_count; i++) {
    compare_value(objects[i], i, " in the caller's object after the call");
    if (arguments[i] != objects[i])
      report_failure("element %u of the argument array was modified\n", i - 1);
  }
}

static void handle_signal(int number) {
  const char *message = number == SIGALRM ? "the call timed out (SIGALRM)\n" : "the call crashed on a fatal signal\n";
  _exit(write(STDOUT_FILENO, message, strlen(message)) > 0 ? 1 : 3);
}

int main(void) {
  static const int signals[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP, SIGABRT, SIGALRM};
  static char stack[1 << 18];
  sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
  for (size_t i = 0; i < sizeof signals / sizeof *signals; i++)
    sigaction(signals[i], &(struct sigaction){.sa_handler = handle_signal, .sa_flags = SA_ONSTACK}, NULL);
  setvbuf(stdout, NULL, _IOLBF, 0);
  alarm(getenv("UNDER_GDB") ? 0 : 20);
  fill_value(result_to_return, 0, 0);
  void *callee = wrap_in_shim && !shim_wraps_caller ? wrap_in_shim(get_callee()) : get_callee();
  for (unsigned iteration = 0; iteration < ITERATION_COUNT && !has_failed; iteration++)
    run_iteration(callee, iteration);
  puts(has_failed ? "FAILED" : "passed");
  return has_failed;
}
