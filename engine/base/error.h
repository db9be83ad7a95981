/* Sets the status and message of a caller-owned vffi_error. Each function has no effect if `error` is null. */
#pragma once

#include <stdarg.h>

#include "vffi.h"

/* vf_report_error and vf_report_out_of_memory return nullptr, so a caller can report and return in one statement. */
[[gnu::format(printf, 3, 4)]] void *vf_report_error(struct vffi_error *error, enum vffi_status status,
                                                    const char *format, ...);
void *vf_report_out_of_memory(struct vffi_error *error);
[[gnu::format(printf, 3, 0)]] void vf_format_error(struct vffi_error *error, enum vffi_status status,
                                                   const char *format, va_list args);
