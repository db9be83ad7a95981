/* Parses and evaluates static assertions. */
#include "engine/syntax/parser.h"

/* Returns the first string of the message. */
static struct token parse_message(struct lexer *lexer) {
  struct token first = {};
  do {
    if (is_literal_prefix(lexer))
      vf_read_token(lexer);
    if (!is_string_literal(lexer->token))
      vf_report_unexpected_token(lexer, "a string literal");
    struct token string = vf_consume_token(lexer);
    first = first.size ? first : string;
  } while (lexer->token.kind != TOKEN_END && !is_token(lexer->token, ")"));
  return first;
}

[[gnu::noinline]] static void parse_static_assertion(struct parser *parser) {
  struct lexer *lexer = &parser->lexer;
  struct token position = vf_consume_token(lexer);
  vf_expect_token(lexer, "(");
  struct operand condition;
  vf_parse_expression(parser, &condition);
  bool is_true = vf_require_portable_value(parser, &condition).value != 0;
  struct token message = vf_accept_token(lexer, ",") ? parse_message(lexer) : (struct token){.text = ""};
  vf_expect_token(lexer, ")");
  vf_expect_token(lexer, ";");
  if (!is_true)
    vf_report_syntax_error(lexer, position, VFFI_INVALID, "static assertion failed%s%.*s", message.size ? ": " : "",
                           TOKEN_TEXT(message));
}

bool vf_accept_static_assertion(struct parser *parser) {
  struct token token = parser->lexer.token;
  if (!is_token(token, "_Static_assert") &&
      (!is_token(token, "static_assert") || vf_find_symbol(parser, token, NAMESPACE_ORDINARY)))
    return false;
  parse_static_assertion(parser);
  return true;
}
