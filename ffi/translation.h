/* Translates a key into a vffi_signature, and creates its plan. Thread-safe. */
#pragma once

#include "ffi/key.h"

/* Returns the plan for `key`, for the caller to free; nullptr if a type is invalid or refused, or allocation fails. */
struct vffi_plan *vf_translate_key(const struct key *key);
