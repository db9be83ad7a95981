/* Sets up QEMU's user-mode emulation for a platform that the host CPU cannot run. */
#include "oracles/toolchains/probes.h"

/* Appends QEMU's -L option, the directory whose lib/ has the target's loader and libc, to `emulator_command`. */
static bool add_sysroot_option(struct run_context *context, struct platform *platform, GError **error) {
  g_autoptr(GPtrArray) command = copy_string_list(platform->linker_command);
  append_string(command, "-print-file-name=libc.so.6");
  g_auto(process_result) process = run_process(context->pool, command, QUERY_TIMEOUT_SECONDS);
  process.output[strcspn(process.output, "\n")] = '\0';
  g_autofree char *path = process.output[0] == '/' ? realpath(process.output, nullptr) : nullptr;
  char *root_end = path ? strstr(path, "/lib") : nullptr;
  for (char *match = root_end; match && !g_str_equal(match, "/libc.so.6"); match = strstr(match + 1, "/lib"))
    root_end = match;
  if (!root_end)
    return set_error(error, "the C library for %s is not installed (Debian: %s)", platform->target->architecture,
                     platform->target->debian_packages);
  *root_end = '\0';
  APPEND_STRINGS(platform->emulator_command, "-L", path);
  return true;
}

bool configure_emulator(struct run_context *context, struct platform *platform, GError **error) {
  g_autofree char *name = g_strdup_printf("qemu-%s", platform->target->architecture);
  if (!platform->level->is_supported_by_qemu)
    return set_error(error, "ISA level '%s' is not supported by the host CPU or by %s", platform->level->name, name);
  g_autofree char *path = find_program(name);
  if (!path)
    return set_error(error, "%s is not installed (Debian: qemu-user)", name);
  platform->is_emulated = true;
  APPEND_STRINGS(platform->emulator_command, path, "-cpu");
  if (platform->level->sve_bits)
    append_formatted_string(platform->emulator_command, "max,sve-default-vector-length=%u",
                            platform->level->sve_bits / 8);
  else
    append_string(platform->emulator_command, "max");
  return is_host_target(platform->target) || add_sysroot_option(context, platform, error);
}
