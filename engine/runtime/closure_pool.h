/* The pool of closures. Each closure has a fixed trampoline, so allocating one writes no code. The functions are
 * thread-safe and may be used after fork. */
#pragma once

#include "engine/jit/stubs.h"

/* A trampoline passes this object to `stub` in the backend's `closure` register. */
struct vffi_closure {
  const void *stub;
  vffi_handler handler;
  union {
    void *user;
    struct vffi_closure *next_free;
  };
  struct vffi_plan *plan;
  const void *trampoline;
  struct closure_block *block; /* null for an element of vf_static_closures */
};
static_assert(offsetof(struct vffi_closure, handler) == CLOSURE_HANDLER_OFFSET);
static_assert(offsetof(struct vffi_closure, user) == CLOSURE_USER_OFFSET);

/* Precompiled trampolines, defined in the interpreter's assembly. Trampoline i passes vf_static_closures[i]. */
[[gnu::visibility("hidden")]] extern const uint8_t vf_static_trampolines[VFFI_MAX_TRAMPOLINES][16];
[[gnu::visibility("hidden")]] extern struct vffi_closure vf_static_closures[VFFI_MAX_TRAMPOLINES];

/* Allocates a closure; the caller sets its `stub`, `handler`, `user` and `plan`. Its trampoline is from
 * vf_static_trampolines if `needs_static` is set or if the system forbids executable memory. */
[[nodiscard]] struct vffi_closure *vf_allocate_closure(bool needs_static, struct vffi_error *error);
/* Returns `closure`, which may be null, to the pool. Does not release `closure->plan`. */
void vf_deallocate_closure(struct vffi_closure *closure);
