/* Describes a struct as a table of fields, which drives reading and writing JSON, copying, summing and freeing. A
 * record is an instance of such a struct. The functions keep no state. This header is private to reports/. */
#pragma once

#include <stddef.h>

#include "oracles/support/collections.h"

enum field_type : uint8_t {
  FIELD_COUNT, /* size_t */
  FIELD_INTEGER,
  FIELD_REAL,
  FIELD_BOOLEAN,
  FIELD_STRING,
  FIELD_LIST,    /* a GPtrArray of records if the field has a schema, else a string list */
  FIELD_POINTER, /* to a record, or nullptr */
  FIELD_EMBEDDED,
};

enum field_flag : uint8_t {
  NULLABLE = 1,      /* nullptr is JSON null */
  OMIT_IF_EMPTY = 2, /* nullptr or an empty list is an absent key */
  IDENTIFIER = 4,    /* a string that distinguishes the record from others in its list */
  EXACT_PATHS = 8,   /* a string list with any bytes; a path that is not printable is a file:// URL in JSON */
  MAP = 16,          /* a list of records that is a JSON object, whose keys are the records' first fields */
};

struct field {
  /* The JSON key. In a MAP entry, nullptr for the first field (the entry's key) and for a field that is its value. */
  const char *key;
  size_t offset;
  enum field_type type;
  uint8_t flags;
  const struct schema *schema;
  /* The offset of the bool that says whether the key is present, or 0 if there is none. Fields may share one bool. */
  size_t presence_offset;
};

struct schema {
  size_t record_size;
  const struct field *fields, *fields_end; /* in the order of the JSON keys */
};

/* Returns a new record of `schema`, with zero counts and empty lists. */
void *create_record(const struct schema *schema);
/* Returns a deep copy of `record` (nullptr for nullptr), with printable strings, and empty lists for nullptr lists. */
void *copy_record(const struct schema *schema, const void *record);
void free_record(const struct schema *schema, void *record);
/* Appends a copy of `record` to `list`, and returns the copy. */
void *append_record(const struct schema *schema, GPtrArray *list, const void *record);
/* Returns a copy of `text` with `?` for each control character except tab and newline, and for each non-ASCII byte if
 * `text` is not UTF-8. The caller frees the result, which is nullptr if `text` is nullptr. */
char *copy_printable_text(const char *text);

/* Returns the concatenated IDENTIFIER fields of `record`. The caller frees the result. */
char *format_record_identity(const struct schema *schema, const void *record);
/* The first record of `list` with the same IDENTIFIER fields as `pattern`, or nullptr. */
void *find_record(const struct schema *schema, const GPtrArray *list, const void *pattern);
/* Adds the counts of `other` to `sum`, copies strings that are nullptr in `sum`, and recurses into nested records. */
void accumulate_record(const struct schema *schema, void *sum, const void *other);
/* Accumulates each of `others` into the record of `sums` with the same IDENTIFIER fields, or else appends a copy. */
void accumulate_records(const struct schema *schema, GPtrArray *sums, const GPtrArray *others);
/* Appends a copy of each of `others` whose IDENTIFIER fields match no record of `list`. Takes linear time. */
void append_missing_records(const struct schema *schema, GPtrArray *list, const GPtrArray *others);

/* Reads the JSON file `path`, ignoring unknown keys. Fails if its format version exceeds REPORT_FORMAT_VERSION. */
[[nodiscard]] void *read_record(const struct schema *schema, const char *path, GError **error);
/* Returns `record` as indented JSON with a trailing newline. The caller frees the string. */
char *format_record_json(const struct schema *schema, const void *record);

// NOLINTBEGIN(bugprone-macro-parentheses): `field_pointer` is a name to declare
#define FOR_EACH_FIELD(field_pointer, schema)                                                                          \
  for (const struct field *field_pointer = (schema)->fields; field_pointer < (schema)->fields_end; field_pointer++)
// NOLINTEND(bugprone-macro-parentheses)
/* The member of `record` at `offset`, as an lvalue of `type`. */
#define GET_MEMBER(type, record, offset) (*(typeof(type) *)((char *)(record) + (offset)))
