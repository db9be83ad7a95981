/* The text format, for a terminal. The last line is the summary from format_run_summary_line. */
#include <string.h>

#include "reports/formats/descriptions.h"
#include "reports/formats/page.h"
#include "reports/model/report_schema.h"

static void write_signature(FILE *out, const char *signature) {
  g_autofree char *lines = split_signature_lines(signature);
  write_indented_text(out, lines);
}

/* Groups the findings that differ only in their ISA level. Returns a GPtrArray of groups, in order of first
 * occurrence; each group is a non-empty GPtrArray that borrows its findings. */
static GPtrArray *group_findings_across_levels(const GPtrArray *findings) {
  GPtrArray *groups = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
  g_autoptr(GHashTable) groups_by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
  FOR_EACH_POINTER (struct reported_finding, finding, findings) {
    g_autofree char *key = g_strdup_printf("%d\n%s\n%s\n%s\n%s", finding->is_waived, get_text_or_empty(finding->origin),
                                           finding->target, finding->class_id, finding->signature);
    GPtrArray *group = g_hash_table_lookup(groups_by_key, key);
    if (!group) {
      group = g_ptr_array_new();
      g_ptr_array_add(groups, group);
      g_hash_table_insert(groups_by_key, g_steal_pointer(&key), group);
    }
    g_ptr_array_add(group, finding);
  }
  return groups;
}

/* The headline of the first finding of `group`, with the ISA levels of all. The caller frees it. */
static char *format_group_headline(const GPtrArray *group) {
  g_autoptr(GPtrArray) levels = create_string_list();
  FOR_EACH_POINTER (const struct reported_finding, finding, group)
    append_unique_string(levels, finding->isa);
  g_autofree char *last_level = g_ptr_array_steal_index(levels, levels->len - 1);
  g_autofree char *other_levels = join_strings(levels, ", ");
  g_autofree char *level_list = g_strconcat(other_levels, levels->len ? " and " : "", last_level, nullptr);
  struct reported_finding combined = *(const struct reported_finding *)group->pdata[0];
  combined.isa = level_list;
  return format_finding_headline(&combined);
}

static void write_failing_group(FILE *out, const GPtrArray *group, bool should_show_gdb) {
  const struct reported_finding *finding = group->pdata[0];
  g_autofree char *headline = format_group_headline(group);
  fputs(headline, out);
  if (group->len > 1)
    fprintf(out, " (%u findings; shown for %s)", group->len, finding->isa);
  if (finding->signature_count > 1)
    fprintf(out, ", in %zu signatures", finding->signature_count);
  fputc('\n', out);
  if (has_text(finding->title))
    fprintf(out, "  %s\n", finding->title);
  write_signature(out, finding->signature);
  FOR_EACH_POINTER (char, line, finding->explanation)
    fprintf(out, "  %s\n", line);
  bool is_header_layout = !has_text(finding->signature) && g_strcmp0(finding->kind, "layout") == 0;
  if (!finding->is_known && !is_header_layout && strcmp(finding->minimal_signature, finding->signature) != 0) {
    fprintf(out, "  shrunk, at %s:\n", finding->minimal_isa);
    write_signature(out, finding->minimal_signature);
  }
  if (has_text(finding->directory))
    fprintf(out, "  saved with a bug report in %s\n", finding->directory);
  if (should_show_gdb)
    fprintf(out, "  to debug: %s\n",
            has_text(finding->gdb_command) ? finding->gdb_command : "there is no call to step through");
  fputc('\n', out);
}

/* Writes the failing findings in full, then two lines for each waived one. */
static void write_findings(FILE *out, const struct run_report *report, bool should_show_gdb) {
  g_autoptr(GPtrArray) groups = group_findings_across_levels(report->findings);
  FOR_EACH_POINTER (const GPtrArray, group, groups)
    if (is_failing_finding(report, group->pdata[0]))
      write_failing_group(out, group, should_show_gdb);
  FOR_EACH_POINTER (const GPtrArray, group, groups) {
    const struct reported_finding *finding = group->pdata[0];
    if (!finding->is_waived)
      continue;
    g_autofree char *headline = format_group_headline(group);
    fprintf(out, "%s\n  %s\n\n", headline, get_finding_title(finding));
  }
}

static void write_known_classes(FILE *out, const struct run_report *report) {
  const char *heading = "Known classes that occurred, with their signature counts:\n";
  for (const struct target *target = targets; target < targets + TARGET_COUNT; target++) {
    FOR_EACH_POINTER (struct reported_finding, finding, report->findings) {
      if (is_failing_finding(report, finding) || finding->is_waived || strcmp(finding->target, target->name) != 0)
        continue;
      fprintf(out, "%s%6zu  %s  %-17s  %s\n", heading, finding->signature_count, finding->class_id, target->name,
              get_finding_title(finding));
      heading = "";
    }
  }
  fputs(*heading ? "" : "\n", out);
  FOR_EACH_POINTER (struct fixed_class, class, report->fixed_classes) {
    g_autofree char *description = describe_fixed_class(class);
    fprintf(out, "%s\n", description);
  }
  fputs(report->fixed_classes->len ? "\n" : "", out);
}

