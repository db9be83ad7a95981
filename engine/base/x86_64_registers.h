/* x86-64 register numbers in instruction encoding order, and register names and sizes. All functions are pure. */
#pragma once

#include "vffi.h"

enum { RAX, RCX, RDX, RBX, RSP, RBP, RSI, RDI, R8, R9, R10, R11 };

static inline const char *get_x86_gpr_name(unsigned number) {
  static const char *const names[] = {"rax", "rcx", "rdx", "rbx", "rsp", "rbp", "rsi", "rdi",
                                      "r8",  "r9",  "r10", "r11", "r12", "r13", "r14", "r15"};
  return names[number % 16];
}

/* The name prefix of the narrowest vector register that holds `size` bytes. */
static inline const char *get_x86_vector_prefix(size_t size) {
  if (size > 32)
    return "zmm";
  return size > 16 ? "ymm" : "xmm";
}

/* Returns 0 if `isa` is SSE2 or unspecified, 1 for AVX and 2 for AVX-512. */
static inline size_t get_x86_isa_index(enum vffi_isa isa) {
  return isa == VFFI_ISA_AVX512 ? 2 : isa == VFFI_ISA_AVX;
}

static inline size_t get_x86_vector_size(enum vffi_isa isa) {
  return (size_t)16 << get_x86_isa_index(isa);
}
