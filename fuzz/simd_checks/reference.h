/* A scalar implementation of the lane operations in C arithmetic, written from docs/lanes.md. It shares no code with
 * the engine. All functions are thread-safe. */
#pragma once

#include "vffi_lanes.h"

/* X(kind, C type, type used for arithmetic, minimum, maximum, ACLE name) */
#define FOR_EACH_LANE(X)                                                                                               \
  X(VFFI_SCHAR, signed char, unsigned, -128, 127, Int8)                                                                \
  X(VFFI_UCHAR, unsigned char, unsigned, 0, 255, Uint8)                                                                \
  X(VFFI_SHORT, short, unsigned, -32768, 32767, Int16)                                                                 \
  X(VFFI_USHORT, unsigned short, unsigned, 0, 65535, Uint16)                                                           \
  X(VFFI_INT, int, unsigned, ~__INT_MAX__, __INT_MAX__, Int32)                                                         \
  X(VFFI_UINT, unsigned, unsigned, 0, ~0U, Uint32)                                                                     \
  X(VFFI_LONG, long, unsigned long, ~__LONG_MAX__, __LONG_MAX__, Int64)                                                \
  X(VFFI_ULONG, unsigned long, unsigned long, 0, ~0UL, Uint64)                                                         \
  X(VFFI_FLOAT16, _Float16, float, -__builtin_inff(), __builtin_inff(), Float16)                                       \
  X(VFFI_FLOAT, float, float, -__builtin_inff(), __builtin_inff(), Float32)                                            \
  X(VFFI_DOUBLE, double, double, -__builtin_inf(), __builtin_inf(), Float64)

struct lane_type {
  enum vffi_kind kind;
  size_t size;
  bool is_floating;
  const char *name, *arithmetic, *minimum, *maximum, *acle_name; /* C source text */
};

constexpr size_t LANE_TYPE_COUNT = 11;
extern const struct lane_type lane_types[LANE_TYPE_COUNT];

enum lane_task {
  TASK_ANY,
  TASK_ALL,
  TASK_BALLOT,
  TASK_BROADCAST,
  TASK_SHUFFLE,
  TASK_SHUFFLE_XOR,
  TASK_REDUCE,
  TASK_INCLUSIVE,
  TASK_EXCLUSIVE,
  LANE_TASK_COUNT
};

extern const char *const task_names[LANE_TASK_COUNT], *const operation_names[VFFI_XOR + 1];

struct lane_request {
  const struct lane_type *type;
  size_t lane_count;
  enum lane_task task;
  enum vffi_operation operation;
  const void *value;
  const uint32_t *sources; /* a source index or XOR mask for each lane; a broadcast uses only the first */
};

/* Computes `request`. `result` is a bool for any and all, 16 bytes for a ballot, and one lane for a reduction. A lane
 * with an out-of-range source is not written. `request->value` and `result` must be lane-aligned and disjoint. */
void compute_reference_result(const struct lane_request *request, void *result);
/* Whether the lane at `a` is <= the lane at `b`. Both pointers must be aligned for `type`. */
bool is_lane_less_or_equal(const struct lane_type *type, const void *a, const void *b);
