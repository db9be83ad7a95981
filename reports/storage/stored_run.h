/* The directory of a run: run.json, the signature log and the findings. It is updated during the run, and each file or
 * finding directory is created atomically. A stored run owns its fields, and is not thread-safe. */
#pragma once

#include "reports/model/report.h"
#include "reports/storage/signature_log.h"

typedef struct stored_run {
  char *directory, *report_path, *log_path;
  char *id, *start_time;     /* nullptr if the loaded report was written to stdout, not stored */
  struct run_report *report; /* as loaded or last saved; nullptr in a new run before the first save */
  struct signature_log log;  /* open while writing */
  int lock_descriptor;       /* -1 unless writing */
} stored_run;

/* Loads a run from `path`, its directory or its JSON report. Includes findings saved after the latest checkpoint. */
[[nodiscard]] struct stored_run *load_stored_run(const char *path, GError **error);
/* Starts a new run in `directory`, and locks it against other processes. The first save_stored_run renames an existing
 * run.json to run.N.json, with the lowest unused N from 1. */
[[nodiscard]] struct stored_run *create_stored_run(const char *directory, GError **error);
/* Locks the directory of a loaded `run`, and reopens its signature log for appending at the latest checkpoint. */
[[nodiscard]] bool reopen_stored_run(struct stored_run *run, GError **error);
/* Sets the `id`, `start_time` and `signature_log` of `report`, writes it to run.json, and copies it to `run->report`.
 * `run->log` must be open. */
[[nodiscard]] bool save_stored_run(struct stored_run *run, struct run_report *report, GError **error);
/* Records `failure` in the latest checkpoint of `run`, which stays resumable. Does nothing unless `run->log` is open
 * and a checkpoint exists. */
[[nodiscard]] bool record_run_failure(struct stored_run *run, const char *failure, GError **error);
void free_stored_run(struct stored_run *run);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(stored_run, free_stored_run)

/* Calls `visit` for each signature log entry of `run` up to the latest checkpoint. A nullptr `visit` only validates. */
[[nodiscard]] bool visit_stored_signatures(const struct stored_run *run, signature_log_visitor *visit, void *context,
                                           GError **error);
