/* What the runner observes when parties call each other: layout mismatches, failed calls, and the locations of values.
 * These are plain values that own no memory. The runner shares them with the host, so they depend on libc only.
 *
 * A party is an index below MAX_PARTIES, and a party mask has one bit per party. Value index 0 is the result, and
 * arguments start at 1. leaves.h defines leaf indices. */
#pragma once

#include <linux/limits.h>
#include <stdint.h>

#include "vffi.h"

constexpr int MAX_PARTIES = 32;
constexpr int NO_PARTY = 0xff;
constexpr int MAX_LIBRARIES = 4; /* libffi builds and plugins in one run */
constexpr int MAX_PRODUCT_NAME = 32;
/* A signature whose values have more bytes or more leaves is skipped with SKIP_TOO_LARGE. */
constexpr int MAX_CALL_BYTES = 1 << 20;
constexpr int MAX_LEAF_BYTES = 24; /* an unaligned 128-bit bit-field spans more than 16 bytes */

static inline uint32_t get_party_bit(size_t party) {
  return (uint32_t)1 << party;
}

enum party_kind : uint8_t { PARTY_COMPILED, PARTY_VFFI, PARTY_FOREIGN };

struct party_role {
  enum party_kind kind;
  /* For a compiler, the dialect of its profile; for vffi, the dialect that it follows; otherwise 0. A vffi party with a
   * nonzero `dialect` is paired only with that dialect's compilers, on signatures that VFFI_DIALECT_COMMON refuses. */
  enum vffi_dialect dialect;
  bool is_interpreted;
  uint8_t library_index, call_mode; /* PARTY_FOREIGN only; `call_mode` indexes abifuzz_plugin.ways */
};

/* The shared library that implements a PARTY_FOREIGN. */
struct library_file {
  bool is_libffi; /* false for a plugin */
  char path[PATH_MAX];
};

/* Why a party was not executed for a signature. */
enum skip_reason : uint8_t {
  SKIP_NONE,
  SKIP_NOT_REQUESTED,
  SKIP_UNSUPPORTED_TYPE,
  SKIP_CONTESTED,  /* vffi returned VFFI_CONTESTED */
  SKIP_UNRELIABLE, /* vffi returned VFFI_UNRELIABLE */
  SKIP_COMPILE_ERROR,
  SKIP_COMPILER_CRASH,
  SKIP_COMPILER_TIMEOUT,
  SKIP_TOO_LARGE,
  SKIP_REASON_COUNT,
};

enum layout_aspect : uint8_t { ASPECT_SIZE, ASPECT_ALIGN, ASPECT_FORMAT, ASPECT_STRIDE, ASPECT_OFFSET, ASPECT_BITS };

/* The first difference between the layouts of two parties. The runner does not pair parties whose layouts differ. */
struct layout_mismatch {
  uint8_t parties[2];
  enum layout_aspect aspect;
  bool is_scalar;
  uint32_t type_index; /* a vffi_kind if `is_scalar`; otherwise an index in the signature's type_table */
  uint32_t member_index;
  uint32_t values[2]; /* the value of `aspect` for each of `parties` */
};

enum location_kind : uint8_t {
  LOCATION_UNKNOWN, /* the party could not be probed */
  LOCATION_LOST,    /* the byte is in no register or stack slot */
  LOCATION_GPR,
  LOCATION_VECTOR,
  LOCATION_X87,
  LOCATION_PREDICATE,
  LOCATION_STACK,
};

/* Byte b of a value is byte `base + b` of the register, or of the stack from sp at the call. If `by_reference`, the
 * register or the stack slot at `base` holds the address of byte `pointee_offset` of the value. */
struct location {
  enum location_kind kind;
  uint8_t register_number;
  bool by_reference;
  int32_t base;
  uint32_t pointee_offset;
};

static inline bool is_same_location(struct location a, struct location b) {
  return a.kind == b.kind && a.register_number == b.register_number && a.by_reference == b.by_reference &&
         a.base == b.base && a.pointee_offset == b.pointee_offset;
}

enum access_kind : uint8_t { ACCESS_READ, ACCESS_WRITE };

/* Where a party reads or writes bytes [begin, end) of a value, excluding padding. */
struct placement_span {
  uint8_t party;
  enum access_kind access;
  uint32_t value_index, begin, end;
  struct location location;
};

/* Returns the byte offset of `span`, or of its pointer if passed by reference, from sp or within its register. */
static inline int32_t get_span_stack_offset(const struct placement_span *span) {
  return span->location.base + (span->location.by_reference ? 0 : (int32_t)span->begin);
}

static inline int32_t get_span_stack_size(const struct placement_span *span) {
  return span->location.by_reference ? 8 : (int32_t)(span->end - span->begin);
}

/* The bit patterns that each pairing passes. */
enum value_set : uint8_t {
  VALUES_POSITION, /* each byte encodes its position among the leaves */
  VALUES_RANDOM,
  VALUES_INVERTED, /* the complement of VALUES_RANDOM */
  VALUES_EDGES,
  VALUES_NANS,
  VALUE_SET_COUNT,
};

/* A value_set in which every non-padding bit is set. The runner records it, but never passes it in a call. */
constexpr enum value_set MASK_SET = VALUE_SET_COUNT;

/* Describes the recorded bytes of one value. The runner records each value_set for which a call fails, and also
 * VALUES_POSITION and MASK_SET whenever it probes placements. */
struct value_descriptor {
  uint32_t party_mask; /* the parties whose layout the recorded bytes use */
  enum value_set value_set;
  uint32_t value_index, size, align;
};

enum fault : uint8_t {
  FAULT_NONE,
  FAULT_WRONG_BYTES,
  FAULT_CRASH,
  FAULT_HANG,
  FAULT_RUNNER_DIED,
  FAULT_NOT_CALLED_ONCE,
  FAULT_STACK_ALIGNMENT, /* this and later enumerators are ABI violations, even if the values are correct */
  FAULT_CALLEE_SAVED,
  FAULT_X87_BALANCE,
  FAULT_ARGUMENT_ALIGNMENT,
  FAULT_VECTOR_COUNT,
  FAULT_NOT_EXTENDED,
  FAULT_OUT_OF_BOUNDS,
  FAULT_ARRAY_CHANGED,
  FAULT_ARGUMENT_CHANGED,
};

/* The first fault of one pairing of a caller with a callee. */
struct call_failure {
  uint8_t caller, callee;
  enum fault fault;
  enum value_set value_set;
  uint8_t signal;
  /* FAULT_WRONG_BYTES: the first leaf that differs, and its byte offset in the value. */
  uint8_t leaf_size;
  uint32_t value_index, leaf_index, offset;
  uint8_t expected[MAX_LEAF_BYTES], received[MAX_LEAF_BYTES];
  /* For FAULT_CALLEE_SAVED and FAULT_NOT_EXTENDED: the register with the incorrect contents, if it is known. */
  enum location_kind register_kind;
  uint8_t register_number;
  uint16_t register_bytes;
  bool is_caller_fault;    /* the caller clobbered the register, not the callee */
  uint32_t extended_value; /* the expected low 32 bits of the register */
};

/* The calls that were made for one signature. */
struct call_summary {
  uint32_t call_count;
  uint32_t callee_masks[MAX_PARTIES]; /* by caller index: the mask of the parties that it called */
  uint64_t digests[MAX_PARTIES];      /* layout-independent hash of the leaves received when a party calls itself */
};
