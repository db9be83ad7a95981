/* Emits the call stub and the closure stub for a placement, for x86-64 or AArch64. The functions are pure and
 * thread-safe. The caller makes the code executable. */
#pragma once

#include "engine/jit/backend.h"

/* Offsets of `handler` and `user` in the vffi_closure that a trampoline passes to a closure stub. */
constexpr size_t CLOSURE_HANDLER_OFFSET = 8;
constexpr size_t CLOSURE_USER_OFFSET = 16;

typedef void emit_function(struct code *code, const struct placement *placement, const struct frames *frames);

emit_function vf_emit_call_stub;    /* emits a vffi_stub */
emit_function vf_emit_closure_stub; /* emits the code that a trampoline jumps to */
