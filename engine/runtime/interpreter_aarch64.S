/* Implements interpreter.h for AArch64. x18, the platform register, is never used. */
#include "engine/runtime/interpreter.h"

#ifdef __APPLE__
#define SYMBOL(name) _##name
#define PAGE(address) address@PAGE
#define WITHIN_PAGE(address) address@PAGEOFF
#else
#define SYMBOL(name) name
#define PAGE(address) address
#define WITHIN_PAGE(address) :lo12:address
#endif

.arch armv8.2-a+sve

.macro begin_function name
  .globl \name
#ifdef __APPLE__
  .private_extern \name
#else
  .hidden \name
  .type \name, %function
#endif
  .balign 16
\name:
  .cfi_startproc
.endm

.macro bti_c
  hint 34
.endm

/* Pushes the frame record, and reserves two 8-byte words above it. */
.macro enter_frame
  bti_c
  stp x29, x30, [sp, -32]!
  .cfi_def_cfa_offset 32
  .cfi_offset x29, -32
  .cfi_offset x30, -24
  mov x29, sp
  .cfi_def_cfa_register x29
.endm

.macro leave_frame
  mov sp, x29
  ldp x29, x30, [sp], 32
  .cfi_def_cfa sp, 0
  .cfi_restore x29
  .cfi_restore x30
  ret
  .cfi_endproc
.endm

/* Loads or stores the argument registers in the register_image at `image`; `move` is ldr or str. Clobbers x9. */
.macro transfer_registers move, image
  ldr w9, [\image, IMAGE_IS_SCALABLE]
  cbnz w9, 1f
  .irp n, 0, 1, 2, 3, 4, 5, 6, 7
    \move q\n, [\image, IMAGE_VECTORS + 16 * \n]
  .endr
  b 2f
1:
  add x9, \image, IMAGE_VECTORS
  .irp n, 0, 1, 2, 3, 4, 5, 6, 7
    \move z\n, [x9, \n, mul vl]
  .endr
  add x9, \image, IMAGE_PREDICATES
  .irp n, 0, 1, 2, 3
    \move p\n, [x9, \n, mul vl]
  .endr
2:
  .irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8
    \move x\n, [\image, 8 * \n]
  .endr
.endm

/* Saves or restores at sp the callee-saved registers of `kind`, the SVE or vector PCS. `move` is str or ldr. */
.macro transfer_callee_saved_registers move, kind
  cbz \kind, 2f
  cmp \kind, PRESERVED_SVE
  b.eq 1f
  .irp n, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23
    \move q\n, [sp, 16 * (\n - 8)]
  .endr
  b 2f
1:
  .irp n, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23
    \move z\n, [sp, \n - 8, mul vl]
  .endr
  .irp n, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
    \move p\n, [sp, 16 * 8 + \n - 4, mul vl]
  .endr
2:
.endm

.text

begin_function SYMBOL(vf_call_with_image)
  enter_frame
  stp x0, x1, [x29, 16]
  ldp x12, x14, [x0, IMAGE_STACK_SIZE]
  cbz x12, 3f
  /* x13 is the address of the stack arguments. The loop probes the stack down to it. */
  sub x13, x29, x12
  sub x13, x13, 8
  neg x14, x14
  and x13, x13, x14
1:
  sub x12, sp, PROBE_BYTES
  cmp x12, x13
  b.ls 2f
  mov sp, x12
  str xzr, [sp]
  b 1b
2:
  mov sp, x13
  str x13, [x0, IMAGE_STACK]
  bl SYMBOL(vf_pass_stack_arguments)
3:
  ldp x10, x16, [x29, 16]
  transfer_registers ldr, x10
  ldr x15, [x10, IMAGE_CHAIN]
  blr x16
  ldr x10, [x29, 16]
  transfer_registers str, x10
  leave_frame

begin_function SYMBOL(vf_interpret_stub)
  bti_c
  mov x3, x2
  mov x2, x1
  mov x1, x0
  ldr x0, [x17, CLOSURE_PLAN]
  b SYMBOL(vf_interpret_call)
  .cfi_endproc

begin_function SYMBOL(vf_interpret_closure)
  bti_c
  ldr x11, [x17, CLOSURE_PLAN]
  ldr w12, [x11, PLAN_VECTOR_BYTES]
  ldr w11, [x11, PLAN_PRESERVED]
  adrp x16, PAGE(SYMBOL(vf_dispatch_closure))
  add x16, x16, WITHIN_PAGE(SYMBOL(vf_dispatch_closure))
  b SYMBOL(vf_capture_call)
  .cfi_endproc

begin_function SYMBOL(vf_capture_call)
  enter_frame
  sub sp, sp, IMAGE_BYTES
  mov x10, sp
  cmp w11, PRESERVED_SVE
  cset w13, eq
  str w12, [x10, IMAGE_VECTOR_BYTES]
  str w13, [x10, IMAGE_IS_SCALABLE]
  add x13, x29, 32
  str x13, [x10, IMAGE_STACK]
  stp x10, x11, [x29, 16]
  transfer_registers str, x10
  .rept 2 /* allocates 18 vector-sized slots in two steps, so that each probe interval is less than a page */
    sub sp, sp, x12, uxtx 3
    sub sp, sp, x12
    str xzr, [sp]
  .endr
  transfer_callee_saved_registers str, w11
  mov x0, x10
  mov x1, x17
  blr x16
  ldp x10, x11, [x29, 16]
  transfer_callee_saved_registers ldr, w11
  transfer_registers ldr, x10
  leave_frame

begin_function SYMBOL(vf_static_trampolines)
  .set index, 0
  .rept STATIC_TRAMPOLINES
    bti_c
    mov x16, index
    b 1f
    nop
    .set index, index + 1
  .endr
1:
  adrp x17, PAGE(SYMBOL(vf_static_closures))
  add x17, x17, WITHIN_PAGE(SYMBOL(vf_static_closures))
  mov x9, CLOSURE_BYTES
  madd x17, x16, x9, x17
  ldr x16, [x17]
  br x16
  .cfi_endproc

#include "engine/base/notes_aarch64.h"
