/* A plan is an immutable placement plus its lazily generated code. It is reference-counted, and threads may share
 * it. */
#pragma once

#include <stdatomic.h>

#include "engine/abi/frames.h"

struct plan_code {
  _Atomic(const void *) entry;
  struct code_chunk *chunk;        /* contains `entry`, if the code was generated */
  struct vffi_closure *trampoline; /* the static trampoline of an interpreted call stub */
};

struct vffi_plan {
  /* The interpreter's assembly reads `vector_bytes` and `preserved` at fixed offsets. */
  uint32_t vector_bytes; /* size of the widest vector register that holds a value */
  uint32_t preserved;    /* an enum preserved_registers, widened to 32 bits */

  struct placement placement;
  struct frames frames;
  bool is_executable_on_host, uses_interpreter;
  bool uses_fast_path;           /* the plan is executable on the host, with no by-reference value or x87 result */
  atomic_size_t reference_count; /* 1 for the creator, plus 1 for each closure */
  struct plan_code call, closure;
  struct placed_value values[]; /* followed in memory by the pieces of all values */
};

/* Like vffi_plan_new. With `is_lenient`, the signature may be imprecise: any System V callee may be variadic, every
 * narrow integer is extended, and a handler may store a result even if the result type is void. */
struct vffi_plan *vf_create_plan(const struct vffi_signature *signature, struct vffi_target target, bool is_lenient,
                                 struct vffi_error *error);

/* Constructs a plan in `storage`, which must have vf_get_plan_size(placement) bytes. */
struct vffi_plan *vf_init_plan(void *storage, const struct placement *placement);
size_t vf_get_plan_size(const struct placement *placement);

/* Increments `plan->reference_count` and returns `plan`. vffi_plan_free releases the reference. */
static inline struct vffi_plan *retain_plan(struct vffi_plan *plan) {
  atomic_fetch_add(&plan->reference_count, 1);
  return plan;
}
