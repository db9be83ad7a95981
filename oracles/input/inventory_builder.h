/* Builds an inventory from libclang's declarations: each added declaration, and every complete type and function type
 * that it reaches. Not thread-safe. */
#pragma once

#include <clang-c/Index.h>

#include "oracles/input/inventory.h"

/* A function or a callback type, for the case file. */
struct pending_signature {
  CXType type;
  uint32_t declaration_index;
};

struct inventory_builder {
  struct inventory *inventory;
  GArray *signatures;    /* of struct pending_signature, in the order of the inventory */
  GHashTable *indices;   /* from a canonical CXCursor to its index in the inventory */
  GArray *pending_types; /* types whose members or parameters have not been visited yet */
};

struct inventory_builder create_inventory_builder();
/* Ignores a `cursor` that is not a function, variable, typedef, struct, union or enum, or that was already added. */
void add_declaration(struct inventory_builder *builder, CXCursor cursor);
/* Sets `is_passed_by_value` for the types of the parameters and the result of `function`, and for their members. */
void mark_passed_types(struct inventory_builder *builder, CXType function);
