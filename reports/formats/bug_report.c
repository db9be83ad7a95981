/* Generates a finding's report.md. User and compiler text is in code blocks, so it is not parsed as Markdown. */
#include <string.h>

#include "oracles/support/text.h"
#include "reports/formats/descriptions.h"
#include "reports/formats/documents.h"
#include "reports/formats/page.h"
#include "reports/model/from_results.h"

static void write_reproducer_section(FILE *out, const struct reproducer *reproducer) {
  fputs("\n## To reproduce\n\n", out);
  if (!reproducer->files->len) {
    fputs("Only abifuzz can reproduce this finding. In this directory, run `abifuzz repro .`\n", out);
    return;
  }
  fputs("`./run.sh` needs no abifuzz, and exits with 1 if the failure shows.\n", out);
  if (reproducer->control)
    fprintf(out, "`control/run.sh` passes, with:\n\n    %s\n", reproducer->control);
  FOR_EACH (struct reproducer_file, file, reproducer->files) {
    if (strchr(file->name, '/') || strcmp(file->name, "main.c") == 0)
      continue;
    fprintf(out, "\n### %s\n\n", file->name);
    write_indented_text(out, file->text);
  }
}

char *format_bug_report(const struct finding *finding, const struct reproducer *reproducer) {
  struct text_stream stream;
  FILE *out = open_text_stream(&stream);
  const struct class *class = finding->class;
  const struct platform *platform = finding->platform;
  fprintf(out, "# ABI %s finding on %s (%s), class %s\n\n", finding_kind_names[class->pattern.kind],
          platform->target->name, platform->level->name, class->id);
  if (get_class_title(class))
    fprintf(out, "    %s\n\n", get_class_title(class));
  fputs("## Parties\n\n", out);
  for (const struct party *party = platform->parties; party < platform->parties + platform->party_count; party++)
    if (has_string(finding->parties, party->name))
      fprintf(out, "    %s%s%s\n", party->name, party->version ? ", version " : "", get_text_or_empty(party->version));
  fputs("\n## Signature\n\n", out);
  write_indented_text(out, finding->signature);
  fputs("\n## What happened\n\n", out);
  FOR_EACH_POINTER (char, line, finding->explanation)
    write_indented_text(out, line);
  if (reproducer->table && reproducer->table->parties->len) {
    g_autoptr(reported_table) table = create_reported_table(reproducer->table);
    g_autofree char *text = format_placement_table(table);
    fprintf(out, "\n## Placement of each value, by party\n\nAn asterisk marks a difference.\n\n%s", text);
  }
  write_reproducer_section(out, reproducer);
  return close_text_stream(&stream);
}
