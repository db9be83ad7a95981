#include "reports/storage/finding_directory.h"

#include <inttypes.h>
#include <sys/stat.h>
#include <unistd.h>

#include "oracles/input/case_file.h"
#include "oracles/support/files.h"
#include "oracles/support/text.h"
#include "reports/formats/documents.h"
#include "reports/model/from_results.h"
#include "reports/model/report_schema.h"

/* Appends the case file line "// key: value" to `text`, unless `value` is nullptr. */
static void append_case_key(GString *text, enum case_key key, const char *value) {
  if (value)
    g_string_append_printf(text, "// %s: %s\n", case_key_names[key], value);
}

static void append_case_number(GString *text, enum case_key key, uint64_t value) {
  g_string_append_printf(text, "// %s: %" PRIu64 "\n", case_key_names[key], value);
}

static char *format_case_file(const struct finding *finding) {
  const struct class *class = finding->class;
  g_autofree char *witnesses = join_strings(finding->witnesses, "; ");
  g_autofree char *versions = join_strings(finding->versions, ", ");
  GString *text = g_string_new("");
  if (!finding->is_cross_target) {
    append_case_key(text, KEY_TARGET, finding->platform->target->name);
    append_case_key(text, KEY_ISA, finding->platform->level->name);
  }
  append_case_number(text, KEY_FORMAT, CASE_FORMAT_VERSION);
  append_case_key(text, KEY_CLASS, class->id);
  append_case_key(text, KEY_KIND, finding_kind_names[class->pattern.kind]);
  append_case_key(text, KEY_PARTIES, witnesses);
  append_case_key(text, KEY_SIGN, finding->sign ? finding->sign : class->pattern.sign);
  if (finding->culprit != NO_VALUE)
    append_case_number(text, KEY_CULPRIT, finding->culprit);
  if (finding->round.is_set) {
    append_case_number(text, KEY_SEED, finding->round.seed);
    append_case_number(text, KEY_ROUND, finding->round.number);
  }
  append_case_key(text, KEY_TITLE, get_class_title(class));
  append_case_key(text, KEY_VERSIONS, *versions ? versions : nullptr);
  FOR_EACH_POINTER (char, line, finding->explanation)
    g_string_append_printf(text, "// seen: %s\n", line);
  /* A finding about a header's layout has no signature, but a known list requires a function. */
  bool needs_placeholder = !*finding->signature && class->pattern.kind == KIND_LAYOUT;
  return g_string_free(g_string_append(text, needs_placeholder ? class->signature : finding->signature), false);
}

static char *format_finding_json(const struct finding *finding, const char *run_id) {
  g_autoptr(reported_finding) record = create_reported_finding(finding);
  set_report_text(&record->run_id, get_text_or_empty(run_id));
  return format_record_json(&reported_finding_schema, record);
}

/* Appends the file `name` to `reproducer->files`, and takes ownership of its contents, `text`. */
static void add_finding_file(struct reproducer *reproducer, const char *name, char *text) {
  APPEND(reproducer->files, (struct reproducer_file){g_strdup(name), text});
}

/* Writes `files` (struct reproducer_file) to `directory`, except those whose contents are unchanged. */
static bool write_finding_files(const char *directory, const GArray *files, GError **error) {
  FOR_EACH (struct reproducer_file, file, files) {
    g_autofree char *path = g_strdup_printf("%s/%s", directory, file->name);
    g_autofree char *parent = g_path_get_dirname(path);
    g_autofree char *old_text = read_file(path, strlen(file->text), nullptr, nullptr);
    if (g_strcmp0(old_text, file->text) != 0 &&
        !(create_directories(parent, error) && write_file(path, file->text, -1, error)))
      return false;
    if (g_str_has_suffix(path, ".sh") && chmod(path, 0755) != 0)
      return set_system_error(error, "cannot set the mode of %s to 755", path);
  }
  return true;
}

/* Writes `files` to `directory`. A new directory is renamed into place; an existing one keeps the user's files. */
static bool write_finding_directory(const char *run_directory, const char *directory, const GArray *files,
                                    GError **error) {
  if (access(directory, F_OK) == 0)
    return write_finding_files(directory, files, error);
  g_autofree char *temporary_path = g_strdup_printf("%s/findings/.%d.part", run_directory, getpid());
  remove_tree(temporary_path);
  /* The rename fails if another process has just saved the same finding. */
  bool was_written = write_finding_files(temporary_path, files, error) &&
                     (rename(temporary_path, directory) == 0 || write_finding_files(directory, files, error));
  remove_tree(temporary_path);
  return was_written;
}

bool save_finding(const char *run_directory, const char *run_id, struct toolchain_registry *registry,
                  struct finding *finding, const struct evidence *evidence, GError **error) {
  g_autofree char *witnesses = join_strings(finding->witnesses, " ");
  g_autofree char *identity =
      g_strdup_printf("%s %s %s", finding->platform->level->name, witnesses, finding->signature);
  finding->directory =
      g_strdup_printf("%s/findings/%s-%08" PRIx64, run_directory, finding->class->id, hash_text(identity) >> 32);
  g_autoptr(owned_reproducer) reproducer = create_reproducer(registry, evidence);
  g_autofree char *quoted_directory = quote_shell_word(finding->directory);
  if (reproducer->gdb_command)
    finding->gdb_command = g_strdup_printf("(cd %s || exit; %s)", quoted_directory, reproducer->gdb_command);
  add_finding_file(reproducer, "report.md", format_bug_report(finding, reproducer));
  add_finding_file(reproducer, "case.h", format_case_file(finding));
  add_finding_file(reproducer, "finding.json", format_finding_json(finding, run_id));
  if (write_finding_directory(run_directory, finding->directory, reproducer->files, error))
    return true;
  g_clear_pointer(&finding->directory, g_free);
  return false;
}
