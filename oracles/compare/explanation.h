/* Converts a verdict to a finding: the failed call, the corrupted bytes and each party's placement. Thread-safe. */
#pragma once

#include "oracles/compare/symptom.h"
#include "oracles/model/finding.h"

/* Returns a new finding for `evidence`, without a class. `named_signature` is the signature of `evidence->test_case`
 * with the user's identifiers, or nullptr. */
struct finding *explain_verdict(const struct evidence *evidence, const struct vffi_signature *named_signature);
