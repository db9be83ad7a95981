/* Implements entries.h for x86-64. The static chain register is r10. */
#include <cet.h>

.macro define_hidden_symbol name
  .globl \name
  .hidden \name
  .balign 16
\name:
.endm

.text

define_hidden_symbol vf_jump_with_static_chain
  .cfi_startproc
  endbr64
  mov (%r10), %r11
  mov 8(%r10), %r10
  jmp *%r11

.irp kind, go, user_allocated
  .irp bytes, 16, 32, 64
    enter_\kind\()_\bytes:
      endbr64
      lea vf_dispatch_\kind\()_closure(%rip), %r11
      mov $\bytes, %eax
      jmp vf_capture_call
  .endr
.endr
  .cfi_endproc

.section .data.rel.ro, "aw"

define_hidden_symbol vf_go_entries
  .quad enter_go_16, enter_go_32, enter_go_64

define_hidden_symbol vf_user_allocated_trampolines
.irp bytes, 16, 32, 64
1:
  endbr64
  lea 1b(%rip), %r10
  jmp *2f(%rip)
  .balign 8, 0xcc
2:
  .quad enter_user_allocated_\bytes
.endr

.section .note.GNU-stack, "", @progbits
