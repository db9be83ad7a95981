/* Runs a batch's library in the runner, and converts between the test cases and the runner's wire protocol. */
#include <signal.h>

#include "oracles/executor/batch.h"
#include "oracles/executor/steps.h"
#include "oracles/runner/protocol.h"
#include "oracles/support/files.h"

/* The runner enforces a timeout for each call. This timeout is for an unresponsive runner process. */
static constexpr double BASE_TIMEOUT_SECONDS = 60;
static constexpr double TIMEOUT_SECONDS_PER_SIGNATURE = 1;

static scratch_file *create_job_file(const struct batch *batch) {
  const struct platform *platform = batch->platform;
  struct job_header header = {.target = get_engine_target(platform),
                              .party_count = (uint32_t)platform->party_count,
                              .unit_count = batch->unit_ids->len,
                              .signature_count = (uint32_t)batch->count,
                              .caller = NO_PARTY};
  for (size_t i = 0; i < platform->party_count; i++) {
    const struct party *party = &platform->parties[i];
    header.roles[i] = party->role;
    if (party->library)
      header.libraries[party->role.library_index] = party->library->file;
  }
  g_autoptr(GString) job = g_string_new_len((const char *)&header, sizeof header);
  g_string_append_len(job, batch->unit_ids->data, (gssize)(batch->unit_ids->len * sizeof(uint32_t)));
  for (size_t i = 0; i < batch->count; i++) {
    const struct test_case *test_case = batch->test_cases[i];
    /* The values depend only on the signature, so a case file is sufficient to replay a call. */
    struct job_signature signature = {.value_seed = test_case->hash,
                                      .party_mask = get_executed_parties_mask(test_case),
                                      .text_size = (uint32_t)strlen(test_case->text),
                                      .needs_digests = test_case->needs_digests,
                                      .needs_placements = test_case->needs_placements};
    g_string_append_len(job, (const char *)&signature, sizeof signature);
    g_string_append(job, test_case->text);
  }
  return create_scratch_file(batch->context->scratch, ".job", job->str, (gssize)job->len);
}

static void store_record(struct test_case *test_case, struct record_header header, const char *payload) {
  union {
    struct skip_record skip;
    struct layout_mismatch layout;
    struct call_failure failure;
    struct placement_span span;
    struct value_descriptor value;
    struct call_summary summary;
  } record;
  memcpy(&record, payload, MIN(header.size, sizeof record));
  struct test_result *result = &test_case->result;
  if (header.kind == RECORD_SKIP) {
    set_skip_reason(test_case, record.skip.party, record.skip.skip_reason, record.skip.message);
  } else if (header.kind == RECORD_LAYOUT) {
    APPEND(result->layout_mismatches, record.layout);
  } else if (header.kind == RECORD_FAILURE) {
    APPEND(result->failures, record.failure);
  } else if (header.kind == RECORD_SPAN) {
    APPEND(result->spans, record.span);
  } else if (header.kind == RECORD_VALUE) {
    uint8_t *bytes = g_malloc(record.value.size + 1); /* non-null even for an empty value */
    memcpy(bytes, payload + sizeof record.value, record.value.size);
    APPEND(result->values, (struct recorded_value){record.value, bytes});
  } else {
    result->summary = record.summary;
    result->is_complete = true;
  }
}

static void discard_partial_result(struct test_result *result) {
  g_array_set_size(result->layout_mismatches, 0);
  g_array_set_size(result->failures, 0);
  g_array_set_size(result->spans, 0);
  g_array_set_size(result->values, 0);
}

/* Reads runner records from `path` into `batch->test_cases` from `index` on. Returns the first incomplete index. */
static size_t read_results(const struct batch *batch, const char *path, size_t index) {
  size_t size = 0;
  g_autofree char *bytes = read_file(path, SIZE_MAX, &size, nullptr);
  struct record_header header;
  for (size_t offset = 0; bytes && index < batch->count && size - offset >= sizeof header; offset += header.size) {
    memcpy(&header, bytes + offset, sizeof header);
    offset += sizeof header;
    if (header.size > size - offset)
      break;
    store_record(batch->test_cases[index], header, bytes + offset);
    index += batch->test_cases[index]->result.is_complete;
  }
  if (index < batch->count)
    discard_partial_result(&batch->test_cases[index]->result);
  return index;
}

/* Adds FAULT_RUNNER_DIED to `result` for the running caller and callee, which the file `job_path` records. Cancels the
 * run instead if that caller is NO_PARTY or `process` received SIGKILL, since no party caused the crash. */
static void attribute_runner_crash(const struct batch *batch, struct test_result *result, const char *job_path,
                                   const process_result *process) {
  size_t size = 0;
  g_autofree char *bytes = read_file(job_path, SIZE_MAX, &size, nullptr);
  struct job_header header = {.caller = NO_PARTY};
  if (bytes && size >= sizeof header)
    memcpy(&header, bytes, sizeof header);
  if (header.caller == NO_PARTY || (process->state == PROCESS_SIGNALLED && process->code == SIGKILL)) {
    g_autofree char *cause = describe_process_result(process);
    cancel_run(batch->context->cancellation, "the %s runner failed: %s", batch->platform->target->name, cause);
    return;
  }
  struct call_failure failure = {.caller = header.caller, .callee = header.callee, .fault = FAULT_RUNNER_DIED};
  APPEND(result->failures, failure);
  result->summary.call_count = 1;
  result->summary.callee_masks[header.caller] = get_party_bit(header.callee);
  result->is_complete = true;
}

void launch_batch(const struct batch *batch) {
  if (!batch->library_path) {
    for (size_t i = 0; i < batch->count; i++)
      batch->test_cases[i]->result.is_complete = true;
    return;
  }
  struct run_context *context = batch->context;
  g_autoptr(scratch_file) job_path = create_job_file(batch);
  double timeout_seconds = BASE_TIMEOUT_SECONDS + (TIMEOUT_SECONDS_PER_SIGNATURE * (double)batch->count);
  size_t crash_index = SIZE_MAX;
  for (size_t index = 0; index < batch->count && !is_cancelled(context->cancellation);) {
    g_autoptr(scratch_file) results_path = create_scratch_path(context->scratch, ".results");
    g_autofree char *first_index = g_strdup_printf("%zu", index);
    const char *arguments[] = {batch->library_path, job_path, results_path, first_index, nullptr};
    g_auto(process_result) process =
        launch_program(context, batch->platform, batch->platform->runner_path, arguments, timeout_seconds);
    index = read_results(batch, results_path, index);
    /* An external signal or an earlier signature can crash the runner, so attribute only a second crash at `index`. */
    if (index == crash_index && !is_cancelled(context->cancellation))
      attribute_runner_crash(batch, &batch->test_cases[index++]->result, job_path, &process);
    else
      crash_index = index;
  }
}
