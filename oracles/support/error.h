/* The harness's error convention. A function that can fail is [[nodiscard]], returns false or nullptr, and sets its
 * last parameter, a `GError **`. Allocation failure is the exception: it ends the process with EXIT_STATUS_INCOMPLETE.
 */
#pragma once

#ifndef _GNU_SOURCE
#error "abifuzz needs its own toolchain: pass --incompatible_enable_cc_toolchain_resolution"
#endif

#include <glib.h>

enum exit_status { EXIT_STATUS_CLEAN, EXIT_STATUS_FINDINGS, EXIT_STATUS_USAGE, EXIT_STATUS_INCOMPLETE };

/* Formats the enclosing function's variadic arguments with `format`, its last named parameter. Free the result. */
#define FORMAT_ARGUMENTS(format)                                                                                       \
  ({                                                                                                                   \
    va_list arguments;                                                                                                 \
    va_start(arguments, format);                                                                                       \
    char *formatted_text = g_strdup_vprintf(format, arguments);                                                        \
    va_end(arguments);                                                                                                 \
    formatted_text;                                                                                                    \
  })

/* Sets `*error`, unless `error` is nullptr, and returns false. The message must name the file or value at fault. */
[[gnu::format(printf, 2, 3)]] bool set_error(GError **error, const char *format, ...);
/* Like set_error, but appends ": " and strerror(errno). The domain is G_FILE_ERROR, with the code for errno. */
[[gnu::format(printf, 2, 3)]] bool set_system_error(GError **error, const char *format, ...);

/* Prints the message and exits with EXIT_STATUS_INCOMPLETE. For violated invariants only. */
[[noreturn, gnu::format(printf, 1, 2)]] void exit_with_internal_error(const char *format, ...);
/* Returns `allocation`, a result of libc or libvffi, or exits if it is nullptr. */
[[gnu::returns_nonnull]] void *require_allocation(void *allocation);
/* Makes GLib's allocation failures and failed preconditions exit with EXIT_STATUS_INCOMPLETE. Call it first in main. */
void install_fatal_error_handler();
