#include "engine/base/error.h"

#include <stdio.h>

void vf_format_error(struct vffi_error *error, enum vffi_status status, const char *format, va_list args) {
  if (!error)
    return;
  error->status = status;
  error->line = error->column = 0;
  vsnprintf(error->message, sizeof error->message, format, args);
}

void *vf_report_error(struct vffi_error *error, enum vffi_status status, const char *format, ...) {
  va_list args;
  va_start(args, format);
  vf_format_error(error, status, format, args);
  va_end(args);
  return nullptr;
}

void *vf_report_out_of_memory(struct vffi_error *error) {
  return vf_report_error(error, VFFI_NO_MEMORY, "out of memory");
}
