/* Submits the functions of case files to a job's triage queue, omitting duplicates and other shards' functions. Except
 * in a campaign, each skipped file or function is added to the report's "Left out" list. Not thread-safe. */
#pragma once

#include "tools/cli/platform_selection.h"

/* A borrowed case file, with its functions as parsed for each selected target. */
struct parsed_input {
  const struct case_file *file;
  struct platform_choice choices[TARGET_COUNT];
  const struct vffi_declaration *functions[TARGET_COUNT];
  bool is_user_source; /* `file` is neither imported nor replayed, so findings cite its line numbers */
  /* For an imported header, a string list with the origin of each function. An empty one excludes its function. */
  const GPtrArray *origins;
  bool is_for_declared_convention; /* only the functions that name the target's calling convention are submitted */
};

/* Sets `input->functions`, and deselects each target where parsing fails, as a target-dependent sizeof can cause. */
void parse_input_for_selected_targets(struct job *job, struct parsed_input *input);
/* Submits a GArray of struct parsed_input and drains the queue. Returns the number of submitted test cases. */
size_t test_parsed_inputs(struct job *job, const GArray *inputs);
