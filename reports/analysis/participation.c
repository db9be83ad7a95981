#include "reports/analysis/participation.h"

/* Whether `party` is a compiler with no result. A crash is a finding, and `too_large_count` implies compiled code. */
static bool is_compiler_without_output(const struct reported_party *party) {
  return party->is_compiler && !party->called_count && !party->crashed_count && !party->too_large_count;
}

char *describe_rejecting_compiler(const struct run_report *report) {
  FOR_EACH_POINTER (struct reported_platform, platform, report->platforms) {
    g_autoptr(reported_platform) sum = sum_platforms(report, platform->target);
    FOR_EACH_POINTER (struct reported_party, party, sum->parties) {
      size_t ordinary_count = party->rejected_ordinary_count;
      if (is_compiler_without_output(party) && party->rejected_count)
        return g_strdup_printf("%s built none of the signatures on %s: %s", party->name, platform->target,
                               get_text_or_empty(party->reasons.rejected));
      if (ordinary_count)
        return g_strdup_printf("%s rejected %zu signature%s of standard C types on %s: %s", party->name, ordinary_count,
                               get_plural_suffix(ordinary_count), platform->target,
                               get_text_or_empty(party->reasons.rejected_ordinary));
    }
  }
  return nullptr;
}

char *describe_compiler_lacking_types(const struct run_report *report) {
  g_autoptr(reported_platform) sum = sum_platforms(report, nullptr);
  FOR_EACH_POINTER (struct reported_party, party, sum->parties)
    if (is_compiler_without_output(party) && party->lacking_count)
      return g_strdup_printf("%s built none of the signatures: %s", party->name,
                             get_text_or_empty(party->reasons.lacking));
  return nullptr;
}
