#include "oracles/executor/steps.h"

static constexpr double LINK_TIMEOUT_SECONDS = 120;

process_result compile_source(struct run_context *context, const GPtrArray *command, const char *code,
                              const char *suffix, const char *output_path, double timeout_seconds) {
  g_autoptr(scratch_file) source_path = create_scratch_file(context->scratch, suffix, code, -1);
  g_autoptr(GPtrArray) full_command = copy_string_list(command);
  APPEND_STRINGS(full_command, source_path, "-o", output_path);
  return run_process(context->pool, full_command, timeout_seconds);
}

scratch_file *link_shared_library(struct run_context *context, const struct platform *platform, const GPtrArray *inputs,
                                  GError **error) {
  g_autoptr(scratch_file) library_path = create_scratch_path(context->scratch, ".so");
  g_autoptr(GPtrArray) command = copy_string_list(platform->linker_command);
  APPEND_STRINGS(command, "-shared", "-nostdlib", "-fno-use-linker-plugin", "-s", "-Wl,-z,noexecstack", "-o",
                 library_path);
  append_string_list(command, inputs);
  add_runtime_archives(command, platform);
  g_auto(process_result) process = run_process(context->pool, command, LINK_TIMEOUT_SECONDS);
  if (has_process_succeeded(&process))
    return g_steal_pointer(&library_path);
  g_autofree char *cause = describe_process_result(&process);
  set_error(error, "cannot link the compilers' objects for %s with %s: %s", platform->target->name,
            get_string(command, 0), cause);
  return nullptr;
}

process_result launch_program(struct run_context *context, const struct platform *platform, const char *program,
                              const char *const *arguments, double timeout_seconds) {
  g_autoptr(GPtrArray) command = create_launch_command(platform, program);
  append_string_vector(command, arguments);
  return run_process(context->pool, command, timeout_seconds);
}
