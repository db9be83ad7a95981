/* The waivers of `check`, `explain` and `shrink`: --known waives classes, and --skip waives functions. A waived finding
 * or function appears in the report, but does not affect the exit status. Not thread-safe. */
#pragma once

#include "oracles/triage/results.h"
#include "tools/cli/options.h"

/* It owns both hash tables and their keys, and borrows `skip_patterns` and the classes. */
struct waivers {
  const GPtrArray *skip_patterns; /* a string list */
  GHashTable *function_names;     /* the set of the names that matched a pattern */
  GHashTable *classes_by_id;      /* from a waived class id to a GPtrArray of the struct class that waive it */
};

struct waivers create_waivers(const GPtrArray *skip_patterns);
void clear_waivers(struct waivers *waivers);

/* Waives the known `classes` except the first `builtin_count`, which are those of the built-in list. */
void add_waived_classes(struct waivers *waivers, const GPtrArray *classes, size_t builtin_count);
/* Returns whether a pattern matches `name`, and if so adds `name` to `waivers->function_names`. */
bool add_waived_function(struct waivers *waivers, const char *name);
/* Whether the class of `finding` is waived for the versions of its parties. Always false if one of the
 * parties is vffi. */
bool is_finding_waived(const struct waivers *waivers, const struct finding *finding);
/* Marks the waived findings of `report`, which must have been created from `results`, and sets `report->waivers`. */
void apply_waivers(const struct waivers *waivers, const struct results *results, struct run_report *report);
