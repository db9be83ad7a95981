/* Quirks: the named rules by which a compiler deviates from an ABI document, or defines a case that the document leaves
 * unspecified. Placement functions test them with has_quirk. vf_quirks is read-only. */
#pragma once

#include <limits.h>

#include "vffi.h"

enum quirk {
  QUIRK_GCC_ALIGNED_BIT_FIELD_LAYOUT,
  QUIRK_GCC_ONE_FLOAT_LANE_IN_MEMORY,
  QUIRK_GCC_EMPTY_VALUE_OMITTED,
  QUIRK_GCC_WIDE_LANES_IN_MEMORY,
  QUIRK_GCC_SMALL_FLOAT_VECTOR_IN_SSE,
  QUIRK_GCC_INT128_VECTOR_ONE_EIGHTBYTE,
  QUIRK_GCC_COMPLEX_CLAIMS_NEXT_EIGHTBYTE,
  QUIRK_GCC_UNNAMED_BIT_FIELD_INTEGER,
  QUIRK_GCC_ZERO_WIDTH_BIT_FIELD_IN_UNION,
  QUIRK_GCC_BIT_FIELD_AS_INTEGER,
  QUIRK_GCC_UNALIGNED_BIT_INT_IN_GPRS,
  QUIRK_GCC_WIDE_BIT_INT_FIELD_AS_MEMBER,
  QUIRK_GCC_ARRAY_REPEATS_FIRST_ELEMENT,
  QUIRK_GCC_ZERO_SIZE_MEMBER_CLASSIFIED,
  QUIRK_GCC_ZERO_SIZE_ARGUMENT_ALIGNS_STACK,
  QUIRK_GCC_WIN64_FLOAT16_IN_GPR,
  QUIRK_GCC_WIN64_BF16_IN_GPR,
  QUIRK_GCC_WIN64_BIT_INT_RESULT_IN_XMM0,
  QUIRK_GCC_WIN64_ENUM_VECTOR_RESULT_IN_MEMORY,
  QUIRK_GCC_BF16_NOT_HOMOGENEOUS,
  QUIRK_GCC_HOMOGENEOUS_BY_MACHINE_MODE,
  QUIRK_GCC_ONE_INT64_LANE_HAS_MODE,
  QUIRK_GCC_PACKED_BIT_FIELD_ALIGNS_ARGUMENT,
  QUIRK_GCC_SMALL_FLOAT_VECTOR_ON_STACK,
  QUIRK_GCC_QUAD_VECTOR_IN_TWO_REGISTERS,

  QUIRK_CLANG_PACKED_X87_LANES,
  QUIRK_CLANG_FLEXIBLE_ARRAY_IN_MEMORY,
  QUIRK_CLANG_RESULT_LANE_IN_ST0,
  QUIRK_CLANG_ONE_DOUBLE_LANE_IN_MEMORY,
  QUIRK_CLANG_WIDE_INT128_VECTOR_IN_MEMORY,
  QUIRK_CLANG_UNALIGNED_AGGREGATE_IN_MEMORY,
  QUIRK_CLANG_WIDE_ARRAY_UNCLASSIFIED,
  QUIRK_CLANG_WIDE_UNION_IN_VECTOR_REGISTER,
  QUIRK_CLANG_ZERO_SIZE_MEMBER_IN_MEMORY,
  QUIRK_CLANG_INT128_STORAGE_IN_TWO_GPRS,
  QUIRK_CLANG_EIGHTBYTE_COERCED_TO_INTEGER,
  QUIRK_CLANG_WIDE_LANES_SPLIT,
  QUIRK_CLANG_MEMORY_VECTOR_RESULT_IN_PARTS,
  QUIRK_CLANG_MEMORY_ARGUMENT_IN_FREE_REGISTER,
  QUIRK_CLANG_NAMED_WIDE_VECTOR_ON_STACK,
  QUIRK_CLANG_WIN64_VECTOR_IN_PARTS,
  QUIRK_CLANG_WIN64_LONG_DOUBLE_RESULT_IN_ST0,
  QUIRK_CLANG_WIN64_FLOAT128_RESULT_IN_XMM0,
  QUIRK_CLANG_HVA_REGISTERS_MISCOUNTED,
  QUIRK_CLANG_HVA_WITH_INTEGER_PARTS,
  QUIRK_CLANG_EMPTY_MEMBER_SKIPPED,
  QUIRK_CLANG_EMPTY_VALUE_OMITTED,
  QUIRK_CLANG_INT128_HVA_IN_GPRS,
  QUIRK_CLANG_HVA_RESULT_BY_MEMBER_TYPE,
  QUIRK_CLANG_SMALL_VECTOR_RESULT_WIDENED,
  QUIRK_CLANG_HFA_ALIGNMENT_BY_OPTIMIZATION,
  QUIRK_COUNT
};

/* A bit set indexed by `enum quirk`. */
typedef uint64_t quirk_set;
static_assert(QUIRK_COUNT <= sizeof(quirk_set) * CHAR_BIT);

static inline quirk_set get_quirk_bit(enum quirk quirk) {
  return (quirk_set)1 << quirk;
}

/* Bits for sets of vffi_abi values. */
enum {
  ABI_SYSV = 1 << VFFI_X86_64_SYSV,
  ABI_AAPCS64 = 1 << VFFI_AARCH64_AAPCS64,
  ABI_WIN64 = 1 << VFFI_X86_64_WIN64,
  ABI_APPLE = 1 << VFFI_AARCH64_APPLE,
  ABI_VECTORCALL = 1 << VFFI_X86_64_VECTORCALL,
  ABI_COUNT = VFFI_X86_64_VECTORCALL + 1,
};

/* Whether the ABI document specifies the case that a quirk applies to. */
enum document_position {
  DOCUMENT_IS_SILENT,     /* the document leaves the behaviour unspecified */
  DOCUMENT_CONTRADICTS_IT /* the document specifies the behaviour of the compilers without the quirk */
};

/* The `last_version` of a quirk that the newest version of its family still has. */
constexpr unsigned NOT_FIXED = UINT_MAX;

struct quirk_definition {
  const char *id, *title;
  enum vffi_dialect family;
  unsigned abis;
  unsigned first_version, last_version; /* major versions, inclusive */
  const char *document_section;
  enum document_position document_position;
  const char *upstream_url; /* nullptr if no upstream report was found */
};

extern const struct quirk_definition vf_quirks[QUIRK_COUNT];
