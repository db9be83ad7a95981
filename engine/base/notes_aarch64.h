/* Include this at the end of each AArch64 assembly file. It marks the stack as non-executable and the code as
 * BTI-compatible. The linker drops the BTI property from a library if any object lacks it. */
#if defined __ASSEMBLER__ && !defined __APPLE__
/* clang-format off */
.section .note.GNU-stack, "", %progbits

.section .note.gnu.property, "a"
  .balign 8
  .long 4, 16, 5
  .asciz "GNU"
  .long 0xc0000000, 4, 1, 0
/* clang-format on */
#endif
