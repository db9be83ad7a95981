/* The tokenizer for C declarations. After the first error every token is TOKEN_END, so the parser unwinds without
 * checking each call. Tokens point into the caller's text. A lexer is not thread-safe. */
#pragma once

#include <string.h>

#include "vffi.h"

enum token_kind { TOKEN_END, TOKEN_IDENTIFIER, TOKEN_NUMBER, TOKEN_QUOTED, TOKEN_PUNCTUATOR };

struct token {
  enum token_kind kind;
  const char *text;
  size_t size;
  unsigned line, column;
};

struct lexer {
  const char *begin, *next, *end;
  unsigned line, column; /* position of `next`; columns count UTF-8 characters */
  struct token token;
  struct vffi_error *error;
  bool has_failed;
};

void vf_init_lexer(struct lexer *lexer, const char *text, size_t size, struct vffi_error *error);
void vf_read_token(struct lexer *lexer);
/* Returns a copy of `lexer` that is one token ahead, for lookahead. The copy reports its errors to `error`. */
struct lexer vf_advance_copy(const struct lexer *lexer, struct vffi_error *error);
struct token vf_peek_token(const struct lexer *lexer);
void vf_expect_token(struct lexer *lexer, const char *text);
/* Skips past the `close` bracket that matches an `open` bracket already consumed. */
void vf_skip_balanced_tokens(struct lexer *lexer, const char *open, const char *close);
/* Skips one token or, from an opening bracket, a whole group such as a function body. */
void vf_skip_token_tree(struct lexer *lexer);
/* Skips to the ',' or ';' after an initializer. */
void vf_skip_initializer(struct lexer *lexer);

/* Records an error with `status` at `position` and stops `lexer`, unless `lexer` already has an error. */
[[gnu::format(printf, 4, 5)]] void vf_report_syntax_error(struct lexer *lexer, struct token position,
                                                          enum vffi_status status, const char *format, ...);
/* Reports "expected EXPECTED, found TOKEN" at the current token. */
void vf_report_unexpected_token(struct lexer *lexer, const char *expected);
/* Stops the lexer, and adds `position` to the error that a type builder or the arena stored in `lexer->error`. */
void vf_set_error_position(struct lexer *lexer, struct token position);

static inline bool is_token(struct token token, const char *text) {
  return token.size && token.text[0] == text[0] && strlen(text) == token.size &&
         memcmp(token.text, text, token.size) == 0;
}

static inline struct token vf_consume_token(struct lexer *lexer) {
  struct token token = lexer->token;
  vf_read_token(lexer);
  return token;
}

static inline bool vf_accept_token(struct lexer *lexer, const char *text) {
  bool is_match = is_token(lexer->token, text);
  if (is_match)
    vf_read_token(lexer);
  return is_match;
}

static inline bool is_string_literal(struct token token) {
  return token.kind == TOKEN_QUOTED && token.text[0] == '"';
}

/* Whether the current token is the encoding prefix of a character constant or string literal. */
static inline bool is_literal_prefix(const struct lexer *lexer) {
  return lexer->token.kind == TOKEN_IDENTIFIER && lexer->next < lexer->end &&
         (*lexer->next == '\'' || *lexer->next == '"');
}

/* `texts` ends with nullptr. */
static inline bool is_any_token(struct token token, const char *const *texts) {
  while (*texts && !is_token(token, *texts))
    texts++;
  return *texts;
}

/* The arguments for "%.*s" in an error message, truncated to 60 bytes. */
#define TOKEN_TEXT(token) (int)((token).size < 60 ? (token).size : 60), (token).text
