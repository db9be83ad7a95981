/* Compiles a user's declarations together with the C that the harness generates for them, and compares the layouts.
 * Only this check detects a misparsed type, because all parties are generated from the same parse result. */
#pragma once

#include "oracles/input/case_file.h"
#include "oracles/model/platform.h"
#include "oracles/support/run_context.h"

/* Cancels the run if a compiler and abifuzz's parser lay out a named type of `functions`, from `file`, differently.
 * Returns false if inconclusive: every compiler rejected a type, crashed or timed out. Thread-safe. */
[[nodiscard]] bool verify_source_layout(struct run_context *context, const struct platform *platform,
                                        const struct case_file *file, const struct vffi_declaration *functions);
