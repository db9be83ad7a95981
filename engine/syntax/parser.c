/* Parses file-scope declarations. */
#include "engine/syntax/parser.h"

const void *vf_check_builder_result(struct parser *parser, const void *result, struct token position) {
  if (!result)
    vf_set_error_position(&parser->lexer, position);
  return result;
}

void *vf_allocate_node(struct parser *parser, size_t size, struct token position) {
  void *node = parser->lexer.has_failed ? nullptr : vf_allocate_memory(parser->types, size);
  return vf_check_builder_result(parser, node, position) ? node : nullptr;
}

bool vf_enter_nesting_level(struct parser *parser) {
  if (parser->depth == VFFI_MAX_DEPTH)
    vf_report_syntax_error(&parser->lexer, parser->lexer.token, VFFI_TOO_LARGE,
                           "the nesting depth exceeds the limit of %d", VFFI_MAX_DEPTH);
  if (parser->lexer.has_failed)
    return false;
  parser->depth++;
  return true;
}

const struct vffi_type *vf_require_complete_type(struct parser *parser, struct c_type type, struct token position) {
  struct lexer *lexer = &parser->lexer;
  if (type.prototype)
    vf_report_syntax_error(lexer, position, VFFI_INVALID, "expected an object type, found a function type");
  else if (type.is_fp16)
    vf_report_syntax_error(lexer, position, VFFI_UNSUPPORTED,
                           "__fp16 is supported only as a vector lane type: use _Float16");
  else if (type.tag && !get_object_type(type))
    vf_report_syntax_error(lexer, position, VFFI_INVALID, "incomplete type '%.*s' is used by value",
                           TOKEN_TEXT(type.tag->name));
  return lexer->has_failed ? nullptr : get_object_type(type);
}

void vf_set_type_name(struct parser *parser, const struct vffi_type *type, const char *keyword, struct token name) {
  /* A tag that is defined in a parameter list has prototype scope. */
  if (type->name || parser->prototype_depth)
    return;
  char *text = vf_allocate_node(parser, strlen(keyword) + name.size + 1, name);
  if (!text)
    return;
  memcpy(stpcpy(text, keyword), name.text, name.size);
  ((struct vffi_type *)type)->name = text; /* `type` is not yet visible to the caller, so it is mutable */
}

static void define_typedef(struct parser *parser, const struct declarator *declarator) {
  struct c_type type = declarator->type;
  vf_check_type_alignment(parser, &declarator->attributes);
  /* GCC and Clang ignore `packed` on a typedef. */
  size_t align = type.prototype ? 0 : declarator->attributes.packing.align;
  if (align && vf_require_complete_type(parser, type, declarator->name))
    type = (struct c_type){.type = vf_check_builder_result(
                               parser, vffi_aligned(parser->types, get_object_type(type), align), declarator->name),
                           .is_nullptr = type.is_nullptr,
                           .is_fixed_enum = type.is_fixed_enum};
  const struct vffi_type *object = get_object_type(type);
  const struct symbol *previous = vf_find_symbol(parser, declarator->name, NAMESPACE_ORDINARY);
  if (previous && previous->kind == SYMBOL_TYPEDEF) {
    const struct vffi_type *previous_object = get_object_type(previous->type);
    if (object && previous_object ? vf_is_same_type(object, previous_object)
                                  : type.tag && type.tag == previous->type.tag)
      return;
  }
  struct symbol *symbol = vf_add_symbol(parser, declarator->name, SYMBOL_TYPEDEF);
  if (symbol)
    symbol->type = type;
  if (object)
    vf_set_type_name(parser, object, "", declarator->name);
}

static const struct vffi_signature *build_signature(struct parser *parser, const struct declarator *declarator) {
  const struct prototype *prototype = declarator->type.prototype;
  struct c_type result_type = declarator->type;
  result_type.prototype = nullptr;
  const struct vffi_type *result = vf_require_complete_type(parser, result_type, declarator->name);
  const struct vffi_type *params[VFFI_MAX_PARAMS];
  size_t count = 0;
  for (const struct parameter *parameter = prototype->first; parameter; parameter = parameter->next) {
    if (parameter->type.is_float32 && count >= prototype->named_count)
      vf_report_syntax_error(&parser->lexer, parameter->position, VFFI_UNSUPPORTED,
                             "GCC and Clang differ on _Float32 after '...': GCC does not promote it, and for Clang the "
                             "C library defines it as float");
    params[count++] = vf_require_complete_type(parser, parameter->type, parameter->position);
  }
  if (prototype->is_variadic && !prototype->named_count)
    vf_report_syntax_error(&parser->lexer, declarator->name, VFFI_UNSUPPORTED,
                           "variadic function '%.*s' has 0 named arguments; at least 1 is required",
                           TOKEN_TEXT(declarator->name));
  if (!parser->lexer.has_failed)
    vf_check_nullptr_parameters(parser, prototype, result);
  if (parser->lexer.has_failed)
    return nullptr;
  const struct vffi_signature *signature =
      prototype->is_variadic ? vffi_variadic(parser->types, result, params, count, prototype->named_count)
                             : vffi_function(parser->types, result, params, count);
  if (declarator->type.convention)
    signature = vffi_declared(parser->types, signature, declarator->type.convention);
  return vf_check_builder_result(parser, signature, declarator->name);
}

