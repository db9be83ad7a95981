/* Runs the code under test on a separate stack between guard pages, and recovers from its crashes and hangs. Every
 * address that the code receives is inside the sandbox, so a write through a misplaced pointer cannot corrupt the
 * runner. The stack and `pointees` are never unmapped. */
#pragma once

#include "oracles/model/observation.h"
#include "oracles/runner/machine.h"

constexpr size_t SANDBOX_PROBE_BYTES = 1 << 23;
/* The `index` for get_sandbox_object of the array of argument pointers. Lower indices are value indices. */
constexpr size_t ARGUMENT_ARRAY = VFFI_MAX_PARAMS + 1;
constexpr size_t SANDBOX_OBJECT_COUNT = ARGUMENT_ARRAY + 1;

/* `stack_top` and `pointees` are each followed by SANDBOX_PROBE_BYTES of writable memory. */
extern struct sandbox {
  uint8_t *stack_top, *pointees;
} sandbox;

struct call_status {
  enum fault fault; /* FAULT_NONE, FAULT_CRASH, FAULT_HANG or FAULT_OUT_OF_BOUNDS */
  int signal;
};

void init_sandbox(struct vffi_target target);
/* Returns `size` bytes that start at a guard page or, if `at_upper_guard`, end as close to one as `align` allows. They
 * stay valid until a larger `size` is requested for the same `index`, a value index or ARGUMENT_ARRAY. */
uint8_t *get_sandbox_object(size_t index, size_t size, size_t align, bool at_upper_guard);
bool is_in_sandbox(const void *address, size_t size);
/* Poisons `stack_depth` bytes below entry_registers.sp, runs call_with_registers(fn), and catches crashes and hangs. */
struct call_status call_in_sandbox(vffi_fn fn, size_t stack_depth);
