/* Compares the compilers' readings of a header. A difference between two compilers is a finding; whatever may affect
 * the ABI and cannot be decided gets a skip message and makes the results incomplete. Not thread-safe. */
#pragma once

#include "oracles/executor/header_reading.h"
#include "tools/cli/job.h"

enum note_severity : uint8_t { NOTE_INFORMATION, NOTE_UNCHECKED, NOTE_SEVERITY_COUNT };

/* Adds the skip messages of all headers of a job, up to a limit for each severity. */
struct header_notes {
  struct job *job;
  GHashTable *reported_hashes; /* a hash set of the notes and of the findings */
  size_t counts[NOTE_SEVERITY_COUNT];
};

struct header_notes create_header_notes(struct job *job);
/* Adds a message with the number of omitted notes, and frees `reported_hashes`. */
void finish_header_notes(struct header_notes *notes);
/* Ignores a duplicate. NOTE_UNCHECKED sets `job->has_unmet_request`. */
[[gnu::format(printf, 3, 4)]] void add_header_note(struct header_notes *notes, enum note_severity severity,
                                                   const char *format, ...);

/* Hashes the name, the line and the last component of the path, whose other components depend on the including file. */
uint64_t hash_declaration_location(const struct header_declaration *declaration);

/* The readings of one header on one platform, one for each compiler. */
struct reading_set {
  const struct inventory *inventory;
  size_t count;
  struct header_reading *readings[MAX_PARTIES]; /* those without an `error_message` */
};

/* Measures the parameters of each function whose type is not libclang's for some compiler. Thread-safe. */
void measure_incompatible_functions(struct run_context *context, const struct reading_set *set);

/* Compares the declaration at `index`. `has_finding`, by declaration index, records the declarations that differ.
 * Returns false if its signature must not be called, because too few compilers see it. */
bool compare_declaration(struct header_notes *notes, const struct reading_set *set, size_t index, bool *has_finding);
/* Lists the functions that a compiler sees and libclang does not. */
void report_extra_functions(struct header_notes *notes, const struct reading_set *set);
