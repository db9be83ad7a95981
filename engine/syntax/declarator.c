/* Parses declarators: the pointer, array and function derivations around a name. */
#include "engine/syntax/parser.h"

enum derivation_kind { DERIVE_POINTER, DERIVE_ARRAY, DERIVE_FLEXIBLE_ARRAY, DERIVE_UNSIZED_ARRAY, DERIVE_FUNCTION };

struct derivation {
  enum derivation_kind kind;
  struct token position;
  size_t length;
  const struct prototype *prototype;
  unsigned convention;            /* from attributes in [[ ]] after the parameter list */
  const struct derivation *inner; /* the next derivation towards the declared name */
};

struct declarator_builder {
  struct token name;
  const struct derivation *outermost;
  struct attributes attributes;
  bool is_parameter;
};

static void add_derivation(struct parser *parser, struct declarator_builder *builder, struct derivation derivation) {
  struct derivation *copy = vf_allocate_node(parser, sizeof *copy, derivation.position);
  if (!copy)
    return;
  *copy = derivation;
  copy->inner = builder->outermost;
  builder->outermost = copy;
}

static bool is_void(struct c_type type) {
  return type.type && type.type->kind == VFFI_VOID && !type.prototype && !type.is_unsized_array;
}

static struct parameter *parse_parameter(struct parser *parser) {
  struct specifiers specifiers = vf_parse_specifiers(parser);
  struct declarator declarator = vf_parse_declarator(parser, &specifiers, true);
  struct c_type type = declarator.type;
  if (declarator.attributes.packing.align)
    vf_report_syntax_error(&parser->lexer, declarator.attributes.position, VFFI_INVALID,
                           "alignment %zu is not allowed on a parameter: apply it to a typedef",
                           declarator.attributes.packing.align);
  /* C17 6.7.6.3: array and function parameters are adjusted to pointers. */
  if (type.prototype || type.is_unsized_array || (type.type && type.type->kind == VFFI_ARRAY))
    type = (struct c_type){.type = vffi_scalar(VFFI_POINTER)};
  if (declarator.name.kind == TOKEN_IDENTIFIER)
    vf_add_object(parser, declarator.name, type);
  struct parameter *parameter = vf_allocate_node(parser, sizeof *parameter, specifiers.position);
  if (parameter)
    *parameter = (struct parameter){.type = type, .position = specifiers.position};
  return parameter;
}

static void parse_parameters(struct parser *parser, struct prototype *prototype) {
  struct lexer *lexer = &parser->lexer;
  struct parameter **link = &prototype->first;
  do {
    if (!prototype->is_variadic && is_token(lexer->token, "...")) {
      prototype->is_variadic = true;
      prototype->variadic_begin = vf_consume_token(lexer).text + 3 - lexer->begin;
      continue;
    }
    if (prototype->count == VFFI_MAX_PARAMS)
      vf_report_syntax_error(lexer, lexer->token, VFFI_TOO_LARGE, "a function has more than %d arguments",
                             VFFI_MAX_PARAMS);
    *link = parse_parameter(parser);
    if (!*link)
      return;
    link = &(*link)->next;
    prototype->count++;
    prototype->named_count += !prototype->is_variadic;
  } while (vf_accept_token(lexer, ","));
  if (prototype->is_variadic)
    prototype->variadic_end = lexer->token.text - lexer->begin;
  else if (prototype->count == 1 && is_void(prototype->first->type))
    *prototype = (struct prototype){};
}

static const struct prototype *parse_prototype(struct parser *parser, struct token position) {
  struct prototype *prototype = vf_allocate_node(parser, sizeof *prototype, position);
  if (!prototype)
    return nullptr;
  const struct symbol *last_outer_object = parser->last_object;
  parser->prototype_depth++;
  if (!is_token(parser->lexer.token, ")"))
    parse_parameters(parser, prototype);
  parser->prototype_depth--;
  vf_close_scope(parser, last_outer_object);
  if (!vf_accept_token(&parser->lexer, ")"))
    vf_report_unexpected_token(&parser->lexer, "',' or ')'");
  return prototype;
}

static struct derivation parse_array_declarator(struct parser *parser, const struct declarator_builder *builder,
                                                struct token position) {
  /* The array lengths of a parameter do not affect the ABI, and need not be constant. */
  if (builder->is_parameter) {
    vf_skip_balanced_tokens(&parser->lexer, "[", "]");
    return (struct derivation){.kind = DERIVE_UNSIZED_ARRAY, .position = position};
  }
  if (vf_accept_token(&parser->lexer, "]"))
    return (struct derivation){.kind = DERIVE_FLEXIBLE_ARRAY, .position = position};
  size_t length = vf_parse_size(parser, "array length");
  vf_expect_token(&parser->lexer, "]");
  return (struct derivation){.kind = DERIVE_ARRAY, .position = position, .length = length};
}

static bool is_nested_declarator_start(struct parser *parser) {
  if (!is_token(parser->lexer.token, "("))
    return false;
  struct vffi_error ignored;
  struct lexer lookahead = vf_advance_copy(&parser->lexer, &ignored);
  struct token next = lookahead.token;
  return is_token(next, "*") || is_token(next, "(") ||
         (next.kind == TOKEN_IDENTIFIER && !vf_is_type_start(parser, &lookahead));
}

/* GCC applies an attribute inside a declarator to the type derived so far, and Clang to the declared entity. */
static void parse_inner_attributes(struct parser *parser, struct declarator_builder *builder) {
  struct vffi_packing outer = builder->attributes.packing;
  builder->attributes.packing = (struct vffi_packing){};
  vf_parse_attributes(parser, &builder->attributes);
  if (has_packing(builder->attributes.packing))
    vf_report_syntax_error(&parser->lexer, builder->attributes.position, VFFI_UNSUPPORTED,
                           "GCC and Clang differ on attribute '%s' inside a declarator: move it after the name",
                           builder->attributes.packing.is_packed ? "packed" : "aligned");
  builder->attributes.packing = outer;
}

