/* Implements entries.h for AArch64. libffi uses the static chain register of GCC, x18, which the engine never uses. */

.macro define_hidden_symbol name
  .globl \name
  .hidden \name
  .balign 16
\name:
.endm

.macro capture_call receiver
  adrp x16, \receiver
  add x16, x16, :lo12:\receiver
  mov w11, 0
  mov w12, 16
  b vf_capture_call
.endm

.text

define_hidden_symbol vf_jump_with_static_chain
  .cfi_startproc
  bti c
  ldp x16, x18, [x15]
  br x16

enter_go:
  bti c
  mov x17, x18
  capture_call vf_dispatch_go_closure

enter_user_allocated:
  bti c
  capture_call vf_dispatch_user_allocated_closure
  .cfi_endproc

.section .data.rel.ro, "aw"

define_hidden_symbol vf_go_entries
  .quad enter_go

define_hidden_symbol vf_user_allocated_trampolines
1:
  bti c
  adr x17, 1b
  ldr x16, 2f
  br x16
2:
  .quad enter_user_allocated

#include "engine/base/notes_aarch64.h"
