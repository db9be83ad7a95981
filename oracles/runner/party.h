/* The signature under test, and each party's code and layout for it. The runner is single-threaded. */
#pragma once

#include "oracles/runner/protocol.h"

struct test_signature {
  const struct vffi_signature *signature;
  struct vffi_target target;
  struct type_table table;
  struct layout_cursor *cursors;   /* indexed like `table`; see layout.h */
  const struct endpoint *compiled; /* the first compiled party that is executed, or nullptr */
};

/* One party's caller, callee and layout tables for one signature. protocol.h specifies the table formats. */
struct endpoint {
  const unsigned (*scalars)[SCALAR_PROPERTY_COUNT];
  const unsigned *layout; /* the UNIT_LAYOUT array after its first word, the signature index */
  const uint8_t *const *samples;
  vffi_stub caller; /* a PARTY_FOREIGN endpoint has either `caller` or `callee` */
  vffi_fn callee;
  struct party_role role;
  void *ffi_state; /* owned by a prepared FFI party; nullptr for a compiled party */
};

/* A party that creates its endpoint at run time. Its callee forwards to handle_closure_call. */
struct ffi_party {
  /* Initializes `endpoint`, whose `role` is set. Returns SKIP_NONE, or a skip_reason with optional text in `error`. */
  enum skip_reason (*prepare)(const struct test_signature *test, struct endpoint *endpoint, struct vffi_error *error);
  void (*release)(void *ffi_state);
};

extern const struct ffi_party vffi_party, foreign_party;
