/* Implements machine.h for AArch64. x17 points to the current struct registers, x16 is scratch, and x18 is unused. */
#include "oracles/runner/machine_common.inc"

#define ISA_SVE 3

.arch armv8.2-a+sve

.macro load_address reg, symbol
  adrp \reg, \symbol
  add \reg, \reg, :lo12:\symbol
.endm

.macro load_global symbol
  adrp x16, \symbol
  ldr x16, [x16, :lo12:\symbol]
.endm

.macro transfer_volatile_gprs move
  .irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
    \move x\n, [x17, REGISTERS_GPRS + 8 * \n]
  .endr
.endm

.macro transfer_saved_gprs move
  .irp n, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29
    \move x\n, [x17, REGISTERS_GPRS + 8 * \n]
  .endr
.endm

/* Loads or stores the vector registers `numbers` with the instruction `move`; with SVE, all predicate registers too. */
.macro transfer_vectors move, numbers:vararg
  adrp x16, machine_isa
  ldr w16, [x16, :lo12:machine_isa]
  cmp w16, ISA_SVE
  b.eq 1f
  .irp n, \numbers
    \move q\n, [x17, REGISTERS_VECTORS + 16 * \n]
  .endr
  b 2f
1:
  add x16, x17, REGISTERS_VECTORS
  .irp n, \numbers
    \move z\n, [x16, \n, mul vl]
  .endr
  add x16, x17, REGISTERS_PREDICATES
  .irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
    \move p\n, [x16, \n, mul vl]
  .endr
2:
.endm

#define VOLATILE_VECTORS 0, 1, 2, 3, 4, 5, 6, 7, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31

.macro transfer_all_registers move, block
  load_address x17, \block
  transfer_volatile_gprs \move
  transfer_saved_gprs \move
  transfer_vectors \move, 8, 9, 10, 11, 12, 13, 14, 15, VOLATILE_VECTORS
.endm

.macro transfer_host_registers move
  load_address x17, host_registers
  transfer_saved_gprs \move
  \move x30, [x17, REGISTERS_GPRS + 8 * 30]
  .irp n, 8, 9, 10, 11, 12, 13, 14, 15
    \move d\n, [x17, REGISTERS_VECTORS + 16 * \n]
  .endr
.endm

.macro store_sp
  mov x16, sp
  str x16, [x17, REGISTERS_SP]
.endm

.macro load_sp
  ldr x16, [x17, REGISTERS_SP]
  mov sp, x16
.endm

define_function call_with_registers
  transfer_host_registers str
  store_sp
  load_address x17, callee
  str x0, [x17]
  transfer_all_registers ldr, entry_registers
  load_sp
  load_global callee
  blr x16
  transfer_all_registers str, exit_registers
  store_sp
  transfer_host_registers ldr
  load_sp
  ret

define_function clobber_registers
  load_address x17, clobber_values
  transfer_volatile_gprs ldr
  transfer_vectors ldr, VOLATILE_VECTORS
  .irp n, 8, 9, 10, 11, 12, 13, 14, 15
    mov v\n\().d[1], x15
  .endr
  ret

define_function intercept_call
  load_address x17, intercept_return_address
  str x30, [x17]
  transfer_all_registers str, callee_entry_registers
  store_sp
  load_global intercept_hook
  cbz x16, 3f
  blr x16
  transfer_all_registers ldr, callee_entry_registers
3:
  load_global intercepted_callee
  blr x16
  transfer_all_registers str, callee_exit_registers
  store_sp
  load_global intercept_return_address
  ret x16

define_function capture_call
  transfer_all_registers str, captured_registers
  store_sp
  stp x29, x30, [sp, -16]!
  load_global capture_hook
  blr x16
  ldp x29, x30, [sp], 16
  transfer_all_registers ldr, return_registers
  ret
