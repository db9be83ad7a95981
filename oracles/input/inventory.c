#include "oracles/input/inventory.h"

#include "oracles/support/files.h"

/* The file is a GVariant. Its strings are byte strings, because paths need not be UTF-8. */
#define QUERY_TYPE_STRING "(uayayuttb)"
#define QUERY_FORMAT "(u^ay^ayuttb)"
#define DECLARATION_TYPE_STRING "(uayayayuayayubbba" QUERY_TYPE_STRING ")"
#define DECLARATION_FORMAT "(u^ay^ay^ayu^ay^ayubbba" QUERY_TYPE_STRING ")"
#define INVENTORY_TYPE_STRING "(a" DECLARATION_TYPE_STRING "aay)"

/* `prefix` is `&query->` for reading and `query->` for writing. */
// NOLINTBEGIN(bugprone-macro-parentheses)
#define QUERY_FIELDS(prefix)                                                                                           \
  prefix kind, prefix member, prefix operand, prefix subscript_count, prefix expected_size, prefix expected_align,     \
      prefix is_floating
#define DECLARATION_FIELDS(prefix)                                                                                     \
  prefix kind, prefix name, prefix identifier, prefix path, prefix line, prefix type, prefix skip_reason,              \
      prefix underlying_index, prefix is_foreign, prefix is_passed_by_value, prefix is_scalar_union
// NOLINTEND(bugprone-macro-parentheses)

struct inventory *create_inventory() {
  struct inventory *inventory = g_new(struct inventory, 1);
  *inventory = (struct inventory){CREATE_ARRAY(struct header_declaration), create_string_list()};
  return inventory;
}

void free_inventory(struct inventory *inventory) {
  FOR_EACH (struct header_declaration, declaration, inventory->declarations) {
    FOR_EACH (struct query, query, declaration->queries) {
      g_free(query->member);
      g_free(query->operand);
    }
    g_array_unref(declaration->queries);
    char *strings[] = {declaration->name, declaration->identifier, declaration->path, declaration->type,
                       declaration->skip_reason};
    for (size_t i = 0; i < G_N_ELEMENTS(strings); i++)
      g_free(strings[i]);
  }
  g_array_unref(inventory->declarations);
  g_ptr_array_unref(inventory->own_paths);
  g_free(inventory);
}

bool write_inventory(const char *path, const struct inventory *inventory, GError **error) {
  GVariantBuilder declarations;
  g_variant_builder_init(&declarations, G_VARIANT_TYPE("a" DECLARATION_TYPE_STRING));
  FOR_EACH (const struct header_declaration, declaration, inventory->declarations) {
    GVariantBuilder queries;
    g_variant_builder_init(&queries, G_VARIANT_TYPE("a" QUERY_TYPE_STRING));
    FOR_EACH (const struct query, query, declaration->queries)
      g_variant_builder_add(&queries, QUERY_FORMAT, QUERY_FIELDS(query->));
    GVariant *element = g_variant_new(DECLARATION_FORMAT, DECLARATION_FIELDS(declaration->), &queries);
    g_variant_get_data(element); /* serialization frees the tree of child values, which is several times larger */
    g_variant_builder_add_value(&declarations, element);
  }
  g_autoptr(GVariant) variant = g_variant_ref_sink(g_variant_new(
      "(a" DECLARATION_TYPE_STRING "@aay)", &declarations,
      g_variant_new_bytestring_array((const char **)inventory->own_paths->pdata, inventory->own_paths->len)));
  return write_file(path, g_variant_get_data(variant), (gssize)g_variant_get_size(variant), error);
}

struct inventory *read_inventory(const char *path, GError **error) {
  size_t size = 0;
  char *bytes = read_file(path, SIZE_MAX, &size, error);
  if (!bytes)
    return nullptr;
  g_autoptr(GVariant) variant = g_variant_ref_sink(
      g_variant_new_from_data(G_VARIANT_TYPE(INVENTORY_TYPE_STRING), bytes, size, true, g_free, bytes));
  g_autoptr(GVariantIter) declarations = nullptr;
  g_auto(GStrv) own_paths = nullptr;
  g_variant_get(variant, "(a" DECLARATION_TYPE_STRING "^aay)", &declarations, &own_paths);
  struct inventory *inventory = create_inventory();
  append_string_vector(inventory->own_paths, (const char *const *)own_paths);
  struct header_declaration declaration = {};
  GVariantIter *queries = nullptr;
  while (g_variant_iter_next(declarations, DECLARATION_FORMAT, DECLARATION_FIELDS(&declaration.), &queries)) {
    declaration.queries = CREATE_ARRAY(struct query);
    for (struct query query; g_variant_iter_next(queries, QUERY_FORMAT, QUERY_FIELDS(&query.));)
      APPEND(declaration.queries, query);
    g_variant_iter_free(queries);
    APPEND(inventory->declarations, declaration);
  }
  return inventory;
}
