#include "reports/formats/descriptions.h"

const struct diff_group_labels diff_group_labels[DIFF_GROUP_COUNT] = {
    [DIFF_REGRESSIONS] = {"regression", "Regressions: passed before, and fail now"},
    [DIFF_NEWLY_FOUND] = {"newly found", "Newly found: not tried before"},
    [DIFF_FIXED] = {"fixed", "Fixed: tried again, and passed"},
    [DIFF_STILL_FAILING] = {"still failing", "Still failing"},
    [DIFF_NO_LONGER_TESTED] = {"no longer tested", "No longer tested"}};

const char *get_finding_title(const struct reported_finding *finding) {
  return has_text(finding->title) ? finding->title : finding->cause;
}

char *format_finding_headline(const struct reported_finding *finding) {
  return g_strdup_printf("%s%s%s on %s %s, %s class %s%s", get_text_or_empty(finding->origin),
                         has_text(finding->origin) ? ": " : "", finding->kind, finding->target, finding->isa,
                         finding->is_known ? "known" : "new", finding->class_id, finding->is_waived ? ", waived" : "");
}

char *split_signature_lines(const char *signature) {
  char *text = g_strdup(signature);
  size_t brace_depth = 0;
  for (char *cursor = text; *cursor; cursor++) {
    brace_depth += (*cursor == '{') - (*cursor == '}');
    if (*cursor == ';' && cursor[1] == ' ' && !brace_depth)
      cursor[1] = '\n';
  }
  return text;
}

char *describe_fixed_class(const struct fixed_class *class) {
  return g_strdup_printf("Fixed: known class %s on %s no longer fails: %s", class->class_id, class->target,
                         class->title);
}

char *format_diff_summary_line(const struct diff_report *diff) {
  GPtrArray *const *groups = diff->groups;
  return g_strdup_printf("%u regression%s, %u newly found, %u fixed, %u still failing, %u no longer tested; "
                         "%u change%s in %zu placements compared%s",
                         groups[DIFF_REGRESSIONS]->len, get_plural_suffix(groups[DIFF_REGRESSIONS]->len),
                         groups[DIFF_NEWLY_FOUND]->len, groups[DIFF_FIXED]->len, groups[DIFF_STILL_FAILING]->len,
                         groups[DIFF_NO_LONGER_TESTED]->len, diff->changes->len, get_plural_suffix(diff->changes->len),
                         diff->compared_table_count, has_text(diff->failure) ? "; INCOMPLETE" : "");
}

char *format_change_headline(const struct placement_change *change) {
  g_autofree char *old_parties = join_strings(change->old_parties, ", ");
  g_autofree char *new_parties = join_strings(change->new_parties, ", ");
  return g_strdup_printf("%s on %s %s: from %s to %s", change->origin, change->target, change->isa, old_parties,
                         new_parties);
}

char *format_change_details(const struct placement_change *change) {
  GString *details = g_string_new(change->signature);
  FOR_EACH_POINTER (struct value_change, value, change->values)
    g_string_append_printf(details, "\n%s of %s\n  was: %s\n  now: %s", value->aspect, value->label, value->old_text,
                           value->new_text);
  return g_string_free(details, false);
}
