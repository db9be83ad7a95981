/* The report of one command that makes calls, as docs/runs.md describes it. report_schema.c maps it to JSON.
 *
 * A report owns all of its strings, lists and records, although the strings are const. Strings are printable UTF-8
 * unless stated otherwise; set_report_text replaces one. Lists are never nullptr. A `has_` flag, `is_compiler` or
 * `is_ffi` says whether the JSON has the corresponding keys. A report may be read by several threads, but not while it
 * is modified. */
#pragma once

#include "oracles/support/collections.h"

constexpr size_t REPORT_FORMAT_VERSION = 1;

/* The first message for each reason for which a party skipped a signature, or nullptr if the reason did not occur. */
struct party_skip_reasons {
  const char *lacking, *refused, *rejected, *crashed, *too_large, *rejected_ordinary;
};

/* Signature counts of one party on one platform. */
struct reported_party {
  const char *name, *version; /* `version` may be nullptr */
  struct party_skip_reasons reasons;
  size_t called_count, lacking_count, refused_count, rejected_count, crashed_count, too_large_count;
  bool is_compiler;
  GPtrArray *compile_command;
  bool is_ffi;
  size_t confirmed_count, refused_as_observed_count, refused_as_failing_count;
  /* The following fields are optional, because reports from release d1fc3dc lack their JSON keys. */
  bool has_profile, has_profile_note, has_rejected_ordinary_count, has_refused_for_other_versions_count;
  const char *profile, *profile_note; /* either may be nullptr */
  size_t rejected_ordinary_count, refused_for_other_versions_count;
};

struct reported_callee {
  const char *name;
  size_t signature_count, failure_count;
};

struct reported_caller {
  const char *name;
  GPtrArray *callees; /* struct reported_callee */
};

/* The counters of one target at one ISA level. */
typedef struct reported_platform {
  const char *target, *isa;
  bool is_emulated;
  size_t signature_count, variadic_count, confirmed_count, vector_pcs_count, uncalled_count, call_count;
  GPtrArray *parties; /* struct reported_party */
  GPtrArray *callers; /* struct reported_caller */
} reported_platform;

/* The `expected` and `received` bytes of `field` in value `value_index` (0 is the result; arguments count from 1). */
struct reported_mismatch {
  size_t value_index;
  const char *field, *expected, *received;
};

struct reported_span {
  size_t value_index, begin, end;
  const char *register_file, *location;
  bool is_by_reference;
};

/* The locations that one party writes or reads. */
struct reported_view {
  const char *party;
  bool is_writer;
  GPtrArray *spans; /* struct reported_span */
};

typedef struct reported_finding {
  const char *class_id, *kind, *target, *isa, *signature, *minimal_signature, *minimal_isa, *cause, *sign;
  const char *title, *origin; /* either may be nullptr */
  bool is_known;
  bool is_waived; /* by --known in a check; the JSON has the key only if it is true */
  int culprit;
  GPtrArray *parties, *roles, *explanation;
  struct reported_mismatch *mismatch; /* nullptr unless received bytes differ from the expected bytes */
  GPtrArray *views;                   /* struct reported_view */
  const char *replay_command;
  const char *directory, *case_file, *gdb_command; /* for display only; nullptr unless the finding is saved */
  size_t signature_count;
  const char *run_id;            /* set only in a saved finding's finding.json */
  bool has_other_run_pass_count; /* true only in a diff_report */
  size_t other_run_pass_count;
} reported_finding;

/* The first occurrence of `class_id`, in `seconds` from the start of the campaign. */
struct timeline_event {
  const char *class_id;
  double seconds;
};

/* A known class that no longer fails. */
struct fixed_class {
  const char *class_id, *target, *title;
};

struct reported_value {
  size_t value_index;
  const char *label;
  bool has_difference;
  GPtrArray *locations, *layouts; /* one string for each party of the table */
};

typedef struct reported_table {
  const char *origin; /* may be nullptr */
  const char *target, *isa, *signature;
  GPtrArray *parties, *roles, *skip_reasons;
  GPtrArray *values; /* struct reported_value */
} reported_table;

/* Counts, by role and placement, of the values whose type is or contains `kind`. */
struct kind_coverage {
  const char *kind;
  size_t register_argument_count, memory_argument_count, register_result_count, memory_result_count, variadic_count;
};

struct target_coverage {
  const char *target;
  GPtrArray *kinds; /* struct kind_coverage */
};

struct reported_simd_checks {
  size_t lane_operation_count, map_count, name_count, skipped_count;
};

struct reported_sources {
  size_t random_count, guided_count, enumeration_count;
  bool has_counts; /* true only in a campaign's report */
};

/* What --known and --skip waived in a check. Both string lists are sorted. */
struct reported_waivers {
  size_t finding_count, function_count;
  GPtrArray *function_names;
  GPtrArray *unmatched_patterns; /* the values of --skip that match no function */
};

/* The options that `--resume` restores, and that `merge` compares between shards. */
struct run_settings {
  size_t shard_index, shard_count;
  const char *input_hash;   /* the hash of the input files; nullptr in a campaign */
  GPtrArray *skip_patterns; /* the values of --skip */
  bool has_campaign_settings;
  size_t signature_limit; /* 0 for a timed campaign */
  double time_limit_seconds;
  size_t source_mask;
  bool is_blind, has_panel;
  GPtrArray *targets, *levels, *parties, *party_versions;
  GPtrArray *known_paths, *replay_paths; /* exact bytes, which need not be printable */
};

