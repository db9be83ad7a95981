/* The symbol table. Typedef names, enumerators and tags have a single scope; objects also have prototype scopes. */
#include "engine/base/hash.h"
#include "engine/syntax/parser.h"

static enum symbol_namespace get_namespace(enum symbol_kind kind) {
  return kind == SYMBOL_TAG ? NAMESPACE_TAG : kind == SYMBOL_OBJECT ? NAMESPACE_OBJECT : NAMESPACE_ORDINARY;
}

static struct symbol **find_symbol_slot(const struct parser *parser, struct token name,
                                        enum symbol_namespace name_space) {
  uint64_t hash = name_space;
  for (size_t i = 0; i < name.size; i++)
    hash = combine_hash(hash, name.text[i]);
  for (;; hash++) {
    struct symbol **slot = &parser->symbols[hash & (parser->symbol_capacity - 1)];
    const struct symbol *symbol = *slot;
    if (!symbol || (get_namespace(symbol->kind) == name_space && symbol->name.size == name.size &&
                    memcmp(symbol->name.text, name.text, name.size) == 0))
      return slot;
  }
}

struct symbol *vf_find_symbol(const struct parser *parser, struct token name, enum symbol_namespace name_space) {
  struct symbol *symbol = parser->symbols ? *find_symbol_slot(parser, name, name_space) : nullptr;
  return symbol && symbol->is_out_of_scope ? nullptr : symbol;
}

static bool grow_symbol_table(struct parser *parser) {
  struct symbol **old_symbols = parser->symbols;
  size_t old_capacity = parser->symbol_capacity;
  size_t capacity = get_max_size(32, 4 * old_capacity);
  struct symbol **symbols = (struct symbol **)vf_allocate_memory(parser->types, capacity * sizeof(void *));
  if (!symbols)
    return false;
  parser->symbols = symbols;
  parser->symbol_capacity = capacity;
  for (size_t i = 0; i < old_capacity; i++)
    if (old_symbols[i])
      *find_symbol_slot(parser, old_symbols[i]->name, get_namespace(old_symbols[i]->kind)) = old_symbols[i];
  return true;
}

/* The new symbol hides any other with its name. */
static struct symbol *insert_symbol(struct parser *parser, struct token name, enum symbol_kind kind) {
  bool has_capacity = 2 * parser->symbol_count < parser->symbol_capacity || grow_symbol_table(parser);
  struct symbol *symbol = has_capacity ? vf_allocate_memory(parser->types, sizeof *symbol) : nullptr;
  if (!symbol) {
    vf_set_error_position(&parser->lexer, name);
    return nullptr;
  }
  struct symbol **slot = find_symbol_slot(parser, name, get_namespace(kind));
  symbol->name = name;
  symbol->kind = kind;
  symbol->hidden = *slot && (*slot)->is_out_of_scope ? nullptr : *slot;
  parser->symbol_count += !*slot;
  *slot = symbol;
  return symbol;
}

struct symbol *vf_add_symbol(struct parser *parser, struct token name, enum symbol_kind kind) {
  struct symbol *symbol = parser->lexer.has_failed ? nullptr : insert_symbol(parser, name, kind);
  if (!symbol || !symbol->hidden)
    return symbol;
  vf_report_syntax_error(&parser->lexer, name, VFFI_INVALID, "'%.*s' is already defined", TOKEN_TEXT(name));
  return nullptr;
}

struct symbol *vf_add_object(struct parser *parser, struct token name, struct c_type type) {
  struct symbol *symbol = parser->lexer.has_failed ? nullptr : insert_symbol(parser, name, SYMBOL_OBJECT);
  if (!symbol)
    return nullptr;
  symbol->type = type;
  symbol->previous = parser->last_object;
  parser->last_object = symbol;
  return symbol;
}

void vf_close_scope(struct parser *parser, const struct symbol *last_outer_object) {
  for (; parser->last_object != last_outer_object; parser->last_object = parser->last_object->previous) {
    struct symbol *symbol = parser->last_object;
    if (symbol->hidden)
      *find_symbol_slot(parser, symbol->name, NAMESPACE_OBJECT) = symbol->hidden;
    symbol->is_out_of_scope = true; /* open addressing cannot empty the slot */
  }
}

bool vf_find_typedef(struct parser *parser, struct token name, struct c_type *type) {
  const struct symbol *symbol = vf_find_symbol(parser, name, NAMESPACE_ORDINARY);
  if (symbol && symbol->kind != SYMBOL_TYPEDEF)
    return false;
  bool is_fp16 = is_token(name, "__fp16") || is_token(name, "float16_t");
  if (symbol)
    *type = symbol->type;
  else
    *type = (struct c_type){.type = is_fp16 ? vffi_scalar(VFFI_FLOAT16) : vf_create_header_type(parser, name),
                            .is_fp16 = is_fp16,
                            .is_nullptr = is_token(name, "nullptr_t"),
                            .is_float32 = is_token(name, "_Float32")};
  return symbol || type->type;
}
