/* Models type legalization and result lowering in LLVM's x86 back end. They decide the placement of a type that Clang
 * passes directly because the ABI has no rule for it. */
#pragma once

#include "engine/abi/placement.h"

enum part_kind { PART_INTEGER, PART_FLOAT, PART_VECTOR, PART_X87 };

/* `count` consecutive parts of `size` bytes, each of which needs one register. */
struct llvm_parts {
  enum part_kind kind;
  size_t offset, size, count;
};

/* Splits a scalar or vector `type`, at `offset` in its value, into legal parts. */
struct llvm_parts vf_legalize_type(const struct vffi_type *type, size_t offset, struct abi_rules *rules);

/* The state of LLVM's register assignment for one function result. */
struct llvm_result {
  struct placement *placement;
  struct abi_rules *rules;
  size_t gpr_count, vector_count, x87_count;
  bool has_overflowed; /* no register is free, so LLVM returns the result through a hidden pointer */
  bool is_converted;   /* a float or double part is in st0, which quiets signalling NaNs */
};

void vf_place_llvm_result(struct llvm_result *result, struct llvm_parts parts);
/* Removes the result's pieces if `has_overflowed` is set. Otherwise, fails with VFFI_UNRELIABLE if `is_converted`. */
[[nodiscard]] bool vf_finalize_llvm_result_placement(struct llvm_result *result, struct vffi_error *error);
