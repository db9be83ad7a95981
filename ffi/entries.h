/* Assembly entry points that move the static chain, or a closure's address, to the register in which the engine's
 * interpreter expects it. */
#pragma once

#include "engine/introspection.h"
#include "ffi/include/ffi.h"

#pragma GCC visibility push(hidden)

struct chained_call {
  vffi_fn fn;
  void *chain;
};

/* Expects a chained_call in the static chain register. Loads its `chain` into that register and jumps to its `fn`. */
void vf_jump_with_static_chain(void);

/* vf_go_entries and vf_user_allocated_trampolines are indexed by get_x86_isa_index, and call the vf_dispatch_ functions
 * below. A trampoline is copied to the start of an ffi_closure, and ends with the address of its entry point. */
extern const vffi_fn vf_go_entries[];
extern const char vf_user_allocated_trampolines[][FFI_TRAMPOLINE_SIZE];

void vf_dispatch_go_closure(struct register_image *image, ffi_go_closure *closure);
void vf_dispatch_user_allocated_closure(struct register_image *image, const ffi_closure *closure);

#pragma GCC visibility pop
