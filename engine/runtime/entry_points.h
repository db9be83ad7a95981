/* Stubs and closures for ffi/, the libffi implementation, whose calls cannot report a failure. Each `plan` argument
 * must be executable on the host. Threads may share a plan. */
#pragma once

#include "engine/runtime/closure_pool.h"
#include "engine/runtime/plan.h"

/* A stub for a result in one GPR. It returns that register instead of storing it, which often allows a tail call. */
typedef uint64_t (*word_stub)(vffi_fn fn, void *unused, void *const *args);

/* Returns the generated call stub of `plan`, or null if code generation fails; never allocates a static trampoline.
 * `plan` caches one stub, so pass it to only one of this function, vf_get_generated_word_stub and vffi_plan_stub. */
vffi_stub vf_get_generated_stub(struct vffi_plan *plan);
word_stub vf_get_generated_word_stub(struct vffi_plan *plan);
/* Sets or replaces the plan and handler of a closure from vf_allocate_closure. The closure is interpreted if code
 * generation fails, or if `handler_may_free_plan` is set, because the handler would return into freed code. */
void vf_bind_closure(struct vffi_closure *closure, struct vffi_plan *plan, bool handler_may_free_plan,
                     vffi_handler handler, void *user);
