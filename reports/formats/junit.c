/* The JUnit XML format. A finding that causes exit status 1 is a <failure>, and an incomplete run (status 3) is an
 * <error>. Other findings and the entries of `omissions` are skipped tests. */
#include "oracles/support/text.h"
#include "reports/formats/descriptions.h"
#include "reports/formats/page.h"

enum outcome : uint8_t { OUTCOME_PASSED, OUTCOME_FAILURE, OUTCOME_ERROR, OUTCOME_SKIPPED, OUTCOME_COUNT };

/* `buffer` holds the <testcase> elements, because the totals in `counts` must be written before them. */
struct test_suite {
  struct text_stream buffer;
  size_t counts[OUTCOME_COUNT];
};

static void add_junit_testcase_element(struct test_suite *suite, const char *class_name, const char *name,
                                       enum outcome outcome, const char *message, const char *details) {
  static const char *const tags[OUTCOME_COUNT] = {"system-out", "failure", "error", "skipped"};
  FILE *out = suite->buffer.stream;
  suite->counts[outcome]++;
  write_xml(out, "<testcase classname=\"%s\" name=\"%s\"><%s", class_name, name, tags[outcome]);
  if (outcome != OUTCOME_PASSED)
    write_xml(out, " message=\"%s\"", message);
  write_xml(out, ">%s</%s></testcase>\n", details, tags[outcome]);
}

static void add_finding(struct test_suite *suite, const char *class_name, const struct reported_finding *finding,
                        enum outcome outcome) {
  g_autofree char *headline = format_finding_headline(finding);
  g_autofree char *signature = split_signature_lines(finding->signature);
  g_autofree char *explanation = join_strings(finding->explanation, "\n");
  g_autofree char *details = g_strjoin("\n", signature, explanation, finding->replay_command, nullptr);
  add_junit_testcase_element(suite, class_name, headline, outcome, get_finding_title(finding), details);
}

/* Writes `suite` to `out`, with an <error> if `failure` is not empty, and closes `suite->buffer`. */
static void write_junit_test_suite(FILE *out, struct test_suite *suite, const char *failure, double seconds) {
  if (has_text(failure))
    add_junit_testcase_element(suite, "abifuzz", "complete", OUTCOME_ERROR, failure, "");
  const size_t *counts = suite->counts;
  size_t total_count =
      counts[OUTCOME_PASSED] + counts[OUTCOME_FAILURE] + counts[OUTCOME_ERROR] + counts[OUTCOME_SKIPPED];
  g_autofree char *test_cases = close_text_stream(&suite->buffer);
  g_autofree char *attributes =
      g_strdup_printf("name=\"abifuzz\" tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" time=\"%.3f\"", total_count,
                      counts[OUTCOME_FAILURE], counts[OUTCOME_ERROR], seconds);
  fprintf(out,
          "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites %1$s>\n"
          "<testsuite %1$s skipped=\"%2$zu\">\n%3$s</testsuite>\n</testsuites>\n",
          attributes, counts[OUTCOME_SKIPPED], test_cases);
}

static void write_run_report_junit(FILE *out, const struct run_report *report, bool) {
  struct test_suite suite = {};
  open_text_stream(&suite.buffer);
  FOR_EACH_POINTER (struct reported_platform, platform, report->platforms) {
    g_autofree char *name = g_strdup_printf("%s was called", platform->isa);
    g_autofree char *details =
        g_strdup_printf("signatures: %zu; calls: %zu", platform->signature_count, platform->call_count);
    add_junit_testcase_element(&suite, platform->target, name, platform->call_count ? OUTCOME_PASSED : OUTCOME_SKIPPED,
                               "nothing was called", details);
  }
  FOR_EACH_POINTER (struct reported_finding, finding, report->findings)
    add_finding(&suite, finding->target, finding,
                is_failing_finding(report, finding) ? OUTCOME_FAILURE : OUTCOME_SKIPPED);
  FOR_EACH_POINTER (char, omission, report->omissions)
    add_junit_testcase_element(&suite, "left out", omission, OUTCOME_SKIPPED, "left out", "");
  g_autofree char *waiver_notes = format_waiver_notes(report);
  g_autofree char *verdict = format_run_summary_line(report);
  if (report->waivers)
    add_junit_testcase_element(&suite, "abifuzz", "waivers", OUTCOME_SKIPPED, verdict, waiver_notes);
  write_junit_test_suite(out, &suite, report->failure, report->seconds);
}

static void write_diff(FILE *out, const struct diff_report *diff) {
  struct test_suite suite = {};
  open_text_stream(&suite.buffer);
  g_autofree char *verdict = format_diff_summary_line(diff);
  add_junit_testcase_element(&suite, "abifuzz", "compared", OUTCOME_PASSED, "", verdict);
  for (enum diff_group group = 0; group < DIFF_GROUP_COUNT; group++) {
    enum outcome default_outcome = group == DIFF_FIXED ? OUTCOME_PASSED : OUTCOME_SKIPPED;
    FOR_EACH_POINTER (struct reported_finding, finding, diff->groups[group])
      add_finding(&suite, diff_group_labels[group].status, finding,
                  is_failing_diff_finding(diff, group, finding) ? OUTCOME_FAILURE : default_outcome);
  }
  FOR_EACH_POINTER (struct placement_change, change, diff->changes) {
    g_autofree char *headline = format_change_headline(change);
    g_autofree char *details = format_change_details(change);
    add_junit_testcase_element(&suite, "changed", headline, OUTCOME_SKIPPED, "its placement or layout changed",
                               details);
  }
  write_junit_test_suite(out, &suite, diff->failure, 0);
}

const struct report_format junit_format = {"junit", write_run_report_junit, write_diff, nullptr, nullptr};
