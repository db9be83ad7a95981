#include "tools/cli/import.h"

#include <string.h>
#include <unistd.h>

#include "oracles/input/importer_protocol.h"
#include "oracles/support/files.h"
#include "tools/cli/header_flags.h"

constexpr double IMPORT_TIMEOUT_SECONDS = 300;

/* Appends the flags that select the header's text for the first Clang of `platform`, or else for its first compiler. */
static void append_preprocessor_flags(GPtrArray *command, const struct platform *platform) {
  const struct compiler *compiler = platform->parties[0].compiler;
  for (size_t i = platform->party_count; i--;)
    if (platform->parties[i].compiler && platform->parties[i].compiler->dialect == VFFI_DIALECT_CLANG)
      compiler = platform->parties[i].compiler;
  bool is_argument = false;
  FOR_EACH_POINTER (const char, flag, compiler->flags) {
    if (is_argument || g_regex_match_simple("^-([DUI]|isystem|iquote|idirafter|include|std=)", flag, G_REGEX_RAW, 0))
      append_string(command, flag);
    is_argument = g_regex_match_simple("^-([DUI]|isystem|iquote|idirafter|include)$", flag, G_REGEX_RAW, 0);
  }
}

void run_import(struct run_context *context, struct import *import) {
  g_autoptr(scratch_file) output_path = create_scratch_path(context->scratch, ".h");
  g_autoptr(scratch_file) inventory_path = create_scratch_path(context->scratch, ".inventory");
  g_autoptr(GPtrArray) command = create_string_list();
  append_formatted_string(command, "%s/oracles/input/importer", import->options->toolchains.data_directory);
  APPEND_STRINGS(command, import->target->name, import->level->name, import->header_path, output_path, inventory_path);
  append_string_list(command, import->flags);
  if (import->platform)
    append_preprocessor_flags(command, import->platform);
  g_auto(process_result) result = run_process(context->pool, command, IMPORT_TIMEOUT_SECONDS);
  if (has_process_succeeded(&result))
    import->inventory = read_inventory(inventory_path, nullptr);
  if (import->inventory)
    import->text = read_file(output_path, VFFI_MAX_TEXT, nullptr, nullptr);
  if (import->text)
    return;
  if (result.state == PROCESS_EXITED && result.code == IMPORTER_EXIT_INVALID_HEADER) {
    import->error_message = g_strndup(result.output, strcspn(result.output, "\n"));
  } else {
    import->error_message = describe_process_result(&result);
    cancel_run(context->cancellation, "the importer failed on %s for %s: %s", import->header_path, import->target->name,
               import->error_message);
  }
}

char *describe_import_error(const struct import *import) {
  const char *message = import->error_message;
  if (g_str_has_suffix(message, "' file not found"))
    return g_strdup_printf("%s\n%s: note: give its directory with '-- -I DIRECTORY' at the end of the command, or use "
                           "--pkg-config NAME",
                           message, import->header_path);
  if (!strstr(message, "error: "))
    return g_strdup(message);
  return g_strdup_printf(
      "%s\n%s: note: it was read for %s %s; --target and --isa select others, and flags such as -D or "
      "-std=gnu17 (the default is gnu23) go after '--'",
      message, import->header_path, import->target->name, import->level->name);
}

void clear_import(struct import *import) {
  g_free(import->text);
  g_free(import->error_message);
  g_clear_pointer(&import->inventory, free_inventory);
}

/* Returns the --target value, else the first target with the --isa level, else the first target of the host CPU. */
static const struct target *select_import_target(const struct options *options) {
  if (options->targets->len)
    return find_target(get_string(options->targets, 0));
  const struct target *target = targets;
  while (options->levels->len ? !find_isa_level(target, get_string(options->levels, 0)) : !is_host_target(target))
    target++;
  return target;
}

bool execute_import(struct options *options, enum exit_status *, GError **error) {
  const char *path = get_string(options->paths, 0);
  if (access(path, R_OK) != 0)
    return set_system_error(error, "cannot read the header %s", path) || classify_error(error, CLI_ERROR_DIAGNOSTICS);
  const struct target *target = select_import_target(options);
  const struct isa_level *level =
      options->levels->len ? find_isa_level(target, get_string(options->levels, 0)) : target->levels;
  g_autoptr(GPtrArray) flags = create_header_flags(options, path, error);
  if (!flags)
    return false;
  g_auto(owned_import) import = {options, path, flags, target, .level = level};
  g_autoptr(run_context) context = create_run_context(1);
  run_import(context, &import);
  if (!import.text && is_cancelled(context->cancellation))
    return set_error(error, "%s", get_cancellation_reason(context->cancellation));
  if (!import.text) {
    g_autofree char *message = describe_import_error(&import);
    return set_error(error, "%s", message) || classify_error(error, CLI_ERROR_DIAGNOSTICS);
  }
  size_t signature_count = 0;
  FOR_EACH (const struct header_declaration, declaration, import.inventory->declarations) {
    signature_count += has_signature(declaration) && !*declaration->skip_reason;
    if (*declaration->skip_reason)
      fprintf(stderr, "%s:%u: skipped %s: %s\n", declaration->path, declaration->line, declaration->name,
              declaration->skip_reason);
  }
  if (!signature_count)
    return set_error(error, "%s: it declares no function or callback type that can be imported", path) ||
           classify_error(error, CLI_ERROR_DIAGNOSTICS);
  fputs(import.text, stdout);
  return flush_report_output(nullptr, error);
}
