/* An inventory lists the declarations of a header, and the queries with which a compiler measures each of them. The
 * importer writes it. It owns all of its data, and is read-only once it is parsed. */
#pragma once

#include "oracles/support/collections.h"

enum query_kind : uint32_t {
  QUERY_EXISTENCE,       /* whether `operand`, a type or an expression, compiles */
  QUERY_TYPE,            /* the size, alignment and scalar format of the declaration's type */
  QUERY_MEMBER,          /* the size, offset and scalar format of `member` */
  QUERY_FLEXIBLE_MEMBER, /* the same without the size */
  QUERY_BIT_FIELD,       /* the bits that `member` occupies */
  QUERY_BYTE_ORDER,      /* the bits that are set if `member` is 1 */
  QUERY_COMPATIBILITY,   /* whether the type of `member`, or else of the declaration, is compatible with `operand` */
};

struct query {
  enum query_kind kind;
  char *member;             /* a member designator without the leading dot; empty for the declaration itself */
  char *operand;            /* may be empty */
  uint32_t subscript_count; /* the number of subscripts that select a scalar of an array or a vector */
  /* libclang's results for QUERY_TYPE and QUERY_MEMBER. */
  uint64_t expected_size, expected_align;
  gboolean is_floating;
};

enum declaration_kind : uint32_t { DECLARATION_FUNCTION, DECLARATION_CALLBACK, DECLARATION_TYPE, DECLARATION_VARIABLE };

constexpr uint32_t NO_DECLARATION = UINT32_MAX;

struct header_declaration {
  enum declaration_kind kind;
  char *name;       /* for messages, such as "struct ops" or "struct ops.get" */
  char *identifier; /* the name or the tag in the source; empty if there is none */
  char *path;
  uint32_t line;
  char *type;                /* a C type name that is valid after the header */
  char *skip_reason;         /* why a function or a callback type is absent from the case file; otherwise empty */
  uint32_t underlying_index; /* of the declaration that gives a typedef or a variable its layout, or NO_DECLARATION */
  gboolean is_foreign;       /* another library declares it, and a declaration of the header reaches it */
  gboolean is_passed_by_value;
  gboolean is_scalar_union; /* all members are integers or pointers of one size, so `transparent_union` has no effect */
  GArray *queries;          /* of struct query; the first is QUERY_EXISTENCE */
};

struct inventory {
  /* Of struct header_declaration. The functions and callback types without a `skip_reason` are in the order of the case
   * file. */
  GArray *declarations;
  GPtrArray *own_paths; /* the real paths of the header and of the included files of the same library */
};

struct inventory *create_inventory();
void free_inventory(struct inventory *inventory);

[[nodiscard]] bool write_inventory(const char *path, const struct inventory *inventory, GError **error);
[[nodiscard]] struct inventory *read_inventory(const char *path, GError **error);

static inline struct header_declaration *get_declaration(const struct inventory *inventory, size_t index) {
  return &g_array_index(inventory->declarations, struct header_declaration, index);
}

static inline bool has_signature(const struct header_declaration *declaration) {
  return declaration->kind == DECLARATION_FUNCTION || declaration->kind == DECLARATION_CALLBACK;
}
