#include "oracles/runner/output.h"

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

static FILE *results;
static volatile struct job_header *job;

void open_results_file(const char *results_path, volatile struct job_header *header) {
  job = header;
  set_running_parties(NO_PARTY, NO_PARTY);
  results = fopen(results_path, "wb");
  if (!results)
    exit_with_error("cannot open results file '%s': %s", results_path, strerror(errno));
}

void write_record(enum record_kind kind, const void *payload, size_t size) {
  struct record_header header = {kind, (uint32_t)size};
  if (fwrite(&header, sizeof header, 1, results) != 1 || fwrite(payload, size, 1, results) != 1 ||
      (kind == RECORD_SUMMARY && fflush(results) != 0))
    exit_with_error("cannot write a record of kind %u and %zu bytes to the results file: %s", (unsigned)kind, size,
                    strerror(errno));
}

void set_running_parties(size_t caller, size_t callee) {
  job->caller = (uint8_t)caller;
  job->callee = (uint8_t)callee;
}

struct pairing get_running_parties(void) {
  return (struct pairing){job->caller, job->callee};
}

void exit_with_error(const char *format, ...) {
  if (job)
    set_running_parties(NO_PARTY, NO_PARTY);
  va_list arguments;
  va_start(arguments, format);
  fputs("error: ", stderr);
  vfprintf(stderr, format, arguments);
  va_end(arguments);
  fputc('\n', stderr);
  _Exit(3);
}
