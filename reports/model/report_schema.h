/* The schemas of the report structs. This header is private to reports/. */
#pragma once

#include "reports/model/diff_report.h"
#include "reports/model/doctor_report.h"
#include "reports/model/history_report.h"
#include "reports/model/schema.h"

#define FORMAT_VERSION_KEY "format"

/* Each describes the struct of the same name. */
extern const struct schema run_report_schema, reported_platform_schema, reported_party_schema, reported_caller_schema,
    reported_callee_schema, reported_finding_schema, reported_view_schema, reported_span_schema, reported_table_schema,
    reported_value_schema, timeline_event_schema, fixed_class_schema, target_coverage_schema, kind_coverage_schema,
    reported_simd_checks_schema, reported_sources_schema, run_settings_schema, run_progress_schema,
    signature_log_reference_schema, run_part_schema, diff_report_schema, placement_change_schema, value_change_schema,
    history_report_schema, history_entry_schema, doctor_report_schema, reported_waivers_schema;