struct enumeration_position {
  const char *target;
  size_t index;
};

/* A signature that was still in the triage queue at the latest checkpoint. */
struct pending_recheck {
  const char *target, *isa, *signature;
  GPtrArray *assigned_class_ids;
};

/* The state of an unfinished campaign at its latest checkpoint. */
struct run_progress {
  size_t next_index;
  bool has_replayed;
  GPtrArray *enumeration_positions; /* struct enumeration_position */
  GPtrArray *rechecks;              /* struct pending_recheck */
};

struct signature_log_reference {
  const char *file_name;
  size_t byte_count;
};

/* One input run of a merged run. The fields are copied from the input's run_report. */
struct run_part {
  const char *id, *command, *failure;
  bool has_seed;
  uint64_t seed;
  struct run_settings *settings;
  size_t signature_count;
};

typedef struct run_report {
  size_t format_version;
  const char *command;
  bool has_seed;
  uint64_t seed;
  double seconds;
  const char *failure; /* why the results are incomplete, or nullptr */
  size_t signature_count, cross_target_count, replayed_count;
  bool was_replayed_in_process;
  struct reported_simd_checks simd_checks;
  struct reported_sources sources;
  GPtrArray *platforms;                          /* struct reported_platform */
  GPtrArray *omissions;                          /* a message for each skipped target, ISA level or function */
  GPtrArray *findings;                           /* struct reported_finding */
  struct reported_waivers *waivers;              /* nullptr if nothing is waived and there is no --skip */
  GPtrArray *timeline;                           /* struct timeline_event, in order of time */
  GPtrArray *fixed_classes;                      /* struct fixed_class */
  GPtrArray *tables;                             /* struct reported_table */
  GPtrArray *coverage;                           /* struct target_coverage */
  struct run_settings *settings;                 /* nullptr in a merged run */
  struct run_progress *progress;                 /* nullptr unless the campaign can be resumed */
  const char *id, *start_time;                   /* nullptr unless the run is stored */
  struct signature_log_reference *signature_log; /* nullptr unless the run is stored */
  GPtrArray *parts;                              /* struct run_part; empty unless the run is merged */
} run_report;

struct run_report *copy_run_report(const struct run_report *report);
void free_run_report(struct run_report *report);
void free_reported_finding(struct reported_finding *finding);
void free_reported_table(struct reported_table *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(run_report, free_run_report)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(reported_finding, free_reported_finding)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(reported_table, free_reported_table)

/* Reads the JSON report at `path`. `error` names `path`, and any key that is missing or has the wrong type. */
[[nodiscard]] struct run_report *read_run_report(const char *path, GError **error);

/* Each setter stores a deep copy of its last argument, which may be nullptr. A nullptr list is copied as empty. */
void set_report_text(const char **field, const char *text);
void set_report_settings(struct run_report *report, const struct run_settings *settings);
void set_report_progress(struct run_report *report, const struct run_progress *progress);
/* Sets `finding->directory`, which may be nullptr, and the `case_file` and `replay_command` derived from it. */
void set_finding_directory(struct reported_finding *finding, const char *directory);

/* Adds the counters of `other` to `sum`, and appends the findings that `sum` lacks. With `is_continuation`, `other`
 * ran after `sum`, as in a resumed run; otherwise they ran concurrently, as shards do. */
void add_run_report(struct run_report *sum, const struct run_report *other, bool is_continuation);
/* Adds the lists of `other`, which may be nullptr, to `report->waivers`. Then removes the patterns that match one of
 * the function names, and recomputes both counts. */
void add_report_waivers(struct run_report *report, const struct reported_waivers *other);
/* Sums the counters of all platforms of `target`, or of all targets if `target` is nullptr. The caller frees the sum.
 */
struct reported_platform *sum_platforms(const struct run_report *report, const char *target);
void free_reported_platform(struct reported_platform *platform);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(reported_platform, free_reported_platform)

bool is_campaign_report(const struct run_report *report);
/* Whether `finding` causes exit status 1: always, unless `report` is a campaign and the finding's class is known. */
bool is_failing_finding(const struct run_report *report, const struct reported_finding *finding);
size_t count_failing_reported_findings(const struct run_report *report);
/* The find_reported_ functions return nullptr if there is no match. */
struct reported_finding *find_reported_finding(const struct run_report *report, const char *class_id);
struct reported_platform *find_reported_platform(const struct run_report *report, const char *target, const char *isa);
struct reported_party *find_reported_party(const struct reported_platform *platform, const char *name);

/* Returns a new string that summarizes `report`, such as "120 signatures in 1.5 s, seed 7: 0 new findings". */
char *format_run_summary_line(const struct run_report *report);
/* Returns a new string with the sorted toolchain versions of `report`, such as "clang 22.1.0, gcc 12.2.0". */
char *format_run_toolchains(const struct run_report *report);

static inline bool has_text(const char *text) {
  return text && *text;
}

static inline const char *get_text_or_empty(const char *text) {
  return text ? text : "";
}

/* Returns the string at `index` of `list`, or "" if `index` is out of range. */
static inline const char *get_string_or_empty(const GPtrArray *list, size_t index) {
  return index < list->len ? get_string(list, index) : "";
}

static inline const char *get_plural_suffix(size_t count) {
  return count == 1 ? "" : "s";
}
