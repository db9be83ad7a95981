/* Implements interpreter.h for x86-64. */
#include <cet.h>

#include "engine/runtime/interpreter.h"

.macro begin_function name
  .globl \name
  .hidden \name
  .type \name, @function
  .balign 16
\name:
  .cfi_startproc
.endm

.macro enter_frame
  endbr64
  push %rbp
  .cfi_def_cfa_offset 16
  .cfi_offset %rbp, -16
  mov %rsp, %rbp
  .cfi_def_cfa_register %rbp
.endm

.macro leave_frame
  leave
  .cfi_def_cfa %rsp, 8
  ret
  .cfi_endproc
.endm

.macro transfer_register direction, move, reg, offset, image
  .ifc \direction, load
    \move \offset(%\image), %\reg
  .else
    \move %\reg, \offset(%\image)
  .endif
.endm

.macro transfer_gprs direction, image
  transfer_register \direction, mov, rax, 0, \image
  transfer_register \direction, mov, rcx, 8, \image
  transfer_register \direction, mov, rdx, 16, \image
  transfer_register \direction, mov, rsi, 48, \image
  transfer_register \direction, mov, rdi, 56, \image
  transfer_register \direction, mov, r8, 64, \image
  transfer_register \direction, mov, r9, 72, \image
.endm

.macro transfer_vectors_of_width direction, image, move, name, bytes, numbers:vararg
  .irp n, \numbers
    transfer_register \direction, \move, \name\n, (IMAGE_VECTORS+\bytes*\n), \image
  .endr
.endm

.macro transfer_vectors direction, image, numbers:vararg
  cmpl $32, IMAGE_VECTOR_BYTES(%\image)
  jae 1f
  transfer_vectors_of_width \direction, \image, movups, xmm, 16, \numbers
  jmp 4f
1:
  ja 2f
  transfer_vectors_of_width \direction, \image, vmovups, ymm, 32, \numbers
  jmp 3f
2:
  transfer_vectors_of_width \direction, \image, vmovups, zmm, 64, \numbers
3:
  .ifc \direction, store
    vzeroupper
  .endif
4:
.endm

/* Saves or restores xmm6-xmm15, which are callee-saved on Win64. transfer_gprs preserves rsi and rdi. */
.macro transfer_win64_vectors direction
  .irp n, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
    transfer_register \direction, movups, xmm\n, (IMAGE_BYTES+16*(\n-6)), rsp
  .endr
.endm

.text

begin_function vf_call_with_image
  enter_frame
  push %rbx
  .cfi_offset %rbx, -24
  mov %rdi, %rbx
  push %rsi
  mov IMAGE_STACK_SIZE(%rbx), %rcx
  test %rcx, %rcx
  jz 3f
  /* rdx is the address of the stack arguments. The loop probes the stack down to it. */
  mov IMAGE_STACK_ALIGN(%rbx), %rax
  lea -8(%rsp), %rdx
  sub %rcx, %rdx
  neg %rax
  and %rax, %rdx
1:
  lea -PROBE_BYTES(%rsp), %rax
  cmp %rdx, %rax
  jbe 2f
  mov %rax, %rsp
  mov %rax, (%rsp)
  jmp 1b
2:
  mov %rdx, %rsp
  mov %rdx, IMAGE_STACK(%rbx)
  call vf_pass_stack_arguments
3:
  transfer_vectors load, rbx, 0, 1, 2, 3, 4, 5, 6, 7
  transfer_gprs load, rbx
  mov IMAGE_CHAIN(%rbx), %r10
  call *-16(%rbp)
  mov %rax, 0(%rbx)
  mov %rcx, 8(%rbx)
  mov %rdx, 16(%rbx)
  transfer_vectors store, rbx, 0, 1, 2, 3
  cmpq $1, IMAGE_X87_COUNT(%rbx)
  jb 1f
  fstpt IMAGE_X87(%rbx)
  je 1f
  fstpt (IMAGE_X87 + 16)(%rbx)
1:
  mov -8(%rbp), %rbx
  .cfi_restore %rbx
  leave_frame

begin_function vf_interpret_stub
  endbr64
  mov %rdx, %rcx
  mov %rsi, %rdx
  mov %rdi, %rsi
  mov CLOSURE_PLAN(%r10), %rdi
  jmp vf_interpret_call
  .cfi_endproc

begin_function vf_interpret_closure
  endbr64
  mov CLOSURE_PLAN(%r10), %rax
  mov PLAN_VECTOR_BYTES(%rax), %eax
  lea vf_dispatch_closure(%rip), %r11
  jmp vf_capture_call
  .cfi_endproc

begin_function vf_capture_call
  enter_frame
  sub $(IMAGE_BYTES + 10 * 16), %rsp
  transfer_gprs store, rsp
  mov %eax, IMAGE_VECTOR_BYTES(%rsp)
  transfer_vectors store, rsp, 0, 1, 2, 3, 4, 5, 6, 7
  transfer_win64_vectors store
  lea 16(%rbp), %rax
  mov %rax, IMAGE_STACK(%rsp)
  mov %rsp, %rdi
  mov %r10, %rsi
  call *%r11
  transfer_win64_vectors load
  transfer_vectors load, rsp, 0, 1, 2, 3
  cmpq $1, IMAGE_X87_COUNT(%rsp)
  jb 2f
  je 1f
  fldt (IMAGE_X87 + 16)(%rsp)
1:
  fldt IMAGE_X87(%rsp)
2:
  transfer_gprs load, rsp
  leave_frame

begin_function vf_static_trampolines
  .set index, 0
  .rept STATIC_TRAMPOLINES
    endbr64
    lea (vf_static_closures + CLOSURE_BYTES * index)(%rip), %r10
    jmp *(%r10)
    .balign 16
    .set index, index + 1
  .endr
  .cfi_endproc

.section .note.GNU-stack, "", @progbits
