/* Checks the headers of a command, up to the calls: imports each for its platforms, compares the compilers' readings,
 * and yields the signatures to call. Not thread-safe. */
#pragma once

#include "tools/cli/inputs.h"
#include "tools/cli/submission.h"

/* Imports each input of `list` that has `is_header`, and appends its signatures to `parsed_inputs`, a GArray of struct
 * parsed_input. Clears `is_header` for one that is not valid C but is a valid case file. An invalid header adds to
 * `list->diagnostics`. The caller frees the result after the last use of `parsed_inputs`. */
GPtrArray *check_headers(struct job *job, struct input_list *list, GArray *parsed_inputs);
