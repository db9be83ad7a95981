/* Parses the underlying type and the enumerators of an enum. */
#include "engine/syntax/parser.h"

constexpr struct integer_type INT128_TYPE = {VFFI_INT128, MAX_INTEGER_WIDTH, false};

struct enum_builder {
  struct c_type fixed_type; /* absent unless the enum has a fixed underlying type */
  struct symbol *last;      /* the enumerators are linked through `previous` */
  struct operand constant;  /* of the current enumerator */
  __int128 value;           /* of the current enumerator, before Microsoft's C truncates it to int */
  __int128 least, greatest;
  bool has_overflow; /* an implicit value overflows long or a _BitInt: GCC then widens the type, and Clang may not */
};

struct c_type vf_parse_underlying_type(struct parser *parser) {
  struct lexer *lexer = &parser->lexer;
  struct vffi_error ignored;
  struct lexer lookahead = vf_advance_copy(lexer, &ignored);
  /* In a struct, `enum e : 3` is an unnamed bit-field. */
  if (!is_token(lexer->token, ":") || !vf_is_type_name_start(parser, &lookahead) || !vf_enter_nesting_level(parser))
    return (struct c_type){};
  vf_read_token(lexer);
  struct specifiers specifiers = vf_parse_specifiers(parser);
  parser->depth--;
  const struct vffi_type *type = vf_require_complete_type(parser, specifiers.type, specifiers.position);
  if (!type)
    return (struct c_type){};
  if (specifiers.type.is_fixed_enum || (!is_integer(type) && type->kind != VFFI_BOOL))
    vf_report_syntax_error(lexer, specifiers.position, VFFI_INVALID,
                           "the underlying type of an enum must be an integer type other than an enum or a _BitInt");
  if (specifiers.attributes.position.size)
    vf_report_syntax_error(lexer, specifiers.attributes.position, VFFI_UNSUPPORTED,
                           "'%.*s' on the underlying type of an enum is not supported",
                           TOKEN_TEXT(specifiers.attributes.position));
  return (struct c_type){.type = get_underlying_type(type), .is_fixed_enum = true};
}

/* C23 6.7.3.3: an enumerator without `=` has the type of its predecessor, or a wider one with the same signedness. */
static struct integer increment_enumerator(struct integer previous, enum integer_model model) {
  struct integer next = {(__int128)((unsigned __int128)previous.value + 1), previous.error, previous.type};
  if (previous.type.width < MAX_INTEGER_WIDTH)
    next.type = INT128_TYPE;
  enum vffi_kind wide_kind = (model == INTEGER_MICROSOFT ? VFFI_LLONG : VFFI_LONG) + previous.type.is_unsigned;
  if (vf_is_representable(next, previous.type))
    next.type = previous.type;
  else if (previous.type.width < 64)
    next.type = vf_get_integer_type(vffi_scalar(wide_kind), model);
  return next;
}

/* Whether `constant` can be stored as the `int_value` of its symbol. */
static bool is_plain_int(const struct operand *constant) {
  return constant->values[0].type.kind == VFFI_INT && is_uniform_operand(constant) && !has_type(constant->type) &&
         !constant->has_contested_type && !constant->has_contested_alignment;
}

static void compute_implicit_value(struct parser *parser, struct enum_builder *builder, struct token name) {
  struct operand *value = &builder->constant;
  if (!builder->last || (!builder->last->constant && builder->last->int_value < INT32_MAX)) {
    init_int_operand(value, builder->last ? builder->last->int_value + 1 : 0);
    return;
  }
  for (enum integer_model model = 0; model < INTEGER_MODEL_COUNT; model++) {
    struct integer *integer = &value->values[model];
    bool is_after_bit_int = integer->type.kind == VFFI_BIT_INT;
    *integer = increment_enumerator(*integer, model);
    if (has_type(builder->fixed_type))
      continue;
    /* When an enumerator of another type is incremented to a value in the range of int, only GCC makes it an int. */
    value->has_contested_type |= integer->type.kind != VFFI_INT && vf_is_representable(*integer, INT_TYPE);
    if (is_after_bit_int ? integer->type.kind != VFFI_BIT_INT
                         : integer->type.kind == VFFI_INT128 && integer->value > INT64_MAX) {
      builder->has_overflow = value->has_contested_type = true;
      integer->error =
          vf_defer_error(parser, name, VFFI_UNSUPPORTED, "overflows its type, and GCC and Clang differ on its value");
    }
  }
}

/* C23 6.7.3.3: until its enum is complete, an enumerator is an int if possible, and otherwise has the type of its
 * expression. In Microsoft's C it is always an int. */
