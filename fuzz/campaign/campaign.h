/* A campaign draws distinct signatures from three sources (guided, enumeration and random), and submits them to the
 * triage queue in rounds. With a nonzero `count` it does not use libFuzzer, so signature i of a target depends only on
 * the seed, the target and i. The caller owns the struct campaign, which is not thread-safe. */
#pragma once

#include "fuzz/campaign/bloom_filter.h"
#include "oracles/triage/queue.h"

/* The selected ISA levels of one target. */
struct platform_choice {
  const struct platform *platforms[MAX_ISA_LEVELS];
  size_t count;
};

struct campaign {
  uint64_t seed;
  size_t count; /* signatures for each target, over all shards; 0 for a timed campaign */
  double seconds;
  size_t shard_index, shard_count;
  unsigned source_mask;         /* one bit for each enum source */
  const char *corpus_directory; /* where libFuzzer's corpus persists, or nullptr */
  struct platform_choice choices[TARGET_COUNT];
  void (*on_round_end)(void *context); /* may be nullptr */
  void *context;

  /* The state that `--resume` restores. With a nonzero `count`, run_campaign recomputes `drawn_signatures`. */
  size_t next_index;
  size_t enumeration_indices[TARGET_COUNT];
  struct bloom_filter drawn_signatures[TARGET_COUNT];
};

/* Runs `campaign` until it ends and `queue` is empty, or until the run is cancelled. Frees `drawn_signatures`. */
void run_campaign(struct triage_queue *queue, struct campaign *campaign);

/* Iterates `item` over the parties of the first platform of `choice`, a platform_choice that may be empty. */
// NOLINTBEGIN(bugprone-macro-parentheses): `item` is a name to declare
#define FOR_EACH_PARTY(item, choice)                                                                                   \
  for (const struct party *item = (choice)->count ? (choice)->platforms[0]->parties : nullptr;                         \
       item && item < (choice)->platforms[0]->parties + (choice)->platforms[0]->party_count; item++)
// NOLINTEND(bugprone-macro-parentheses)
