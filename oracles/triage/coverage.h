/* Type coverage: how many values of each kind of type a run has passed, by role and location. Not thread-safe. */
#pragma once

#include "oracles/compare/evaluation.h"

/* Each kind of type, with its name in reports. */
// clang-format off
#define COVERED_KINDS(X) \
  X(COVERS_BOOL, "_Bool") \
  X(COVERS_INTEGER, "integer") \
  X(COVERS_POINTER, "pointer") \
  X(COVERS_ENUM, "enum") \
  X(COVERS_INT128, "__int128") \
  X(COVERS_FLOAT, "float") \
  X(COVERS_DOUBLE, "double") \
  X(COVERS_LONG_DOUBLE, "long double") \
  X(COVERS_STRUCT, "struct") \
  X(COVERS_UNION, "union") \
  X(COVERS_ARRAY, "array") \
  X(COVERS_INTEGER_VECTOR, "integer vector") \
  X(COVERS_FLOATING_VECTOR, "floating vector") \
  X(COVERS_ODD_VECTOR, "odd-lane vector") \
  X(COVERS_ONE_LANE, "one-lane vector") \
  X(COVERS_FLOAT16, "_Float16") \
  X(COVERS_BF16, "__bf16") \
  X(COVERS_FLOAT128, "__float128") \
  X(COVERS_COMPLEX, "_Complex") \
  X(COVERS_BIT_INT, "_BitInt") \
  X(COVERS_BIT_FIELD, "bit-field") \
  X(COVERS_UNNAMED_BITS, "unnamed bit-field") \
  X(COVERS_ZERO_WIDTH, "zero-width bit-field") \
  X(COVERS_PACKED, "packed") \
  X(COVERS_ALIGNED, "aligned") \
  X(COVERS_ALIGNED_TYPEDEF, "aligned typedef") \
  X(COVERS_EMPTY_STRUCT, "empty struct") \
  X(COVERS_EMPTY_ARRAY, "zero-length array") \
  X(COVERS_FLEXIBLE_ARRAY, "flexible array") \
  X(COVERS_SVE_VECTOR, "SVE vector") \
  X(COVERS_SVE_TUPLE, "SVE tuple") \
  X(COVERS_SVE_PREDICATE, "SVE predicate")
// clang-format on

#define DECLARE_KIND(kind, name) kind,
enum covered_kind : uint8_t { COVERED_KINDS(DECLARE_KIND) COVERED_KIND_COUNT };

enum covered_use {
  ARGUMENT_IN_REGISTERS,
  ARGUMENT_IN_MEMORY,
  RESULT_IN_REGISTERS,
  RESULT_IN_MEMORY,
  VARIADIC_ARGUMENT, /* also counted as an argument */
  COVERED_USE_COUNT
};

/* `values[kind][use]` counts the values whose type is or contains that covered_kind. Zero-initialized. */
struct coverage {
  size_t values[COVERED_KIND_COUNT][COVERED_USE_COUNT];
};

extern const char *const covered_kind_names[COVERED_KIND_COUNT];

bool is_kind_supported(const struct target *target, enum covered_kind kind);
/* Adds the values of `test_case` to `coverage` if vffi passed in any dialect or, in a run without vffi, if the
 * signature was called and is not contested. */
void update_type_coverage(struct coverage *coverage, const struct test_case *test_case,
                          const struct evaluation *evaluation);
