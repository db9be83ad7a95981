#include <signal.h>
#include <stdlib.h>

#include "tools/cli/commands.h"
#include "tools/cli/header_flags.h"

/* Returns the directory of the runners and the corpus: $ABIFUZZ_DATA, Bazel's runfiles, or ../lib/abifuzz. */
static char *find_data_directory() {
  if (has_text(g_getenv("ABIFUZZ_DATA")))
    return g_strdup(g_getenv("ABIFUZZ_DATA"));
  g_autofree char *program = require_allocation(realpath("/proc/self/exe", nullptr));
  g_autofree char *runfiles = g_strconcat(program, ".runfiles/abifuzz", nullptr);
  g_autofree char *program_directory = g_path_get_dirname(program);
  return g_file_test(runfiles, G_FILE_TEST_EXISTS) ? g_steal_pointer(&runfiles)
                                                   : g_build_filename(program_directory, "../lib/abifuzz", nullptr);
}

static enum exit_status report_error(const GError *error) {
  fprintf(stderr, "%s%s\n%s",
          g_error_matches(error, CLI_ERROR, CLI_ERROR_DIAGNOSTICS) ? "" : "abifuzz: ", error->message,
          g_error_matches(error, CLI_ERROR, CLI_ERROR_USAGE) ? "Try 'abifuzz --help'.\n" : "");
  return error->domain == CLI_ERROR ? EXIT_STATUS_USAGE : EXIT_STATUS_INCOMPLETE;
}

int main(int argc, char **argv) {
  install_fatal_error_handler();
  signal(SIGCHLD, SIG_DFL); /* an inherited SIG_IGN would discard the exit statuses of child processes */
  signal(SIGXFSZ, SIG_IGN); /* exceeding RLIMIT_FSIZE is then an ordinary write error */
  if (!has_text(g_getenv("HOME")))
    g_unsetenv("HOME"); /* GLib uses the password database only if HOME is unset, not if it is empty */
  g_autofree char *data_directory = find_data_directory();
  g_autofree char *cache_directory = g_build_filename(g_get_user_cache_dir(), "abifuzz", nullptr);
  g_auto(owned_options) options = create_options(data_directory, cache_directory);
  g_autoptr(GError) error = nullptr;
  enum exit_status status = EXIT_STATUS_CLEAN;
  command_function *execute = parse_command_line(&options, argc, argv, &error);
  bool has_succeeded = execute && load_header_flags(&options, &error) && execute(&options, &status, &error);
  return (int)(has_succeeded ? status : report_error(error));
}