static struct vffi_declaration *declare_function(struct parser *parser, const struct declarator *declarator) {
  const struct vffi_signature *signature = build_signature(parser, declarator);
  struct token position = declarator->name;
  struct vffi_declaration *declaration = vf_allocate_node(parser, sizeof *declaration, position);
  char *name = vf_allocate_node(parser, position.size + 1, position);
  if (!declaration || !name)
    return nullptr;
  *declaration = (struct vffi_declaration){.name = memcpy(name, position.text, position.size),
                                           .signature = signature,
                                           .line = position.line,
                                           .column = position.column,
                                           .variadic_begin = declarator->type.prototype->variadic_begin,
                                           .variadic_end = declarator->type.prototype->variadic_end};
  return declaration;
}

/* Skips the body of a function definition. */
static void skip_function_body(struct parser *parser, const struct declarator *declarator) {
  const struct symbol *function = vf_find_symbol(parser, declarator->name, NAMESPACE_OBJECT);
  if (function && function->type.convention != declarator->type.convention)
    vf_report_syntax_error(&parser->lexer, declarator->name, VFFI_UNSUPPORTED,
                           "GCC and Clang differ on whether the definition of '%.*s' inherits its calling convention: "
                           "repeat the attribute",
                           TOKEN_TEXT(declarator->name));
  vf_skip_token_tree(&parser->lexer);
}

/* C23 6.7.1: an attribute declaration consists of attributes and a ';'. */
static bool accept_attribute_declaration(struct parser *parser) {
  if (!is_standard_attribute_start(&parser->lexer))
    return false;
  struct vffi_error ignored;
  struct lexer lookahead = parser->lexer;
  lookahead.error = &ignored;
  while (vf_accept_token(&lookahead, "["))
    vf_skip_balanced_tokens(&lookahead, "[", "]");
  if (!is_token(lookahead.token, ";"))
    return false;
  vf_skip_neutral_attributes(parser, "an empty declaration");
  vf_expect_token(&parser->lexer, ";");
  return true;
}

static void check_declarator(struct lexer *lexer, const struct declarator *declarator) {
  static const char *const asm_keywords[] = {"asm", "__asm", "__asm__", nullptr};
  if (declarator->name.kind != TOKEN_IDENTIFIER)
    vf_report_unexpected_token(lexer, "a name");
  else if (is_any_token(lexer->token, asm_keywords))
    vf_report_syntax_error(lexer, lexer->token, VFFI_UNSUPPORTED,
                           "an asm label, which renames the symbol of '%.*s', is not supported",
                           TOKEN_TEXT(declarator->name));
}

/* Parses one declaration, appends its functions at the list's tail pointer `link`, and returns the new tail. */
static const struct vffi_declaration **parse_declaration(struct parser *parser, const struct vffi_declaration **link) {
  struct lexer *lexer = &parser->lexer;
  struct specifiers specifiers = vf_parse_specifiers(parser);
  if (vf_accept_token(lexer, ";")) {
    if (specifiers.attributes.has_standard_attribute)
      vf_report_syntax_error(lexer, specifiers.position, VFFI_INVALID,
                             "the attributes appertain to no declarator: move them after 'struct', 'union' or 'enum'");
    return link;
  }
  do {
    struct declarator declarator = vf_parse_declarator(parser, &specifiers, false);
    check_declarator(lexer, &declarator);
    if (lexer->has_failed)
      return link;
    if (specifiers.is_typedef) {
      define_typedef(parser, &declarator);
      continue;
    }
    vf_declare_object(parser, &specifiers, &declarator);
    struct vffi_declaration *declaration = declarator.type.prototype ? declare_function(parser, &declarator) : nullptr;
    if (!declaration)
      continue;
    *link = declaration;
    link = &declaration->next;
    if (is_token(lexer->token, "{")) {
      skip_function_body(parser, &declarator);
      return link;
    }
  } while (has_type(specifiers.type) && vf_accept_token(lexer, ","));
  vf_expect_token(lexer, ";");
  return link;
}

const struct vffi_declaration *vffi_parse_for(struct vffi_types *types, enum vffi_abi abi, const char *text,
                                              size_t size) {
  if (!types || !vf_validate_abi(abi, &types->error))
    return nullptr;
  if (!text)
    return vf_report_error(&types->error, VFFI_INVALID, "text is NULL");
  if (size > VFFI_MAX_TEXT)
    return vf_report_error(&types->error, VFFI_TOO_LARGE, "text 'size' %zu exceeds the limit of %d bytes", size,
                           VFFI_MAX_TEXT);
  struct parser parser = {.types = types, .model = get_abi_model(abi)};
  struct lexer *lexer = &parser.lexer;
  vf_init_lexer(lexer, text, size, &types->error);
  const struct vffi_declaration *first = nullptr;
  const struct vffi_declaration **link = &first;
  while (lexer->token.kind != TOKEN_END)
    if (!vf_accept_token(lexer, ";") && !vf_accept_token(lexer, "__extension__") &&
        !vf_accept_static_assertion(&parser) && !accept_attribute_declaration(&parser))
      link = parse_declaration(&parser, link);
  if (!first)
    vf_report_syntax_error(lexer, lexer->token, VFFI_INVALID,
                           "no function is declared; expected at least one prototype");
  types->incompatible_models = 0;
  return lexer->has_failed ? nullptr : first;
}

const struct vffi_declaration *vffi_parse(struct vffi_types *types, const char *text, size_t size) {
  return vffi_parse_for(types, vffi_host_abi(), text, size);
}
