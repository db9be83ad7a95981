/* The interface between the executor and the runner, which are built together for little-endian LP64.
 *
 *   runner LIBRARY JOB RESULTS FIRST
 *   runner libffi|plugin PATH
 *
 * JOB holds a job_header, a uint32_t id for each unit (the id modulo MAX_PARTIES is its party), and a job_signature
 * and its text for each signature. The runner starts at signature index FIRST and writes records to RESULTS.
 *
 * The second command prints LIBRARY_INFO_MARKER, then one line each for the library's absolute path, name, version and
 * ABI mask, and for each of its call modes. */
#pragma once

#include "engine/introspection.h"
#include "oracles/model/observation.h"

#define LIBRARY_INFO_MARKER "\nabifuzz library\n"

/* Each compiled unit exports `const void *abifuzz_unit_<id>[]`: its scalar_property table, UNIT_WORD_COUNT pointers for
 * each signature, then a null pointer. No compiler flag changes the layout of an array of pointers. */
enum unit_word {
  /* unsigned[]: the signature's index; then, for each type in its type_table, the size, the alignment, and the offset
   * of each member that is not a bit-field */
  UNIT_LAYOUT,
  UNIT_CALLER, /* a vffi_stub */
  UNIT_CALLEE, /* passes the addresses of its arguments to abifuzz_arrive */
  /* const void *[]: for each named bit-field, its record with only that field's bits set; for each type with
   * has_lane_sample, a vector with only lane 1 set */
  UNIT_SAMPLES,
  UNIT_WORD_COUNT,
};

/* The columns of a unit's unsigned[SCALAR_KIND_COUNT][SCALAR_PROPERTY_COUNT], filled in for each vffi_kind in use. */
enum scalar_property { SCALAR_SIZE, SCALAR_ALIGN, SCALAR_DIGITS, SCALAR_PROPERTY_COUNT };

/* Returns the member count of `type`, or 0 for a typedef, whose members a unit lists under the underlying type. */
static inline size_t count_direct_members(const struct vffi_type *type) {
  return is_record(type) && !type->underlying ? type->count : 0;
}

/* Whether UNIT_SAMPLES has an entry for `type`. The stride of long double lanes varies, and no C operator yields it. */
static inline bool has_lane_sample(const struct vffi_type *type) {
  return type->kind == VFFI_VECTOR && !type->underlying && type->count > 1 && type->element->kind == VFFI_LONG_DOUBLE;
}

struct job_header {
  struct vffi_target target;
  uint32_t party_count, unit_count, signature_count;
  struct party_role roles[MAX_PARTIES];
  struct library_file libraries[MAX_LIBRARIES]; /* an unused entry has an empty path */
  /* The running parties, or NO_PARTY. The runner updates them in the mapped job file, so that the executor can
   * attribute a crash. */
  uint8_t caller, callee;
};

struct job_signature {
  uint64_t value_seed;
  uint32_t party_mask, text_size;
  bool needs_digests, needs_placements;
};

/* The runner's results file is a sequence of records, each a record_header and record_header.size bytes of payload. */
enum record_kind : uint32_t {
  RECORD_SKIP,    /* a skip_record, truncated after its message */
  RECORD_LAYOUT,  /* a layout_mismatch */
  RECORD_FAILURE, /* a call_failure */
  RECORD_SPAN,    /* a placement_span */
  RECORD_VALUE,   /* a value_descriptor and the value's bytes */
  RECORD_SUMMARY, /* a call_summary; the last record of each signature */
};

struct record_header {
  enum record_kind kind;
  uint32_t size;
};

struct skip_record {
  uint8_t party;
  enum skip_reason skip_reason;
  char message[sizeof((struct vffi_error){}.message)];
};
