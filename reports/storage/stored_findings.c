#include "reports/storage/stored_findings.h"

#include <string.h>
#include <unistd.h>

#include "oracles/reproducer/reproducer.h"
#include "oracles/support/files.h"
#include "reports/model/report_schema.h"

static const char *get_directory_name(const struct reported_finding *finding) {
  return basename(get_text_or_empty(finding->directory));
}

/* Uses only the base name of `finding->directory`, so the result cannot escape `run_directory`. Returns nullptr if
 * save_finding could not have generated that base name. */
static char *create_finding_path(const struct reported_finding *finding, const char *run_directory) {
  const char *name = get_directory_name(finding);
  bool is_valid = *name && *name != '.' && !name[strspn(name, "0123456789abcdefghijklmnopqrstuvwxyz-.")];
  return is_valid ? g_strdup_printf("%s/findings/%s", run_directory, name) : nullptr;
}

void relocate_finding(struct reported_finding *finding, const char *run_directory) {
  g_autofree char *path = create_finding_path(finding, run_directory);
  set_finding_directory(finding, path);
  /* `gdb_command` is "(cd DIRECTORY || exit; ...)". DIRECTORY may contain " || exit; ", so find the last occurrence. */
  const char *suffix = path ? g_strrstr(get_text_or_empty(finding->gdb_command), " || exit; ") : nullptr;
  g_autofree char *quoted_path = suffix ? quote_shell_word(path) : nullptr;
  g_autofree char *command = suffix ? g_strconcat("(cd ", quoted_path, suffix, nullptr) : nullptr;
  set_report_text(&finding->gdb_command, command);
}

bool copy_finding_directory(struct reported_finding *finding, const char *source_run_directory,
                            const char *destination_run_directory, GError **error) {
  g_autofree char *source = create_finding_path(finding, source_run_directory);
  g_autofree char *destination = create_finding_path(finding, destination_run_directory);
  relocate_finding(finding, destination_run_directory);
  return !source || copy_tree(source, destination, error);
}

void append_unlisted_findings(struct run_report *report, const char *run_directory) {
  g_autofree char *findings_path = g_strconcat(run_directory, "/findings", nullptr);
  g_autoptr(GPtrArray) paths = create_string_list();
  (void)list_files(findings_path, ".json", paths, nullptr); /* fails if the run saved no finding */
  g_autoptr(GHashTable) listed_names = g_hash_table_new(g_str_hash, g_str_equal);
  FOR_EACH_POINTER (struct reported_finding, finding, report->findings)
    g_hash_table_add(listed_names, (char *)get_directory_name(finding));
  FOR_EACH_POINTER (char, path, paths) {
    /* `findings_path` may also contain findings of earlier runs, and the user's own JSON files. */
    g_autoptr(reported_finding) finding = read_record(&reported_finding_schema, path, nullptr);
    if (!finding || g_strcmp0(finding->run_id, report->id) != 0 ||
        g_hash_table_contains(listed_names, get_directory_name(finding)))
      continue;
    set_report_text(&finding->run_id, nullptr);
    finding->signature_count = !is_campaign_report(report); /* 0 in a campaign: --resume counts it again */
    g_ptr_array_add(report->findings, g_steal_pointer(&finding));
  }
}

static bool validate_path_is_not_symlink(const char *path, GError **error) {
  return !g_file_test(path, G_FILE_TEST_IS_SYMLINK) ||
         set_error(error, "%s is a symbolic link, which could point outside the stored run", path);
}

bool validate_finding_directories(const struct run_report *report, const char *run_directory, GError **error) {
  g_autofree char *findings_path = g_strconcat(run_directory, "/findings", nullptr);
  if (!validate_path_is_not_symlink(findings_path, error))
    return false;
  FOR_EACH_POINTER (struct reported_finding, finding, report->findings) {
    g_autofree char *path = create_finding_path(finding, run_directory);
    if (path && access(path, F_OK) != 0)
      return set_system_error(error, "cannot access the finding directory %s", path);
    if (path && !validate_path_is_not_symlink(path, error))
      return false;
  }
  return true;
}

bool remove_temporary_findings(const char *run_directory, GError **error) {
  g_autofree char *findings_path = g_strconcat(run_directory, "/findings", nullptr);
  if (!validate_path_is_not_symlink(findings_path, error))
    return false;
  remove_matching_paths(findings_path, ".+([0-9]).part");
  return true;
}
