/* Makes one call on the guarded stack of sandbox.h, entering either a party's caller or its callee. Not reentrant. */
#pragma once

#include "oracles/runner/sandbox.h"
#include "oracles/runner/shape.h"

struct call_state {
  const struct shape *shape;
  uint8_t *sent, *received; /* value buffers outside the sandbox */
  bool at_upper_guard;      /* argument and result buffers end at a guard page instead of starting at one */
  bool modifies_arguments;  /* the callee overwrites its arguments after reading them */
  size_t callee_entry_count;
  bool is_misaligned; /* the callee received a value at an address that is misaligned for its type */
};

/* Allocates the guarded argument and result buffers that run_caller uses for all later calls with `shape`. */
void allocate_call_objects(const struct shape *shape);
/* Runs `endpoint->caller` on stack pointer `sp` to pass `call->sent` to `callee`. Unused registers are poisoned. */
struct call_status run_caller(struct call_state *call, const struct endpoint *endpoint, vffi_fn callee, uint8_t *sp);
extern const struct endpoint *calling_endpoint; /* the `endpoint` of the last run_caller call */
/* Checks that the last run_caller left its argument array and its arguments unmodified. */
enum fault check_arguments_unchanged(const struct call_state *call);
/* Calls `callee` with entry_registers, and copies the arguments that it receives to `call->received`. */
struct call_status run_callee(struct call_state *call, vffi_fn callee);

/* Every callee calls this with the addresses of its arguments. Returns the address of the callee's result. */
void *abifuzz_arrive(void *const *arguments);
extern unsigned abifuzz_gap; /* the number of stack bytes that a variadic caller leaves unused */
void handle_closure_call(void *result, void *const *arguments, void *user);
