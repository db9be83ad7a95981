/* Caches plans by key, in bounded memory. Thread-safe and fork-safe.
 *
 * libffi has no destructor for a cif, and a callee may longjmp, so a plan in use cannot be freed. An entry is therefore
 * either permanent, with a generated stub, or recent: interpreted and evictable. Every new signature gets a permanent
 * entry until half of the capacity is used; after that, only frequently used signatures do. */
#pragma once

#include "ffi/key.h"

constexpr unsigned PERMANENT_CAPACITY = 1 << 13;

/* A plan with its generated stub. If `stub` and `word_stub` are both nullptr, `plan` is interpreted. */
struct callable {
  vffi_stub stub;
  word_stub word_stub; /* for a `result_code` in NARROW_CODES */
  struct vffi_plan *plan;
  uint16_t result_code;
};

/* Generates a stub for `plan`, whose result has FFI_TYPE_ code `result_code`. Consumes one reference to `plan`. */
static inline struct callable create_callable(struct vffi_plan *plan, uint16_t result_code) {
  struct callable callable = {.plan = plan, .result_code = result_code};
  if (is_code_in_set(result_code, NARROW_CODES))
    callable.word_stub = vf_get_generated_word_stub(plan);
  else
    callable.stub = vf_get_generated_stub(plan);
  return callable;
}

/* Cache entries that are never evicted. Entry 0 is always empty; any other is immutable once its index is published. */
[[gnu::visibility("hidden")]] extern struct callable vf_permanent_entries[PERMANENT_CAPACITY];

/* Returns the index of `key` in vf_permanent_entries, or 0 if it is absent. Lock-free. */
unsigned vf_find_permanent_entry(const struct key *key);
/* Looks up or creates the plan for a `key` that is not in vf_permanent_entries, and may add `key` there. Returns a plan
 * that the caller frees, or nullptr if vf_translate_key fails. */
struct vffi_plan *vf_find_or_create_plan(const struct key *key);
