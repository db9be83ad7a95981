/* The definitions that the machine.S of every architecture starts with. */
#include "oracles/runner/machine.h"

.section .note.GNU-stack, "", %progbits

.local host_registers, callee, intercept_return_address
.comm host_registers, REGISTERS_BYTES, 64
.comm callee, 8, 8
.comm intercept_return_address, 8, 8

.macro define_function name
  .text
  .globl \name
  .type \name, %function
\name:
.endm