static void write_platforms(FILE *out, const GPtrArray *platforms) {
  FOR_EACH_POINTER (struct reported_platform, platform, platforms) {
    const struct reported_party *vffi = find_reported_party(platform, "vffi");
    if (platform == platforms->pdata[0])
      fprintf(out, "%-17s %-8s %-6s %10s %10s%s\n", "target", "isa", "runs", "signatures", "calls",
              vffi ? "  vffi passed  refused  passed by dialect" : "");
    fprintf(out, "%-17s %-8s %-6s %10zu %10zu", platform->target, platform->isa,
            platform->is_emulated ? "QEMU" : "native", platform->signature_count, platform->call_count);
    if (vffi)
      fprintf(out, " %12zu %8zu %17zu", vffi->confirmed_count, vffi->refused_count,
              platform->confirmed_count - MIN(platform->confirmed_count, vffi->confirmed_count));
    fputc('\n', out);
  }
  fputs(platforms->len ? "\n" : "", out);
}

static void write_run_report_text(FILE *out, const struct run_report *report, bool should_show_gdb) {
  g_autofree char *tables = format_explain_tables(report);
  g_autofree char *notes = format_run_notes(report);
  g_autofree char *verdict = format_run_summary_line(report);
  fputs(tables, out);
  write_findings(out, report, should_show_gdb);
  write_known_classes(out, report);
  write_platforms(out, report->platforms);
  fprintf(out, "%s%s\n", notes, verdict);
}

static void write_text_heading(FILE *out, int level, const char *text) {
  fprintf(out, "%s%s\n\n", level == 2 ? "== " : "", text);
}

static void write_text_paragraph(FILE *out, const char *text) {
  fprintf(out, "%s\n\n", text);
}

static void write_text_table(FILE *out, const struct page_table *table) {
  const struct table_cell *cells = (void *)table->cells->data;
  g_autofree size_t *widths = g_new0(size_t, table->column_count);
  for (size_t i = 0; i < table->cells->len; i++)
    widths[i % table->column_count] = MAX(widths[i % table->column_count], strlen(cells[i].text));
  for (size_t i = 0; i < table->cells->len; i++) {
    if ((i + 1) % table->column_count)
      fprintf(out, "  %-*s", (int)widths[i % table->column_count], cells[i].text);
    else
      fprintf(out, "  %s\n", cells[i].text);
  }
  fputc('\n', out);
}

static const struct markup markup = {.write_heading = write_text_heading,
                                     .write_paragraph = write_text_paragraph,
                                     .write_code = write_indented_code,
                                     .write_table = write_text_table};

static void write_diff(FILE *out, const struct diff_report *diff) {
  g_autofree char *verdict = format_diff_summary_line(diff);
  write_diff_page(&(struct page){out, &markup}, diff);
  fprintf(out, "%s\n", verdict);
}

static void write_history(FILE *out, const struct history_report *history) {
  write_history_page(&(struct page){out, &markup}, history);
}

static void write_labelled_list(FILE *out, const char *label, const GPtrArray *strings, const char *separator) {
  g_autofree char *text = join_strings(strings, separator);
  if (strings->len)
    fprintf(out, "%s%s\n", label, text);
}

static void write_doctor_report_text(FILE *out, const struct doctor_report *doctor) {
  struct doctor_report *printable = copy_record(&doctor_report_schema, doctor);
  fputs("Compilers\n", out);
  FOR_EACH_POINTER (struct doctor_compiler, compiler, printable->compilers)
    fprintf(out, "  %-17s %-9s %-8s %s%s\n", compiler->target, compiler->name, compiler->version, compiler->path,
            compiler->is_reference ? " (modelled)" : "");
  write_labelled_list(out, "  Clang on PATH: ", printable->clangs, ", ");
  fputs("Targets\n", out);
  FOR_EACH_POINTER (struct doctor_platform, platform, printable->platforms)
    fprintf(out, "  %-17s %-9s %-8s %s\n", platform->target, platform->isa, platform->is_working ? "works" : "FAILS",
            platform->emulator ? platform->emulator : "native");
  fprintf(out, "Libraries\n  Jansson %s, xxHash %s\n", printable->libraries.jansson_version,
          printable->libraries.xxhash_version);
  write_labelled_list(out, "Left out\n  ", printable->omissions, "\n  ");
  write_labelled_list(out, "Modelled compilers that could be added\n  ", printable->suggestions, "\n  ");
  free_record(&doctor_report_schema, printable);
}

const struct report_format text_format = {"text", write_run_report_text, write_diff, write_history,
                                          write_doctor_report_text};
