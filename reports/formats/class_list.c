/* The known classes as a Markdown page. */
#include "reports/formats/documents.h"
#include "reports/formats/page.h"
#include "reports/model/from_results.h"

static void write_class_row(FILE *out, const struct class *class) {
  g_autofree char *signature = join_signature_lines(class->signature);
  fprintf(out, "| %s | %s | ", class->id, finding_kind_names[class->pattern.kind]);
  write_markdown_text(out, get_class_title(class) ? get_class_title(class) : class->cause);
  fprintf(out, " | %s | `%s` | ", class->level->name, signature);
  write_markdown_text(out, get_text_or_empty(class->known->versions_text));
  fputs(" |\n", out);
}

void write_class_list(FILE *out, const GPtrArray *classes) {
  fputs("# Known classes\n\n"
        "`abifuzz classes` writes this page from the known list, `corpus/known`, "
        "whose files also have both placements and the rule.\n"
        "Those of libffi and tcc come from `--known corpus/subjects`.\n"
        "A version that ends in `-` means that the newest one tried still has it.\n",
        out);
  for (const struct target *target = targets; target < targets + TARGET_COUNT; target++) {
    bool is_first = true;
    FOR_EACH_POINTER (struct class, class, classes) {
      if (class->pattern.target != target || class->primary != class)
        continue;
      if (is_first)
        fprintf(out,
                "\n## %s\n\n| Class | Kind | What | ISA | Minimal signature | Versions |\n|---|---|---|---|---|---|\n",
                target->name);
      is_first = false;
      write_class_row(out, class);
    }
  }
}
