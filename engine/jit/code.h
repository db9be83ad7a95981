/* The buffer that receives machine code, and the operand types that both encoders share. The caller owns `bytes`. */
#pragma once

#include <string.h>

#include "engine/abi/placement.h"

/* A machine code buffer. `size` also counts bytes beyond `capacity`, so the caller can retry with `size` bytes. */
struct code {
  uint8_t *bytes;
  size_t size, capacity;
};

static inline void emit_bytes(struct code *code, uint64_t little_endian, size_t count) {
  if (code->size + count <= code->capacity)
    memcpy(code->bytes + code->size, &little_endian, count);
  code->size += count;
}

/* A memory operand: a base register number and a displacement. */
struct memory {
  unsigned base;
  int32_t offset;
};

static inline struct memory make_memory_operand(unsigned base, size_t offset) {
  return (struct memory){base, (int32_t)offset};
}

static inline struct memory add_offset(struct memory memory, size_t bytes) {
  return make_memory_operand(memory.base, memory.offset + bytes);
}

enum direction { LOAD, STORE };
enum branch { BRANCH_JUMP, BRANCH_CALL };