static void define_unfixed_enumerator(struct parser *parser, struct enum_builder *builder, struct operand *value,
                                      struct token name, bool is_explicit) {
  if (is_explicit) {
    /* The Microsoft layout of an enum does not depend on its values. */
    bool is_microsoft = parser->model == MODEL_MICROSOFT;
    model_set incompatible_models = parser->types->incompatible_models;
    struct integer integer = vf_require_portable_value(parser, value);
    if (!is_microsoft)
      parser->types->incompatible_models &= incompatible_models | ~((model_set)1 << MODEL_MICROSOFT);
    builder->value = integer.value < 0 && !is_negative(integer) ? (__int128)UINT64_MAX + 1 : integer.value;
  } else {
    builder->value += builder->last != nullptr;
  }
  if (builder->value > UINT64_MAX || builder->value < INT64_MIN)
    vf_report_syntax_error(&parser->lexer, name, VFFI_INVALID, "the value of enumerator '%.*s' exceeds 64 bits",
                           TOKEN_TEXT(name));
  builder->least = builder->value < builder->least ? builder->value : builder->least;
  builder->greatest = builder->value > builder->greatest ? builder->value : builder->greatest;
  value->type = (struct c_type){};
  for (enum integer_model model = 0; is_explicit && model < INTEGER_MODEL_COUNT; model++)
    if (value->values[model].type.kind != VFFI_INT &&
        (model == INTEGER_MICROSOFT || vf_is_representable(value->values[model], INT_TYPE)))
      value->values[model] = vf_convert_integer(value->values[model], INT_TYPE);
}

static void store_constant(struct parser *parser, struct symbol *symbol, const struct operand *constant) {
  symbol->constant = vf_allocate_node(parser, sizeof *constant, symbol->name);
  if (symbol->constant)
    *symbol->constant = *constant;
}

static void parse_enumerator(struct parser *parser, struct enum_builder *builder) {
  struct lexer *lexer = &parser->lexer;
  if (lexer->token.kind != TOKEN_IDENTIFIER)
    vf_report_unexpected_token(lexer, "an enumerator");
  struct token name = vf_consume_token(lexer);
  if (lexer->token.kind == TOKEN_IDENTIFIER || is_token(lexer->token, "["))
    vf_skip_neutral_attributes(parser, "an enumerator");
  struct operand *constant = &builder->constant;
  bool is_explicit = vf_accept_token(lexer, "=");
  if (is_explicit)
    vf_parse_expression(parser, constant);
  else
    compute_implicit_value(parser, builder, name);
  if (has_type(builder->fixed_type)) {
    struct operand value = *constant;
    vf_init_operand(constant, builder->fixed_type, 0, nullptr);
    vf_assign_constant(parser, constant, &value, name);
    vf_require_value(parser, constant);
  } else {
    define_unfixed_enumerator(parser, builder, constant, name, is_explicit);
  }
  struct symbol *symbol = lexer->has_failed ? nullptr : vf_add_symbol(parser, name, SYMBOL_ENUMERATOR);
  if (!symbol)
    return;
  if (is_plain_int(constant) && !parser->prototype_depth)
    symbol->int_value = (int32_t)constant->values[0].value;
  else
    store_constant(parser, symbol, constant);
  symbol->previous = builder->last;
  builder->last = symbol;
  /* In a parameter list, it hides an object of the same name. */
  struct symbol *alias = parser->prototype_depth ? vf_add_object(parser, name, (struct c_type){}) : nullptr;
  if (alias)
    alias->constant = symbol->constant;
}

/* C23 6.7.3.3: the enumerators of a complete enum are ints if all of them fit, and otherwise have the enum's type. */
static void complete_enumerators(struct parser *parser, const struct enum_builder *builder,
                                 const struct vffi_type *type) {
  bool is_int = builder->least >= INT32_MIN && builder->greatest <= INT32_MAX;
  type = is_int ? vffi_scalar(VFFI_INT) : type;
  for (struct symbol *symbol = builder->last; symbol; symbol = symbol->previous) {
    if (!symbol->constant && !is_int) {
      struct operand value;
      init_int_operand(&value, symbol->int_value);
      store_constant(parser, symbol, &value);
    }
    struct operand *constant = symbol->constant;
    if (!constant)
      continue;
    constant->type = (struct c_type){.type = type};
    constant->has_contested_type = builder->has_overflow;
    constant->has_contested_alignment = false;
    for (enum integer_model model = 0; model < INTEGER_MODEL_COUNT; model++)
      constant->values[model] = vf_convert_integer(constant->values[model], vf_get_integer_type(type, model));
  }
}

const struct vffi_type *vf_parse_enumerators(struct parser *parser, struct c_type fixed_type,
                                             struct attributes *attributes, struct token position) {
  struct lexer *lexer = &parser->lexer;
  struct enum_builder builder = {.fixed_type = fixed_type};
  do {
    parse_enumerator(parser, &builder);
  } while (vf_accept_token(lexer, ",") && !is_token(lexer->token, "}"));
  vf_expect_token(lexer, "}");
  vf_parse_attributes(parser, attributes);
  if (attributes->packing.align)
    vf_report_syntax_error(lexer, attributes->position, VFFI_UNSUPPORTED,
                           "GCC and Clang differ on an aligned enum: apply 'aligned' to a typedef of it");
  if (lexer->has_failed)
    return nullptr;
  if (has_type(fixed_type)) /* GCC and Clang ignore `packed` on such an enum */
    return fixed_type.type;
  auto create_enum = attributes->packing.is_packed ? vffi_packed_enum : vffi_enum;
  const struct vffi_type *type = create_enum(parser->types, (int64_t)builder.least, (uint64_t)builder.greatest);
  if (vf_check_builder_result(parser, type, position))
    complete_enumerators(parser, &builder, type);
  return type;
}
