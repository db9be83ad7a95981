/* struct results has the findings and counters of one abifuzz command, and is the only input of the report. It owns its
 * lists and their elements. Not thread-safe. */
#pragma once

#include "oracles/compare/placement_table.h"
#include "oracles/model/finding.h"
#include "oracles/triage/counters.h"
#include "oracles/triage/coverage.h"

/* Describes the abifuzz command that produced the results. `command` and `skip_messages` are borrowed. */
struct run_metadata {
  const char *command;
  bool is_campaign; /* there is one finding per class, and those of known classes do not affect the exit status */
  uint64_t seed;
  double seconds;
  const GPtrArray *skip_messages; /* toolchain_registry.skip_messages */
};

struct results {
  struct run_metadata metadata;
  struct run_counters counters;
  struct coverage coverage[TARGET_COUNT];
  GPtrArray *findings;      /* of struct finding */
  GPtrArray *tables;        /* of struct placement_table */
  GPtrArray *classes;       /* of struct class; see class_registry.h */
  GPtrArray *fixed_classes; /* the known elements of `classes` that no longer fail */
};

struct results *create_results(struct run_metadata metadata);
void free_results(struct results *results);
typedef struct results owned_results; /* for g_autoptr */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(owned_results, free_results)

/* The first finding of `class`, or nullptr. */
struct finding *find_class_finding(const struct results *results, const struct class *class);
/* The number of `results->findings` that cause EXIT_STATUS_FINDINGS: all, except known classes in a campaign. */
size_t count_failing_findings(const struct results *results);
