/* The JSON format, which reports/model/report_schema.c defines. */
#include "reports/formats/formats.h"
#include "reports/model/report_schema.h"

static void write_record(FILE *out, const struct schema *schema, const void *record) {
  g_autofree char *json = format_record_json(schema, record);
  fputs(json, out);
}

static void write_run_report_json(FILE *out, const struct run_report *report, bool) {
  write_record(out, &run_report_schema, report);
}

static void write_diff(FILE *out, const struct diff_report *diff) {
  write_record(out, &diff_report_schema, diff);
}

static void write_history(FILE *out, const struct history_report *history) {
  write_record(out, &history_report_schema, history);
}

static void write_doctor(FILE *out, const struct doctor_report *doctor) {
  write_record(out, &doctor_report_schema, doctor);
}

const struct report_format json_format = {"json", write_run_report_json, write_diff, write_history, write_doctor};
