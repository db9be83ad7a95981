/* Implements machine.h for x86-64. */
#include "oracles/runner/machine_common.inc"

#define GPR(block, n) (block + REGISTERS_GPRS + 8 * n)(%rip)

.macro transfer_gpr direction, block, name, n
  .ifc \direction, load
    mov GPR(\block, \n), %\name
  .else
    mov %\name, GPR(\block, \n)
  .endif
.endm

.macro transfer_volatile_gprs direction, block
  transfer_gpr \direction, \block, rax, 0
  transfer_gpr \direction, \block, rcx, 1
  transfer_gpr \direction, \block, rdx, 2
  transfer_gpr \direction, \block, rsi, 6
  transfer_gpr \direction, \block, rdi, 7
  .irp n, 8, 9, 10, 11
    transfer_gpr \direction, \block, r\n, \n
  .endr
.endm

.macro transfer_saved_gprs direction, block
  transfer_gpr \direction, \block, rbx, 3
  transfer_gpr \direction, \block, rbp, 5
  .irp n, 12, 13, 14, 15
    transfer_gpr \direction, \block, r\n, \n
  .endr
.endm

.macro transfer_vectors_as direction, block, move, name
  .irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
    .ifc \direction, load
      \move (\block + REGISTERS_VECTORS + 64 * \n)(%rip), %\name\n
    .else
      \move %\name\n, (\block + REGISTERS_VECTORS + 64 * \n)(%rip)
    .endif
  .endr
.endm

.macro transfer_vectors direction, block
  cmpl $1, machine_isa(%rip)
  ja 2f
  je 1f
  transfer_vectors_as \direction, \block, movaps, xmm
  jmp 3f
1:
  transfer_vectors_as \direction, \block, vmovaps, ymm
  jmp 3f
2:
  transfer_vectors_as \direction, \block, vmovaps, zmm
3:
.endm

.macro clear_upper_halves
  cmpl $0, machine_isa(%rip)
  je 1f
  vzeroupper
1:
.endm

/* Calls `hook` after vzeroupper: it is SSE code, which is slow while the upper vector register halves are dirty. */
.macro call_hook hook
  clear_upper_halves
  push %rbp
  mov %rsp, %rbp
  and $-16, %rsp
  call *\hook(%rip)
  leave
.endm

.macro store_registers block
  mov %rsp, (\block + REGISTERS_SP)(%rip)
  transfer_volatile_gprs store, \block
  transfer_saved_gprs store, \block
  transfer_vectors store, \block
.endm

define_function call_with_registers
  transfer_saved_gprs store, host_registers
  mov %rsp, (host_registers + REGISTERS_SP)(%rip)
  mov %rdi, callee(%rip)
  mov (entry_registers + REGISTERS_SP)(%rip), %rsp
  transfer_vectors load, entry_registers
  transfer_volatile_gprs load, entry_registers
  transfer_saved_gprs load, entry_registers
  call *callee(%rip)
  store_registers exit_registers
  clear_upper_halves
  /* The x87 stack was empty before the call, with TOP = 0, so its depth is -TOP mod 8. */
  fnstsw %ax
  shr $11, %eax
  neg %eax
  and $7, %eax
  mov %rax, (exit_registers + REGISTERS_X87_DEPTH)(%rip)
  jz 1f
  fstpt (exit_registers + REGISTERS_X87)(%rip)
  fstpt (exit_registers + REGISTERS_X87 + 16)(%rip)
  fninit
1:
  mov (host_registers + REGISTERS_SP)(%rip), %rsp
  transfer_saved_gprs load, host_registers
  cld
  ret

define_function clobber_registers
  transfer_vectors load, clobber_values
  transfer_volatile_gprs load, clobber_values
  ret

define_function intercept_call
  popq intercept_return_address(%rip)
  store_registers callee_entry_registers
  cmpq $0, intercept_hook(%rip)
  je 5f
  call_hook intercept_hook
  transfer_vectors load, callee_entry_registers
  transfer_volatile_gprs load, callee_entry_registers
5:
  call *intercepted_callee(%rip)
  store_registers callee_exit_registers
  pushq intercept_return_address(%rip)
  ret

define_function capture_call
  store_registers captured_registers
  addq $8, (captured_registers + REGISTERS_SP)(%rip)
  call_hook capture_hook
  fldt (return_registers + REGISTERS_X87 + 16)(%rip)
  fldt (return_registers + REGISTERS_X87)(%rip)
  transfer_vectors load, return_registers
  transfer_volatile_gprs load, return_registers
  ret

/* Converts float to __bf16. Clang emits calls to it, and the libgcc of GCC 12 lacks it. It preserves the callee-saved
 * registers of both System V and Win64, rounds to nearest even, and quiets NaNs. */
define_function __truncsfbf2
  movd %xmm0, %eax
  ucomiss %xmm0, %xmm0
  jp 1f
  bt $16, %eax
  adc $0x7fff, %eax
  jmp 2f
1:
  or $0x400000, %eax
2:
  shr $16, %eax
  movd %eax, %xmm0
  ret
