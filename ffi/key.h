/* A key is a flat, pointer-free encoding of everything that determines a signature's plan. Applications modify and free
 * their ffi_types, so each ffi_prep_cif call rebuilds the key. Threads may share an ffi_type. */
#pragma once

#include <stdlib.h>
#include <string.h>

#include "ffi/conventions.h"

/* A key is a NODE_SIGNATURE, the result type and the argument types. A type is one node, followed by:
 *   for a struct, its members, each with an optional NODE_REPEAT, and a NODE_END;
 *   for a vector or a complex number, a node whose `code` is the lane type and whose `size` is the lane count. */
struct node {
  uint32_t size;
  uint16_t alignment, code;
};

enum node_code : uint16_t {
  NODE_SIGNATURE = FFI_TYPE_LAST + 1, /* `size` is `named_count`, and `alignment` is the ffi_abi */
  NODE_REPEAT,                        /* the preceding type occurs `size` times in total */
  NODE_END,
};

struct key {
  uint64_t hash;
  size_t length;
  struct node *nodes;
};

/* No calling convention passes a struct above this size in registers, so a key omits the members of a larger struct. */
constexpr size_t MAX_REGISTER_STRUCT_SIZE = 64;

/* A key with inline storage for its nodes, so that most keys need no heap allocation. */
struct key_buffer {
  struct key key;
  struct node inline_nodes[128];
};

/* Builds the key of `cif` in `buffer`, and lays out each struct and vector whose size is 0. `named_count` is the number
 * of named parameters of a variadic function, and otherwise 0. Call release_key even on failure. */
[[nodiscard]] ffi_status vf_build_key(struct key_buffer *buffer, const ffi_cif *cif, unsigned named_count);

static inline void release_key(struct key_buffer *buffer) {
  if (buffer->key.nodes != buffer->inline_nodes)
    free(buffer->key.nodes);
}

static inline uint64_t get_node_bits(struct node node) {
  uint64_t word = 0;
  memcpy(&word, &node, sizeof word);
  return word;
}

static inline bool is_same_key(const struct key *a, const struct key *b) {
  if (a->hash != b->hash || a->length != b->length)
    return false;
  uint64_t difference = 0;
  for (size_t i = 0; i < a->length; i++)
    difference |= get_node_bits(a->nodes[i]) ^ get_node_bits(b->nodes[i]);
  return !difference;
}

/* Bit sets of FFI_TYPE_ codes. */
constexpr unsigned COMPOUND_CODES = 1 << FFI_TYPE_STRUCT | 1 << FFI_TYPE_COMPLEX | 1 << FFI_TYPE_VECTOR;
constexpr unsigned SCALAR_CODES = ((2 << FFI_TYPE_LAST) - 1) & ~COMPOUND_CODES;
constexpr unsigned FIXED_WIDTH_CODES = (2 << FFI_TYPE_SINT64) - (1 << FFI_TYPE_UINT8);
constexpr unsigned LANE_CODES = FIXED_WIDTH_CODES | 1 << FFI_TYPE_FLOAT | 1 << FFI_TYPE_DOUBLE;
constexpr unsigned NARROW_CODES = (FIXED_WIDTH_CODES & ((1 << FFI_TYPE_UINT64) - 1)) | 1 << FFI_TYPE_INT;

static inline bool is_code_in_set(unsigned code, unsigned codes) {
  return code <= FFI_TYPE_LAST && codes >> code & 1;
}
