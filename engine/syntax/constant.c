/* Parses expressions. Integer constant expressions are evaluated; other operands have only a type. */
#include "engine/syntax/parser.h"

static const struct operator_definition {
  char text[3];
  enum binary_operator op;
  uint8_t precedence;
} binary_operators[] = {{"||", OPERATOR_LOGICAL_OR, 1},
                        {"&&", OPERATOR_LOGICAL_AND, 2},
                        {"|", OPERATOR_OR, 3},
                        {"^", OPERATOR_XOR, 4},
                        {"&", OPERATOR_AND, 5},
                        {"==", OPERATOR_EQUAL, 6},
                        {"!=", OPERATOR_NOT_EQUAL, 6},
                        {"<", OPERATOR_LESS, 7},
                        {">", OPERATOR_GREATER, 7},
                        {"<=", OPERATOR_LESS_EQUAL, 7},
                        {">=", OPERATOR_GREATER_EQUAL, 7},
                        {"<<", OPERATOR_SHIFT_LEFT, 8},
                        {">>", OPERATOR_SHIFT_RIGHT, 8},
                        {"+", OPERATOR_ADD, 9},
                        {"-", OPERATOR_SUBTRACT, 9},
                        {"*", OPERATOR_MULTIPLY, 10},
                        {"/", OPERATOR_DIVIDE, 10},
                        {"%", OPERATOR_REMAINDER, 10}};

static void report_unsupported_operator(struct parser *parser, struct token op) {
  vf_report_syntax_error(&parser->lexer, op, VFFI_UNSUPPORTED, "'%.*s' is not supported in an expression",
                         TOKEN_TEXT(op));
}

/* The names that C23 or GNU C predefines. The text can redeclare them, as C17 allows. */
[[gnu::noinline]] static void parse_predefined_name(struct parser *parser, struct operand *operand) {
  static const char *const unsupported_names[] = {"_Generic", "_Countof", "__real__", "__imag__", nullptr};
  struct lexer *lexer = &parser->lexer;
  struct token name = lexer->token;
  if (vf_accept_token(lexer, "true") || vf_accept_token(lexer, "false"))
    vf_init_operand(operand, (struct c_type){.type = vffi_scalar(VFFI_BOOL)}, is_token(name, "true"), nullptr);
  else if (vf_accept_token(lexer, "nullptr"))
    vf_init_operand(operand, (struct c_type){.type = vffi_scalar(VFFI_POINTER), .is_nullptr = true}, 0,
                    vf_defer_error(parser, name, VFFI_INVALID, "is not an integer"));
  else if (vf_accept_token(lexer, "sizeof"))
    vf_parse_sizeof(parser, operand, name);
  else if (vf_accept_token(lexer, "alignof") || vf_accept_token(lexer, "_Alignof") ||
           vf_accept_token(lexer, "__alignof__") || vf_accept_token(lexer, "__alignof"))
    vf_parse_alignof(parser, operand, name);
  else if (vf_accept_token(lexer, "offsetof") || vf_accept_token(lexer, "__builtin_offsetof"))
    vf_parse_offsetof(parser, operand);
  else if (vf_accept_token(lexer, "__extension__"))
    vf_parse_unary_expression(parser, operand);
  else if (is_any_token(name, unsupported_names) || (name.size > 10 && memcmp(name.text, "__builtin_", 10) == 0))
    report_unsupported_operator(parser, name);
  else
    vf_report_unexpected_token(lexer, "an integer constant");
}

static void parse_primary_expression(struct parser *parser, struct operand *operand) {
  struct lexer *lexer = &parser->lexer;
  if (lexer->token.kind == TOKEN_NUMBER)
    vf_parse_number(parser, operand);
  else if (lexer->token.kind == TOKEN_QUOTED || is_literal_prefix(lexer))
    vf_parse_quoted_literal(parser, operand);
  else if (is_token(lexer->token, "*") || is_token(lexer->token, "&") || is_token(lexer->token, "{"))
    report_unsupported_operator(parser, lexer->token);
  else if (!vf_accept_declared_name(parser, operand))
    parse_predefined_name(parser, operand);
}

/* Subscripts and member accesses give a type, for sizeof and typeof, but no value. */
[[gnu::noinline]] static void parse_postfix_operators(struct parser *parser, struct operand *operand) {
  struct lexer *lexer = &parser->lexer;
  while (is_token(lexer->token, "[") || is_token(lexer->token, ".")) {
    struct token op = lexer->token;
    struct c_type type = {.type = vf_parse_designator(parser, get_object_type(operand->type), nullptr),
                          .is_nullptr = operand->type.is_nullptr};
    vf_init_operand(operand, type, 0,
                    vf_defer_error(parser, op, VFFI_UNSUPPORTED, "is supported only in sizeof and typeof"));
  }
  if (is_token(lexer->token, "(") || is_token(lexer->token, "->"))
    report_unsupported_operator(parser, lexer->token);
}

[[gnu::noinline]] static void parse_cast(struct parser *parser, struct operand *operand, struct token position) {
  struct c_type type = vf_parse_type_name(parser);
  vf_require_complete_type(parser, type, position);
  vf_expect_token(&parser->lexer, ")");
  vf_parse_unary_expression(parser, operand);
  vf_cast_operand(parser, operand, type, position);
}

