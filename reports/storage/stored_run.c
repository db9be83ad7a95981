#include "reports/storage/stored_run.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "oracles/support/files.h"
#include "reports/model/report_schema.h"
#include "reports/storage/stored_findings.h"

struct stored_run *load_stored_run(const char *path, GError **error) {
  bool is_file = g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_DIR);
  g_autoptr(stored_run) run = g_new0(struct stored_run, 1);
  run->lock_descriptor = -1;
  run->report_path = is_file ? g_strdup(path) : g_strconcat(path, "/run.json", nullptr);
  run->directory = is_file ? g_path_get_dirname(path) : g_strdup(path);
  if (access(run->report_path, R_OK) != 0) {
    set_error(error, "cannot read %s: %s; expected a run directory that --out has created", run->report_path,
              g_strerror(errno));
    return nullptr;
  }
  struct run_report *report = run->report = read_run_report(run->report_path, error);
  if (!report)
    return nullptr;
  run->id = g_strdup(report->id);
  run->log_path = g_strconcat(run->directory, "/tried-", run->id, nullptr);
  run->start_time = g_strdup(report->start_time);
  if (has_text(report->failure) && has_text(report->id))
    append_unlisted_findings(report, run->directory);
  /* A report without `signature_log` was written to stdout, so `directory` does not contain its findings. */
  if (report->signature_log)
    FOR_EACH_POINTER (struct reported_finding, finding, report->findings)
      relocate_finding(finding, run->directory);
  return g_steal_pointer(&run);
}

/* Fails unless `signature_log` names tried-ID, so an edited report cannot select another file to read or truncate. */
static bool validate_log_reference(const struct stored_run *run, GError **error) {
  if (!run->report->signature_log)
    return set_error(
        error,
        "%s: the report has no signature log (key 'tried'); store the run with --out DIR, and pass that directory",
        run->report_path);
  const char *name = run->report->signature_log->file_name;
  if (!run->id || strchr(run->id, '/') || !g_str_equal(name, basename(run->log_path)))
    return set_error(
        error, "%s: 'tried.file' is '%s' and 'id' is '%s'; expected tried-ID, where ID is 'id' and contains no '/'",
        run->report_path, name, get_text_or_empty(run->id));
  return true;
}

bool visit_stored_signatures(const struct stored_run *run, signature_log_visitor *visit, void *context,
                             GError **error) {
  return validate_log_reference(run, error) &&
         read_signature_log(run->log_path, run->report->signature_log->byte_count, visit, context, error);
}

static bool lock_directory(struct stored_run *run, GError **error) {
  if (!create_directories(run->directory, error))
    return false;
  run->lock_descriptor = open(run->directory, O_RDONLY | O_CLOEXEC);
  if (flock(run->lock_descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
    return set_error(error, "another abifuzz is writing to %s; pass a different --out directory", run->directory);
  /* With the lock held, any temporary file is from a killed process. */
  if (!remove_temporary_findings(run->directory, error))
    return false;
  remove_matching_paths(run->directory, "run.json.+([0-9]).part*");
  return true;
}

struct stored_run *create_stored_run(const char *directory, GError **error) {
  g_autoptr(GDateTime) now = g_date_time_new_now_utc();
  g_autoptr(stored_run) run = g_new0(struct stored_run, 1);
  *run = (struct stored_run){.directory = g_strdup(directory),
                             .report_path = g_strconcat(directory, "/run.json", nullptr),
                             .id = g_strdup_printf("%08x%08x", arc4random(), arc4random()),
                             .start_time = g_date_time_format(now, "%FT%TZ"),
                             .lock_descriptor = -1};
  run->log_path = g_strconcat(directory, "/tried-", run->id, nullptr);
  if (!lock_directory(run, error) || !create_signature_log(&run->log, run->log_path, error))
    return nullptr;
  return g_steal_pointer(&run);
}

bool reopen_stored_run(struct stored_run *run, GError **error) {
  return lock_directory(run, error) && validate_log_reference(run, error) &&
         reopen_signature_log(&run->log, run->log_path, run->report->signature_log->byte_count, error);
}

/* Returns the first of run.1.json, run.2.json and so on that does not exist in `directory`. */
static char *create_backup_path(const char *directory) {
  for (unsigned number = 1;; number++) {
    g_autofree char *path = g_strdup_printf("%s/run.%u.json", directory, number);
    if (access(path, F_OK) != 0)
      return g_steal_pointer(&path);
  }
}

/* Atomically writes `report` to run.json. The first save then keeps the previous run.json as run.N.json. */
static bool write_report(const struct stored_run *run, const struct run_report *report, GError **error) {
  g_autofree char *json = format_record_json(&run_report_schema, report);
  g_autofree char *path = g_strconcat(run->directory, "/run.json", nullptr);
  g_autofree char *temporary_path = g_strdup_printf("%s.%d.part", path, getpid());
  if (!write_file(temporary_path, json, -1, error))
    return false;
  g_autofree char *backup_path = run->report ? nullptr : create_backup_path(run->directory);
  if (backup_path && rename(path, backup_path) != 0 && errno != ENOENT) {
    set_system_error(error, "cannot rename %s to %s", path, backup_path);
  } else if (rename(temporary_path, path) != 0) {
    set_system_error(error, "cannot rename %s to %s", temporary_path, path);
    if (backup_path)
      rename(backup_path, path);
  } else {
    return true;
  }
  unlink(temporary_path);
  return false;
}

bool save_stored_run(struct stored_run *run, struct run_report *report, GError **error) {
  if (fflush(run->log.file) != 0 || ferror(run->log.file))
    return set_system_error(error, "cannot flush the signature log %s", run->log_path);
  set_report_text(&report->id, run->id);
  set_report_text(&report->start_time, run->start_time);
  free_record(&signature_log_reference_schema, report->signature_log);
  report->signature_log =
      copy_record(&signature_log_reference_schema,
                  &(struct signature_log_reference){basename(run->log_path), (size_t)ftell(run->log.file)});
  if (!write_report(run, report, error))
    return false;
  free_run_report(run->report);
  run->report = copy_run_report(report);
  return true;
}

bool record_run_failure(struct stored_run *run, const char *failure, GError **error) {
  if (!run->log.file || !run->report)
    return true;
  set_report_text(&run->report->failure, failure);
  return write_report(run, run->report, error);
}

void free_stored_run(struct stored_run *run) {
  if (!run)
    return;
  if (run->log.file && !run->report) /* no report refers to the log */
    unlink(run->log_path);
  close_signature_log(&run->log);
  if (run->lock_descriptor >= 0)
    close(run->lock_descriptor);
  free_run_report(run->report);
  g_free(run->directory);
  g_free(run->report_path);
  g_free(run->log_path);
  g_free(run->id);
  g_free(run->start_time);
  g_free(run);
}
