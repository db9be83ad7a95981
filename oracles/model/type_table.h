/* Wraps libvffi's `struct type_table` for the harness, where an allocation failure ends the process. */
#pragma once

#include "engine/introspection.h"
#include "oracles/support/error.h"

typedef struct type_table type_table; /* for g_auto */
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(type_table, vf_free_type_table)

/* Wraps vf_init_type_table, which borrows `signature` and `prefix`. Exits if it fails or `signature` is nullptr. */
static inline struct type_table create_type_table(const struct vffi_signature *signature, const char *prefix) {
  struct type_table table = {};
  require_allocation(signature && vf_init_type_table(&table, signature, prefix) ? &table : nullptr);
  return table;
}
