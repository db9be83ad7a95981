/* Writes the functions and types that libclang has parsed as the plain C of a case file, under their original names.
 * Not thread-safe: every `struct transcript` uses one global table of type names. */
#pragma once

#include <clang-c/Index.h>

#include "oracles/support/collections.h"

/* The C text that transcribe_function generates. The caller creates and frees `text` and `defined_names`. */
struct transcript {
  GString *text;             /* each type is defined once, before its first use */
  GHashTable *defined_names; /* a hash set of the type names that `text` defines */
  const char *error_message; /* why `text` is not equivalent to the original declarations, or nullptr */
};

/* Appends the type definitions that the function type `type` needs, and the prototype of a function `name`. */
void transcribe_function(struct transcript *transcript, CXType type, const char *name);

/* The attribute and a space; empty for the default calling convention, and nullptr for an unsupported one. */
const char *get_convention_attribute(CXType function);

/* The type that a parameter is passed as: arrays and functions decay, and a transparent union is its first member. */
CXType get_passed_type(CXType parameter);
/* Returns the fields of `type` as a new GArray of CXCursor, which is empty unless `type` is a struct or union. */
GArray *list_fields(CXType type);
/* Disposes of `string` and returns a copy, which the caller frees. */
char *consume_clang_string(CXString string);