/* Returns false if no array or function suffix follows. */
static bool parse_suffix(struct parser *parser, struct declarator_builder *builder) {
  if (!is_token(parser->lexer.token, "[") && !is_token(parser->lexer.token, "("))
    return false;
  struct token position = vf_consume_token(&parser->lexer);
  struct derivation derivation =
      is_token(position, "[")
          ? parse_array_declarator(parser, builder, position)
          : (struct derivation){DERIVE_FUNCTION, position, .prototype = parse_prototype(parser, position)};
  derivation.convention = vf_parse_type_attributes(parser, derivation.kind == DERIVE_FUNCTION);
  add_derivation(parser, builder, derivation);
  return true;
}

static void parse_derivations(struct parser *parser, struct declarator_builder *builder) {
  struct lexer *lexer = &parser->lexer;
  if (!vf_enter_nesting_level(parser))
    return;
  parse_inner_attributes(parser, builder);
  struct token star = lexer->token;
  while (vf_accept_token(lexer, "*")) {
    vf_parse_type_attributes(parser, false);
    do {
      parse_inner_attributes(parser, builder);
    } while (vf_accept_qualifier(parser));
  }
  if (is_nested_declarator_start(parser)) {
    vf_read_token(lexer);
    parse_derivations(parser, builder);
    vf_expect_token(lexer, ")");
  } else if (lexer->token.kind == TOKEN_IDENTIFIER) {
    builder->name = vf_consume_token(lexer);
    vf_parse_standard_attributes(parser, &builder->attributes);
  }
  while (parse_suffix(parser, builder))
    continue;
  if (is_token(star, "*"))
    add_derivation(parser, builder, (struct derivation){.kind = DERIVE_POINTER, .position = star});
  parser->depth--;
}

static struct c_type apply_derivation(struct parser *parser, struct c_type type, const struct derivation *derivation) {
  switch (derivation->kind) {
  case DERIVE_POINTER:
    return (struct c_type){.type = vffi_scalar(VFFI_POINTER)};
  case DERIVE_UNSIZED_ARRAY:
    return (struct c_type){.is_unsized_array = true};
  case DERIVE_FLEXIBLE_ARRAY:
  case DERIVE_ARRAY: {
    const struct vffi_type *element = vf_require_complete_type(parser, type, derivation->position);
    if (!element)
      return type;
    const struct vffi_type *array = derivation->kind == DERIVE_ARRAY
                                        ? vffi_array(parser->types, element, derivation->length)
                                        : vffi_flexible_array(parser->types, element);
    return (struct c_type){.type = vf_check_builder_result(parser, array, derivation->position),
                           .is_nullptr = type.is_nullptr};
  }
  case DERIVE_FUNCTION:
    if (type.prototype || type.is_unsized_array)
      vf_report_syntax_error(&parser->lexer, derivation->position, VFFI_INVALID, "a function cannot return %s",
                             type.prototype ? "a function" : "an array");
    type.prototype = derivation->prototype;
    type.convention |= derivation->convention;
    return type;
  }
  return type;
}

/* With attributes in [[ ]], Clang applies a vector attribute to the whole declared type and GCC to the innermost one.
 * GCC also applies the attributes of the specifiers last, and a vector attribute discards earlier attributes. */
static void check_standard_vector_attribute(struct parser *parser, const struct specifiers *specifiers,
                                            const struct declarator_builder *builder) {
  const struct attributes *attributes = &builder->attributes;
  if (!attributes->has_standard_attribute || !has_vector_attribute(attributes))
    return;
  const char *conflict = nullptr;
  if (builder->outermost)
    conflict = "a pointer, array or function declarator";
  else if (attributes->attribute_align && has_vector_attribute(&specifiers->attributes))
    conflict = "a later 'aligned'";
  else if (attributes->packing.is_packed)
    conflict = "'packed'";
  if (conflict)
    vf_report_syntax_error(&parser->lexer, attributes->position, VFFI_UNSUPPORTED,
                           "GCC and Clang differ on a vector attribute with %s: declare the vector type with a typedef",
                           conflict);
}

struct declarator vf_parse_declarator(struct parser *parser, const struct specifiers *specifiers, bool is_parameter) {
  struct declarator_builder builder = {.attributes = specifiers->attributes, .is_parameter = is_parameter};
  parse_derivations(parser, &builder);
  vf_parse_attributes(parser, &builder.attributes);
  check_standard_vector_attribute(parser, specifiers, &builder);
  /* As in GCC, vector_size applies to the innermost type wherever it is written. */
  struct c_type type = vf_apply_vector_attributes(parser, specifiers->type, &builder.attributes);
  size_t function_count = 0;
  for (const struct derivation *derivation = builder.outermost; derivation && !parser->lexer.has_failed;
       derivation = derivation->inner) {
    type = apply_derivation(parser, type, derivation);
    function_count += derivation->kind == DERIVE_FUNCTION;
  }
  if (type.prototype && builder.attributes.convention && function_count > 1)
    vf_report_syntax_error(&parser->lexer, builder.name, VFFI_UNSUPPORTED,
                           "ambiguous calling convention '%s': declare the returned function type with a typedef",
                           vf_get_feature_name(builder.attributes.convention));
  type.convention |= type.prototype ? builder.attributes.convention : 0;
  return (struct declarator){builder.name, type, builder.attributes};
}
