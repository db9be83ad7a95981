/* The `classes` command. */
#include "reports/formats/documents.h"
#include "tools/cli/job.h"

bool execute_classes(struct options *options, enum exit_status *, GError **error) {
  g_autoptr(owned_job) job = create_job(options, nullptr, error);
  if (!job)
    return false;
  if (!is_cancelled(job->context->cancellation))
    write_class_list(stdout, job->results->classes);
  return flush_report_output(get_cancellation_reason(job->context->cancellation), error);
}
