#include "oracles/support/error.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

bool set_error(GError **error, const char *format, ...) {
  g_autofree char *message = FORMAT_ARGUMENTS(format);
  g_set_error_literal(error, g_quark_from_static_string("abifuzz"), 0, message);
  return false;
}

bool set_system_error(GError **error, const char *format, ...) {
  int number = errno;
  g_autofree char *message = FORMAT_ARGUMENTS(format);
  g_set_error(error, G_FILE_ERROR, g_file_error_from_errno(number), "%s: %s", message, g_strerror(number));
  return false;
}

void exit_with_internal_error(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  fputs("abifuzz: ", stderr);
  vfprintf(stderr, format, arguments);
  fputc('\n', stderr);
  va_end(arguments);
  exit(EXIT_STATUS_INCOMPLETE);
}

void *require_allocation(void *allocation) {
  if (!allocation)
    exit_with_internal_error("out of memory");
  return allocation;
}

static void handle_fatal_error(const char *, GLogLevelFlags, const char *message, void *) {
  exit_with_internal_error("%s", message);
}

void install_fatal_error_handler() {
  // NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange): the enum is a set of flags
  g_log_set_handler("GLib", G_LOG_LEVEL_ERROR | G_LOG_LEVEL_CRITICAL | G_LOG_FLAG_FATAL, handle_fatal_error, nullptr);
}
