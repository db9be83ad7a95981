#include "fuzz/campaign/in_process.h"

#include <string.h>

constexpr double REPLAY_TIMEOUT_SECONDS = 60;

GPtrArray *create_fuzzer_command(const struct toolchain_registry *registry, const char *name) {
  GPtrArray *command = create_string_list();
  append_formatted_string(command, "%s/fuzz/targets/%s_fuzzer", registry->options.data_directory, name);
  APPEND_STRINGS(command, "-verbosity=0", "-print_funcs=0", "-timeout=20");
  return command;
}

/* Describes the fail_check, UBSan, ASan or libFuzzer report in `result->output`. Returns nullptr if there is none. */
static char *describe_fuzzer_crash(const process_result *result) {
  static const char *const markers[] = {"check failed: ", "runtime error: ", "SUMMARY: "};
  for (size_t i = 0; i < G_N_ELEMENTS(markers); i++) {
    char *line = strstr(result->output, markers[i]);
    if (line)
      return describe_process_result(&(process_result){result->state, result->code, line});
  }
  return nullptr;
}

bool report_fuzzer_crash(struct triage_queue *queue, const struct platform *platform, const process_result *result,
                         const struct case_file *file) {
  g_autofree char *description = has_process_succeeded(result) ? nullptr : describe_fuzzer_crash(result);
  if (!description)
    return false;
  const struct vffi_signature *signature = file->functions ? file->functions->signature : nullptr;
  g_autofree char *text = signature ? require_allocation(vffi_print(signature)) : nullptr;
  struct finding *finding = create_finding(platform, text);
  append_string(finding->parties, "vffi");
  append_string(finding->witnesses, "vffi");
  append_formatted_string(finding->explanation, "a libFuzzer target crashed: %s", description);
  publish_finding(queue, finding, IN_PROCESS_SIGN, signature);
  return true;
}

void replay_in_process(struct triage_queue *queue, const struct platform *platform, const struct case_file *file) {
  static const char *const names[] = {"signature", "parser", "builder", "lanes", "map"};
  struct run_context *context = queue->registry->context;
  g_autoptr(scratch_file) input_path = create_scratch_file(context->scratch, "", file->text, (gssize)file->size);
  queue->results->counters.was_replayed_in_process = true;
  for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
    g_autoptr(GPtrArray) command = create_fuzzer_command(queue->registry, names[i]);
    append_string(command, input_path);
    g_auto(process_result) result = run_process(context->pool, command, REPLAY_TIMEOUT_SECONDS);
    if (report_fuzzer_crash(queue, platform, &result, file))
      return;
    g_autofree char *description = describe_process_result(&result);
    if (!has_process_succeeded(&result))
      cancel_run(context->cancellation, "the libFuzzer target %s failed: %s", get_string(command, 0), description);
  }
}
