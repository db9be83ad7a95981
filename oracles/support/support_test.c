#include <signal.h>
#include <unistd.h>

#include "oracles/support/files.h"
#include "oracles/support/run_context.h"
#include "testing/test.h"

static process_result run_shell(struct run_context *context, const char *script, double timeout_seconds) {
  g_autoptr(GPtrArray) command = create_string_list();
  APPEND_STRINGS(command, "sh", "-c", script);
  return run_process(context->pool, command, timeout_seconds);
}

TEST(splitting_a_string_omits_empty_tokens) {
  g_autoptr(GPtrArray) list = create_string_list();
  g_autofree char *empty = join_strings(list, ",");
  assert_string_equal(empty, "");
  append_tokens(list, " b;; a ;", "; ");
  append_unique_string(list, "a");
  g_autofree char *joined = join_strings(list, ",");
  assert_string_equal(joined, "b,a");
}

TEST(a_hash_set_can_hold_zero) {
  g_autoptr(GHashTable) set = create_hash_set();
  assert_false(has_hash(set, 0));
  assert_true(add_hash(set, 0));
  assert_true(add_hash(set, 1ULL << 32));
  assert_false(add_hash(set, 0));
}

TEST(reading_an_infinite_file_stops_at_the_limit) {
  g_autoptr(GError) error = nullptr;
  assert_null(read_file("/dev/zero", 1000, nullptr, &error));
  assert_string_equal(error->message, "/dev/zero exceeds the limit of 1000 bytes");
}

TEST(write_file_truncates_an_existing_file) {
  g_autoptr(run_context) context = create_run_context(1);
  g_autoptr(scratch_file) path = create_scratch_file(context->scratch, ".txt", "longer text", -1);
  assert_true(write_file(path, "short", -1, nullptr));
  g_autofree char *contents = read_file(path, SIZE_MAX, nullptr, nullptr);
  assert_string_equal(contents, "short");
}

TEST(a_process_description_has_the_exit_status_and_first_error_line) {
  g_autoptr(run_context) context = create_run_context(1);
  g_auto(process_result) result = run_shell(context, "echo note; echo 'a.c: error: first' >&2; exit 7", 60);
  g_autofree char *description = describe_process_result(&result);
  assert_string_equal(description, "exit status 7: error: first");
}

TEST(a_child_process_is_killed_after_its_timeout) {
  g_autoptr(run_context) context = create_run_context(1);
  g_auto(process_result) result = run_shell(context, "sleep 600", 0.05);
  assert_int_equal(result.state, PROCESS_TIMED_OUT);
  assert_int_equal(result.code, SIGKILL);
}

TEST(a_cancelled_run_keeps_the_first_reason_and_starts_no_child) {
  g_autoptr(run_context) context = create_run_context(1);
  cancel_run(context->cancellation, "reason %d", 1);
  cancel_run(context->cancellation, "reason %d", 2);
  g_auto(process_result) result = run_shell(context, "echo started", 60);
  assert_int_equal(result.state, PROCESS_CANCELLED);
  assert_string_equal(result.output, "");
  assert_string_equal(get_cancellation_reason(context->cancellation), "reason 1");
}

TEST(freeing_the_context_removes_only_its_own_scratch_directory) {
  g_autoptr(run_context) other = create_run_context(1);
  struct run_context *context = create_run_context(1);
  g_autofree char *path = g_strdup(get_scratch_directory_path(context->scratch));
  free_run_context(context);
  assert_true(access(path, F_OK) != 0);
  assert_int_equal(access(get_scratch_directory_path(other->scratch), F_OK), 0);
}
