/* Measures a header as one compiler reads it. The compiler preprocesses the original header with its own flags, and
 * compiles the result with one constant for each query of the inventory. The values are read from the object file, so
 * nothing runs on the target. Thread-safe. */
#pragma once

#include "oracles/input/inventory.h"
#include "oracles/model/platform.h"
#include "oracles/support/run_context.h"

/* The representation of a value, or of the scalars of an array or a vector. */
enum value_format : uint8_t {
  FORMAT_UNKNOWN, /* the compiler cannot classify a type that is not floating */
  FORMAT_INTEGER, /* including pointers and enums */
  FORMAT_FLOATING,
  FORMAT_X87,
  FORMAT_BFLOAT16,
  FORMAT_COMPLEX,
  FORMAT_COMPLEX_X87,
  FORMAT_RECORD,
  FORMAT_SIGNED_NARROW, /* an integer type narrower than int, whose extension depends on its sign; not for members */
  FORMAT_UNSIGNED_NARROW,
};

enum layout_property : uint8_t {
  PROPERTY_BYTE_SIZE,
  PROPERTY_ALIGNMENT,
  PROPERTY_OFFSET,
  PROPERTY_FORMAT, /* an enum value_format */
  PROPERTY_SCALAR_SIZE,
  PROPERTY_IS_VECTOR,
  PROPERTY_FIRST_BIT,
  PROPERTY_BIT_COUNT,
  PROPERTY_IS_COMPATIBLE,
  PROPERTY_COUNT,
};

struct measurement {
  bool is_valid;                       /* false if the compiler rejects the query */
  uint64_t properties[PROPERTY_COUNT]; /* 0 for those that the query does not measure */
};

struct declaration_reading {
  struct measurement *measurements; /* by query index; nullptr if the declaration was not selected */
  unsigned member_count;            /* see struct scanned_declaration */
  GPtrArray *unchecked_constructs;  /* a string list, or nullptr */
  /* Of struct measurement: the result and the parameters as this compiler's text declares them, or nullptr. They are
   * measured only if some compiler's function type is incompatible with libclang's. */
  GArray *values;
  GPtrArray *value_types; /* see struct scanned_declaration; may be nullptr */
};

/* A function in the library's own files that the inventory lacks. */
struct extra_function {
  char *name, *path;
  unsigned line;
};

struct header_reading {
  /* The request, which is borrowed. */
  const struct platform *platform;
  const struct party *party;
  const char *header_path;
  const GPtrArray *flags;
  const struct inventory *inventory;
  const bool *is_selected; /* by declaration index */

  /* The result, which clear_header_reading frees. */
  char *error_message;                      /* why the header could not be measured, or nullptr */
  char *body_error_message;                 /* why it compiles only without its function bodies, or nullptr */
  struct declaration_reading *declarations; /* by declaration index */
  GArray *extra_functions;                  /* of struct extra_function */
  char *text;                               /* preprocessed, for measure_function_values; nullptr after that call */
};

void read_header(struct run_context *context, struct header_reading *reading);
/* Fills `values` for the functions at the indices in the GArray of size_t `indices`, and frees `text`. */
void measure_function_values(struct run_context *context, struct header_reading *reading, const GArray *indices);
void clear_header_reading(struct header_reading *reading);

/* Whether the compiler accepts -std=gnu23. */
static inline bool has_gnu23(const struct compiler *compiler) {
  return compiler->dialect && compiler->major_version >= (compiler->dialect == VFFI_DIALECT_GCC ? 14 : 18);
}
