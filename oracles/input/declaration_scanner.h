/* Splits one compiler's preprocessed C into top-level declarations, and finds in each what libclang cannot report: the
 * attributes and pragmas that this compiler sees. It checks no syntax. Thread-safe. */
#pragma once

#include "oracles/support/collections.h"

/* All lists are string lists. */
struct scanned_declaration {
  const char *path; /* as the line markers spell it */
  unsigned line;
  bool is_in_system_header;
  GPtrArray *names;          /* the declared identifiers, and the tags that it defines */
  GPtrArray *function_names; /* those of `names` that are declared with a parameter list, outside a typedef */
  /* The attributes, keywords and pragmas that may affect the ABI in a way that neither a layout nor a function type
   * shows, such as "attribute 'target'". */
  GPtrArray *unchecked_constructs;
  const char *body_begin, *body_end; /* the text between the braces of a function definition; otherwise nullptr */
  unsigned member_count;             /* of all structs and unions that it defines */
  /* The result type and the parameter types of its only function, with `void *` and a comment with the source for each
   * pointer. Empty unless the declarator is simple enough to split. */
  GPtrArray *value_types;
};

/* The argument of `visit` is valid only during the call. */
void scan_declarations(const char *text, bool is_clang,
                       void (*visit)(void *context, const struct scanned_declaration *declaration), void *context);
