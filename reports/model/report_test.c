/* Reading, writing and summing reports. The inputs are runs that release d1fc3dc stored. */
#include <unistd.h>

#include "oracles/support/files.h"
#include "reports/model/report_schema.h"
#include "testing/test.h"

#define FINISHED_RUN "tools/tests/format1/run/run.json"
#define INTERRUPTED_RUN "tools/tests/format1/interrupted/run.json"

static void *read_valid_record(const struct schema *schema, const char *path) {
  g_autoptr(GError) error = nullptr;
  void *record = read_record(schema, path, &error);
  require(record, "%s", error->message);
  return record;
}

static struct run_report *read_valid_report(const char *path) {
  return read_valid_record(&run_report_schema, path);
}

static void assert_round_trip(const struct schema *schema, const char *path) {
  void *record = read_valid_record(schema, path);
  void *copy = copy_record(schema, record);
  free_record(schema, record);
  g_autofree char *actual = format_record_json(schema, copy);
  g_autofree char *expected = read_file(path, SIZE_MAX, nullptr, nullptr);
  assert_string_equal(actual, expected);
  free_record(schema, copy);
}

/* Writes `json` to a temporary file and returns its path, which the caller frees. */
static char *write_temporary_report(const char *json) {
  char *path = g_strdup_printf("%s/report-%d.json", g_getenv("TEST_TMPDIR"), getpid());
  assert_true(write_file(path, json, -1, nullptr));
  return path;
}

/* Writes a copy of FINISHED_RUN with the first `old_text` replaced by `new_text`, and returns its path. */
static char *write_edited_report(const char *old_text, const char *new_text) {
  g_autofree char *original = read_file(FINISHED_RUN, SIZE_MAX, nullptr, nullptr);
  g_autoptr(GString) json = g_string_new(original);
  assert_int_equal(g_string_replace(json, old_text, new_text, 1), 1);
  return write_temporary_report(json->str);
}

static void assert_edit_is_rejected(const char *old_text, const char *new_text, const char *expected_message) {
  g_autofree char *path = write_edited_report(old_text, new_text);
  g_autoptr(GError) error = nullptr;
  assert_null(read_run_report(path, &error));
  assert_contains(error->message, path);
  assert_contains(error->message, expected_message);
}

TEST(format_1_files_are_written_back_byte_for_byte) {
  assert_round_trip(&run_report_schema, FINISHED_RUN);
  assert_round_trip(&run_report_schema, INTERRUPTED_RUN);
  assert_round_trip(&reported_finding_schema, "tools/tests/format1/finding/finding.json");
}

TEST(json_keys_are_deserialized_into_their_struct_members) {
  g_autoptr(run_report) report = read_valid_report(INTERRUPTED_RUN);
  assert_int_equal(report->seed, 11);
  assert_string_equal(report->failure, "interrupted");
  assert_int_equal(report->settings->signature_limit, 700);
  assert_int_equal(report->progress->next_index, 600);
  assert_int_equal(report->signature_log->byte_count, 18219);
  const struct reported_party *gcc =
      find_reported_party(find_reported_platform(report, "aarch64-aapcs64", "neon"), "gcc-12 -O0");
  assert_true(gcc->is_compiler && !gcc->is_ffi && !gcc->has_profile);
  assert_int_equal(gcc->lacking_count, 55);
  assert_int_equal(find_reported_finding(report, "1-dec64c108f")->culprit, 7);
}

TEST(a_missing_key_is_an_error_that_names_the_file_and_the_key) {
  assert_edit_is_rejected("\"format\"", "\"other\"", "key 'format' is missing");
  assert_edit_is_rejected("\"failure\"", "\"other\"", "key 'failure' is missing");
  assert_edit_is_rejected("\"calls\"", "\"other\"", "key 'targets[0].calls' is missing");
  assert_edit_is_rejected("\"result_in_memory\"", "\"other\"",
                          "key 'coverage.x86_64-sysv._Bool.result_in_memory' is missing");
}

TEST(a_key_is_required_if_another_key_of_its_group_is_present) {
  assert_edit_is_rejected("\"count\"", "\"other\"", "key 'settings.count' is missing");
}