static void parse_operand(struct parser *parser, struct operand *operand) {
  struct lexer *lexer = &parser->lexer;
  struct token token = lexer->token;
  if (vf_accept_token(lexer, "+") || vf_accept_token(lexer, "-") || vf_accept_token(lexer, "~") ||
      vf_accept_token(lexer, "!")) {
    vf_parse_unary_expression(parser, operand);
    vf_convert_to_rvalue(parser, operand, token);
    for (enum integer_model model = 0; model < INTEGER_MODEL_COUNT; model++)
      operand->values[model] = vf_apply_unary_operator(token.text[0], operand->values[model]);
    return;
  }
  if (!vf_accept_token(lexer, "(")) {
    parse_primary_expression(parser, operand);
  } else if (vf_is_type_name_start(parser, lexer)) {
    parse_cast(parser, operand, token);
    return;
  } else {
    vf_parse_expression(parser, operand);
    if (is_token(lexer->token, ",") || is_token(lexer->token, "="))
      report_unsupported_operator(parser, lexer->token);
    vf_expect_token(lexer, ")");
  }
  parse_postfix_operators(parser, operand);
}

void vf_parse_unary_expression(struct parser *parser, struct operand *operand) {
  *operand = (struct operand){};
  if (!vf_enter_nesting_level(parser))
    return;
  parse_operand(parser, operand);
  parser->depth--;
}

static const struct operator_definition *find_binary_operator(struct token token) {
  /* The punctuators that usually end an expression need no search. */
  if (token.kind != TOKEN_PUNCTUATOR || *token.text == ',' || *token.text == ')' || *token.text == ']' ||
      *token.text == ';' || *token.text == '}')
    return nullptr;
  for (size_t i = 0; i < COUNT_OF(binary_operators); i++)
    if (is_token(token, binary_operators[i].text))
      return &binary_operators[i];
  return nullptr;
}

[[gnu::noinline]] static void evaluate_binary_operator(struct parser *parser, enum binary_operator op,
                                                       const struct token *position, struct operand *left,
                                                       struct operand *right) {
  vf_convert_to_rvalue(parser, left, *position);
  vf_convert_to_rvalue(parser, right, *position);
  left->has_contested_alignment |= right->has_contested_alignment;
  bool is_uniform = is_uniform_operand(left) && is_uniform_operand(right) && left->values->type.kind == VFFI_INT &&
                    right->values->type.kind == VFFI_INT;
  for (enum integer_model model = 0; model < INTEGER_MODEL_COUNT; model++) {
    if (model && is_uniform) {
      left->values[model] = left->values[0];
      continue;
    }
    const char *reason = vf_apply_binary_operator(op, &left->values[model], &right->values[model]);
    if (reason && !left->values[model].error)
      left->values[model].error = vf_defer_error(parser, *position, VFFI_INVALID, reason);
  }
}

static void parse_binary_expression(struct parser *parser, struct operand *left, unsigned min_precedence) {
  vf_parse_unary_expression(parser, left);
  for (;;) {
    const struct operator_definition *definition = find_binary_operator(parser->lexer.token);
    if (!definition || definition->precedence <= min_precedence)
      return;
    struct token position = vf_consume_token(&parser->lexer);
    struct operand right;
    parse_binary_expression(parser, &right, definition->precedence);
    evaluate_binary_operator(parser, definition->op, &position, left, &right);
  }
}

/* Replaces `operand`, which is the condition, with the result. */
[[gnu::noinline]] static void parse_conditional(struct parser *parser, struct operand *operand) {
  struct token position = vf_consume_token(&parser->lexer);
  if (!vf_enter_nesting_level(parser))
    return;
  struct operand if_true = *operand; /* GNU C allows `a ?: b` */
  struct operand if_false;
  if (!is_token(parser->lexer.token, ":"))
    vf_parse_expression(parser, &if_true);
  vf_expect_token(&parser->lexer, ":");
  vf_parse_expression(parser, &if_false);
  parser->depth--;
  vf_convert_to_rvalue(parser, operand, position);
  vf_convert_to_rvalue(parser, &if_true, position);
  vf_convert_to_rvalue(parser, &if_false, position);
  operand->has_contested_alignment = if_true.has_contested_alignment || if_false.has_contested_alignment;
  for (enum integer_model model = 0; model < INTEGER_MODEL_COUNT; model++) {
    struct integer *value = &operand->values[model];
    struct integer selected = value->value ? if_true.values[model] : if_false.values[model];
    *value = vf_convert_integer(value->error ? *value : selected,
                                vf_get_common_type(if_true.values[model].type, if_false.values[model].type));
  }
}

void vf_parse_expression(struct parser *parser, struct operand *operand) {
  parse_binary_expression(parser, operand, 0);
  if (is_token(parser->lexer.token, "?"))
    parse_conditional(parser, operand);
}

size_t vf_parse_size(struct parser *parser, const char *description) {
  struct token position = parser->lexer.token;
  struct operand operand;
  vf_parse_expression(parser, &operand);
  struct integer size = vf_require_portable_value(parser, &operand);
  if (is_negative(size)) {
    vf_report_syntax_error(&parser->lexer, position, VFFI_INVALID, "%s %lld is negative", description,
                           size.value < LLONG_MIN ? LLONG_MIN : (long long)size.value);
    return 0;
  }
  return (unsigned __int128)size.value > SIZE_MAX ? SIZE_MAX : (size_t)size.value;
}
