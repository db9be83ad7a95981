/* Models the LLVM IR types to which Clang lowers C types; for example, a union becomes one of its members. If Clang
 * passes a value directly, its LLVM type determines its placement. All functions are pure. */
#pragma once

#include "engine/types/type.h"

/* `member` is a scalar or a vector, or nullptr for `size` bytes of padding. */
typedef void member_visitor(void *context, const struct vffi_type *member, size_t offset, size_t size);
/* Calls `visit` for each scalar, vector or padding range in the LLVM type of `type`, which must be a homogeneous
 * aggregate. `offset` is added to each reported offset. */
void vf_visit_llvm_members(const struct vffi_type *type, enum data_model model, size_t offset, member_visitor *visit,
                           void *context);

/* The LLVM scalar at an offset: a floating-point type, an integer of `integer_size` bytes, or neither. */
struct llvm_scalar {
  const struct vffi_type *floating;
  size_t integer_size;
};

struct llvm_scalar vf_find_llvm_scalar(const struct vffi_type *type, enum data_model model, size_t offset);
