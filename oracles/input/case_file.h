/* Reads a case file: optional `// key: value` comments, then C declarations. No value is executed as a command. A case
 * file owns all of its data, and is not thread-safe. */
#pragma once

#include "oracles/model/target.h"
#include "oracles/support/error.h"

constexpr int CASE_FORMAT_VERSION = 1;
#define UTF8_BYTE_ORDER_MARK "\xef\xbb\xbf"

enum case_key {
  KEY_FORMAT,
  KEY_TARGET,
  KEY_ISA,
  KEY_CLASS,
  KEY_KIND,
  KEY_PARTIES,
  KEY_SIGN,
  KEY_OTHER_SIGNS,
  KEY_VICTIM_SIGNS,
  KEY_CULPRIT,
  KEY_TITLE,
  KEY_VERSIONS,
  KEY_UNSTEADY,
  KEY_SEED,
  KEY_ROUND,
  CASE_KEY_COUNT,
};

extern const char *const case_key_names[CASE_KEY_COUNT];

typedef struct case_file {
  char *name; /* the path, or another name for messages */
  char *text; /* with spaces in place of an include guard */
  size_t size;
  char *values[CASE_KEY_COUNT]; /* nullptr for an absent key */
  const struct target *target;  /* nullptr without a `target` key */
  struct vffi_types *types;
  const struct vffi_declaration *functions; /* parsed for `target`, or for targets[0] if `target` is nullptr */
} case_file;

/* read_case_file and parse_case_file initialize `*file`, which needs clear_case_file even after a failure. The message
 * of a syntax error starts with `file->name`, the line and the column. */
[[nodiscard]] bool read_case_file(struct case_file *file, const char *path, GError **error);
[[nodiscard]] bool parse_case_file(struct case_file *file, const char *name, const char *text, GError **error);
void clear_case_file(struct case_file *file);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(case_file, clear_case_file)

/* Whether `file` has a key that distinguishes a case file from a header. */
static inline bool has_case_file_key(const struct case_file *file) {
  return file->values[KEY_FORMAT] || file->values[KEY_TARGET] || file->values[KEY_ISA];
}

/* The file's functions, parsed for `target`. Returns nullptr on a syntax error; see vffi_types_error(file->types). */
const struct vffi_declaration *parse_case_functions(const struct case_file *file, const struct target *target);
