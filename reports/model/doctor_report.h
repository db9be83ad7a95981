/* The report of `abifuzz doctor`. The caller fills it in and keeps ownership; the formats only read it. */
#pragma once

#include "reports/model/report.h"

struct doctor_compiler {
  const char *target, *name, *version, *path;
  bool is_reference;
};

struct doctor_platform {
  const char *target, *isa;
  const char *emulator; /* nullptr if the platform runs natively */
  bool is_working;
};

struct doctor_libraries {
  const char *jansson_version, *xxhash_version;
};

struct doctor_report {
  size_t format_version;
  bool is_ready;
  const char *failure;  /* may be nullptr */
  GPtrArray *compilers; /* struct doctor_compiler */
  GPtrArray *platforms; /* struct doctor_platform */
  struct doctor_libraries libraries;
  GPtrArray *clangs, *omissions, *suggestions;
};
