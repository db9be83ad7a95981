/* Declares variables, functions and parameters, parses their initializers, and looks them up for expressions. */
#include "engine/syntax/parser.h"

bool vf_accept_declared_name(struct parser *parser, struct operand *operand) {
  struct token name = parser->lexer.token;
  const struct symbol *symbol = vf_find_symbol(parser, name, NAMESPACE_OBJECT);
  symbol = symbol ? symbol : vf_find_symbol(parser, name, NAMESPACE_ORDINARY);
  if (!symbol || symbol->kind == SYMBOL_TYPEDEF)
    return false;
  vf_read_token(&parser->lexer);
  if (symbol->constant)
    *operand = *symbol->constant;
  else if (symbol->kind == SYMBOL_ENUMERATOR)
    init_int_operand(operand, symbol->int_value);
  else if (!has_type(symbol->type))
    vf_report_syntax_error(&parser->lexer, name, VFFI_UNSUPPORTED,
                           "the type of '%.*s' depends on its initializer, which is not evaluated", TOKEN_TEXT(name));
  else if (symbol->is_constexpr)
    vf_init_operand(operand, symbol->type, 0,
                    vf_defer_error(parser, name, VFFI_UNSUPPORTED, "is not an integer of at most 128 bits"));
  else
    vf_init_operand(operand, symbol->type, 0, vf_defer_error(parser, name, VFFI_INVALID, "is not a constant"));
  return true;
}

/* C23 6.7.2: the conversion to the object's type must not change the value. */
static void parse_integer_initializer(struct parser *parser, struct operand *constant, struct token name) {
  struct lexer *lexer = &parser->lexer;
  bool has_braces = vf_accept_token(lexer, "{");
  if (has_braces && vf_accept_token(lexer, "}"))
    return;
  struct operand initializer;
  vf_parse_expression(parser, &initializer);
  if (has_braces) {
    vf_accept_token(lexer, ",");
    vf_expect_token(lexer, "}");
  }
  vf_assign_constant(parser, constant, &initializer, name);
  vf_require_value(parser, constant);
}

static void parse_inferred_initializer(struct parser *parser, struct operand *constant, struct token name) {
  vf_parse_expression(parser, constant);
  if (is_integer_operand(constant))
    vf_require_value(parser, constant);
  const struct vffi_type *type = get_object_type(constant->type);
  if (constant->type.prototype || (type && type->kind == VFFI_ARRAY))
    vf_cast_operand(parser, constant, (struct c_type){.type = vffi_scalar(VFFI_POINTER)}, name);
  constant->has_contested_alignment |= is_aligned_typedef(constant->type);
}

/* Only the value of a constexpr integer can affect a type, so other initializers are skipped. */
[[gnu::noinline]] static void parse_initializer(struct parser *parser, struct symbol *symbol) {
  const struct vffi_type *type = get_object_type(symbol->type);
  bool is_inferred = !has_type(symbol->type);
  if (!symbol->is_constexpr || !(is_inferred || (type && vf_get_integer_type(type, INTEGER_LP64).width))) {
    vf_skip_initializer(&parser->lexer);
    if (type && type->is_flexible)
      symbol->type = (struct c_type){};
    return;
  }
  struct operand *constant = vf_allocate_node(parser, sizeof *constant, symbol->name);
  if (!constant)
    return;
  vf_init_operand(constant, symbol->type, 0, nullptr);
  if (is_inferred)
    parse_inferred_initializer(parser, constant, symbol->name);
  else
    parse_integer_initializer(parser, constant, symbol->name);
  symbol->constant = constant;
}

void vf_declare_object(struct parser *parser, const struct specifiers *specifiers,
                       const struct declarator *declarator) {
  struct lexer *lexer = &parser->lexer;
  struct token name = declarator->name;
  const struct symbol *previous = vf_find_symbol(parser, name, NAMESPACE_OBJECT);
  if (previous && (previous->is_constexpr || specifiers->is_constexpr))
    vf_report_syntax_error(lexer, name, VFFI_INVALID, "'%.*s' is already defined", TOKEN_TEXT(name));
  struct symbol *symbol = vf_add_object(parser, name, declarator->type);
  if (!symbol)
    return;
  symbol->is_constexpr = specifiers->is_constexpr;
  /* C23 6.2.7: a redeclaration keeps an earlier array length, and Clang also keeps an earlier calling convention. */
  const struct vffi_type *type = get_object_type(symbol->type);
  if (previous && ((type && type->is_flexible) || previous->type.convention))
    symbol->type = previous->type;
  if (!declarator->type.prototype && vf_accept_token(lexer, "="))
    parse_initializer(parser, symbol);
  else if (specifiers->is_constexpr || !has_type(declarator->type))
    vf_report_syntax_error(lexer, name, VFFI_INVALID,
                           "'%.*s' is declared '%s', and must be an object with an initializer", TOKEN_TEXT(name),
                           specifiers->is_constexpr ? "constexpr" : "auto");
}
