/* Queries the name, version and call modes of libffi or a plugin through the runner, which is built for the target. */
#include <elf.h>
#include <errno.h>

#include "oracles/runner/protocol.h"
#include "oracles/toolchains/probes.h"

/* The indices of the lines that the runner prints after LIBRARY_INFO_MARKER. */
enum info_line { LINE_PATH, LINE_PRODUCT, LINE_VERSION, LINE_ABI_MASK, LINE_FIRST_CALL_MODE };

bool is_library_request(const char *request) {
  return g_str_equal(request, "libffi") ||
         ((g_str_has_prefix(request, "libffi=") || g_str_has_prefix(request, "plugin=")) && strchr(request, '=')[1]);
}

static void parse_library_info(struct library *library, const struct target *target, const char *text) {
  g_autoptr(GPtrArray) lines = create_string_list();
  append_tokens(lines, text, "\n");
  if (lines->len <= LINE_FIRST_CALL_MODE) {
    library->error_message =
        g_strdup_printf("the version of the library %s does not start with a number", library->file.path);
  } else if (!(strtoul(get_string(lines, LINE_ABI_MASK), nullptr, 10) & (1U << target->abi))) {
    library->error_message =
        g_strdup_printf("the library %s does not support the ABI of %s", library->file.path, target->name);
  } else {
    g_strlcpy(library->file.path, get_string(lines, LINE_PATH), sizeof library->file.path);
    library->product = g_strdup(get_string(lines, LINE_PRODUCT));
    library->version = g_strdup(get_string(lines, LINE_VERSION));
    for (size_t i = LINE_FIRST_CALL_MODE; i < lines->len; i++)
      append_string(library->call_modes, get_string(lines, i));
  }
}

/* Whether `path` is an ELF file for an architecture other than `target`'s, which dlopen reports as a missing file. */
static bool has_elf_machine_mismatch(const char *path, const struct target *target) {
  unsigned machine = read_elf_machine(path);
  return machine && machine != (g_str_equal(target->architecture, "x86_64") ? EM_X86_64 : EM_AARCH64);
}

void probe_library(struct library *library, struct run_context *context, const struct platform *platform,
                   const char *request) {
  *library = (struct library){.file = {.is_libffi = g_str_has_prefix(request, "libffi"), .path = "libffi.so.8"},
                              .call_modes = create_string_list()};
  const char *separator = strchr(request, '=');
  if (separator && !realpath(separator + 1, library->file.path)) {
    library->error_message = g_strdup_printf("cannot resolve the --ffi path %s: %s", separator + 1, g_strerror(errno));
    return;
  }
  if (separator && has_elf_machine_mismatch(library->file.path, platform->target)) {
    library->error_message =
        g_strdup_printf("%s is not built for %s", library->file.path, platform->target->architecture);
    return;
  }
  g_autoptr(GPtrArray) command = create_launch_command(platform, platform->runner_path);
  APPEND_STRINGS(command, library->file.is_libffi ? "libffi" : "plugin", library->file.path);
  g_auto(process_result) process = run_process(context->pool, command, QUERY_TIMEOUT_SECONDS);
  const char *info = strstr(process.output, LIBRARY_INFO_MARKER);
  if (has_process_succeeded(&process) && info)
    parse_library_info(library, platform->target, info + strlen(LIBRARY_INFO_MARKER));
  else
    library->error_message = describe_process_result(&process);
}

void clear_library(struct library *library) {
  g_free(library->product);
  g_free(library->version);
  g_ptr_array_unref(library->call_modes);
  g_free(library->error_message);
}