TEST(a_wrong_type_is_an_error_that_names_the_file_and_the_key) {
  assert_edit_is_rejected("\"signatures\": 60", "\"signatures\": \"60\"",
                          "key 'signatures' must be a non-negative integer");
  assert_edit_is_rejected("\"signatures\": 60", "\"signatures\": -1",
                          "key 'signatures' must be a non-negative integer");
  assert_edit_is_rejected("\"command\": \"run\"", "\"command\": null", "key 'command' must be a string");
  assert_edit_is_rejected("\"known\": true", "\"known\": 1", "key 'findings[0].known' must be true or false");
  assert_edit_is_rejected("\"left_out\": []", "\"left_out\": {}", "key 'left_out' must be an array");
  assert_edit_is_rejected("\"left_out\": []", "\"left_out\": [\"a\", 1]", "key 'left_out[1]' must be a string");
  assert_edit_is_rejected("\"fixed\": []", "\"fixed\": [null]", "key 'fixed[0]' must be an object");
}

TEST(an_unsupported_format_version_is_reported_before_missing_keys) {
  assert_edit_is_rejected("\"format\": 1,\n  \"command\"", "\"format\": 2, \"other\"",
                          "format 2 needs a newer abifuzz");
}

TEST(control_characters_are_replaced_on_reading) {
  g_autofree char *path = write_edited_report("\"failure\": null", "\"failure\": \"caf\\u00e9\\u001b\"");
  g_autoptr(run_report) report = read_valid_report(path);
  assert_string_equal(report->failure, "café?");
}

TEST(a_path_in_the_settings_keeps_its_exact_bytes) {
  g_autoptr(run_report) report = read_valid_report(FINISHED_RUN);
  APPEND_STRINGS(report->settings->replay_paths, "/caf\xe9 %41", "/plain %41");
  g_autofree char *json = format_record_json(&run_report_schema, report);
  assert_contains(json, "\"file:///caf%E9%20%2541\"");
  g_autofree char *path = write_temporary_report(json);
  g_autoptr(run_report) copy = read_valid_report(path);
  assert_string_equal(get_string(copy->settings->replay_paths, 0), "/caf\xe9 %41");
  assert_string_equal(get_string(copy->settings->replay_paths, 1), "/plain %41");
}

TEST(summing_shard_reports_adds_counters_and_deduplicates_classes) {
  g_autoptr(run_report) sum = read_valid_report(FINISHED_RUN);
  g_autoptr(run_report) other = copy_run_report(sum);
  add_run_report(sum, other, false);
  assert_int_equal(sum->signature_count, 60 + 60);
  assert_int_equal(sum->sources.random_count, 26 + 26);
  assert_int_equal(sum->seed, 3);
  assert_true(sum->seconds == other->seconds);
  assert_int_equal(sum->platforms->len, 2);
  const struct reported_platform *platform = find_reported_platform(sum, "x86_64-sysv", "sse2");
  assert_int_equal(platform->call_count, 1890 + 1890);
  assert_int_equal(find_reported_party(platform, "gcc-12 -O0")->lacking_count, 6 + 6);
  assert_int_equal(sum->findings->len, 2);
  assert_int_equal(sum->timeline->len, 2);
  assert_int_equal(find_reported_finding(sum, "1-243483ff7d")->signature_count, 2);
}

TEST(adding_a_resumed_run_sums_the_durations_and_replaces_the_failure) {
  g_autoptr(run_report) sum = read_valid_report(INTERRUPTED_RUN);
  g_autoptr(run_report) continuation = read_valid_report(FINISHED_RUN);
  double start_seconds = sum->seconds;
  add_run_report(sum, continuation, true);
  assert_null(sum->failure);
  assert_true(sum->seconds == start_seconds + continuation->seconds);
  assert_int_equal(find_reported_platform(sum, "aarch64-aapcs64", "neon")->signature_count, 600 + 30);
  assert_int_equal(find_reported_platform(sum, "x86_64-sysv", "sse2")->signature_count, 30);
  const struct timeline_event *event =
      find_record(&timeline_event_schema, sum->timeline, &(struct timeline_event){.class_id = "1-243483ff7d"});
  assert_true(event->seconds == start_seconds + 0.744594);
}
