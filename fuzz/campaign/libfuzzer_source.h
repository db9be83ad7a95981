/* The guided source. libFuzzer tests the engine in process, which is about 100 times faster than compiling, and the
 * source yields the signatures that reached new coverage. These signatures are the corpus of the next run. The source
 * borrows its queue and campaign. Only run_exploration may be concurrent with a triage round. */
#pragma once

#include "fuzz/campaign/campaign.h"

struct libfuzzer_source {
  struct triage_queue *queue;
  struct run_context *context;
  const struct campaign *campaign;
  char *corpus_directory;
  char *new_input_directory, *crash_path;  /* outputs of libFuzzer */
  GPtrArray *pending_inputs[TARGET_COUNT]; /* the texts of case files, the shortest last */
  size_t exploration_count, saved_input_count;
  double elapsed_seconds;
  process_result last_result;
  bool is_disabled; /* set after a libFuzzer crash, which every later run_exploration would repeat */
};

struct libfuzzer_source *create_libfuzzer_source(struct triage_queue *queue, const struct campaign *campaign);
/* Minimizes the corpus, and frees `source`. */
void finish_libfuzzer_source(struct libfuzzer_source *source);

/* Runs libFuzzer for `seconds` (at least 2), or a fixed input count if `seconds` is 0. Call collect_new_inputs next. */
void run_exploration(struct libfuzzer_source *source, size_t seconds);
void collect_new_inputs(struct libfuzzer_source *source);
bool has_pending_inputs(const struct libfuzzer_source *source);
/* Moves the last of `pending_inputs[target_index]`, which must not be empty, to the corpus. Returns its signature,
 * built in `types`, and sets `*platform`. Returns nullptr for an invalid input or an unselected ISA level. */
const struct vffi_signature *pop_pending_input(struct libfuzzer_source *source, struct vffi_types *types,
                                               size_t target_index, const struct platform **platform);
