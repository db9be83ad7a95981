#include "engine/syntax/lexer.h"

#include <limits.h>
#include <stdio.h>

#include "engine/base/arithmetic.h"
#include "engine/base/error.h"

/* Keeps rare paths out of line, so that they do not enlarge the stack frame of vf_read_token. */
#define COLD_FUNCTION [[gnu::cold, gnu::noinline]] static

void vf_set_error_position(struct lexer *lexer, struct token position) {
  if (lexer->has_failed)
    return;
  lexer->has_failed = true;
  if (!position.line) /* an absent token, such as the name of an abstract declarator */
    position = lexer->token;
  lexer->error->line = position.line;
  lexer->error->column = position.column;
  lexer->next = lexer->end;
  lexer->token = (struct token){.kind = TOKEN_END, .text = lexer->end};
}

void vf_report_syntax_error(struct lexer *lexer, struct token position, enum vffi_status status, const char *format,
                            ...) {
  if (lexer->has_failed)
    return;
  va_list args;
  va_start(args, format);
  vf_format_error(lexer->error, status, format, args);
  va_end(args);
  vf_set_error_position(lexer, position);
}

void vf_report_unexpected_token(struct lexer *lexer, const char *expected) {
  struct token found = lexer->token;
  if (found.kind == TOKEN_END)
    vf_report_syntax_error(lexer, found, VFFI_INVALID, "expected %s, found end of input", expected);
  else
    vf_report_syntax_error(lexer, found, VFFI_INVALID, "expected %s, found '%.*s'", expected, TOKEN_TEXT(found));
}

static inline bool has_input_prefix(const struct lexer *lexer, const char *text) {
  size_t size = strlen(text);
  return (size_t)(lexer->end - lexer->next) >= size && *lexer->next == *text && memcmp(lexer->next, text, size) == 0;
}

static void advance_input(struct lexer *lexer, size_t count) {
  for (; count && lexer->next < lexer->end; count--) {
    char c = *lexer->next++;
    if (c == '\n' || (c == '\r' && !has_input_prefix(lexer, "\n"))) {
      lexer->line++;
      lexer->column = 1;
    } else if ((c & 0xc0) != 0x80) {
      lexer->column++;
    }
  }
}

static struct token get_input_position(const struct lexer *lexer) {
  return (struct token){.text = lexer->next, .line = lexer->line, .column = lexer->column};
}

static bool is_blank(char c) {
  return c == ' ' || c == '\t';
}

static bool is_line_end(char c) {
  return c == '\r' || c == '\n';
}

static bool is_digit(char c) {
  return c >= '0' && c <= '9';
}

static bool is_identifier_character(char c) {
  static const bool is_member[UCHAR_MAX + 1] = {
      ['a' ... 'z'] = true, ['A' ... 'Z'] = true, ['0' ... '9'] = true, ['_'] = true};
  return is_member[(unsigned char)c];
}

static void skip_blanks(struct lexer *lexer) {
  while (lexer->next < lexer->end && is_blank(*lexer->next))
    advance_input(lexer, 1);
}

static void skip_line(struct lexer *lexer) {
  while (lexer->next < lexer->end && !is_line_end(*lexer->next)) {
    if (has_input_prefix(lexer, "\\\r\n"))
      advance_input(lexer, 3);
    else
      advance_input(lexer, has_input_prefix(lexer, "\\\n") ? 2 : 1);
  }
}

COLD_FUNCTION void skip_block_comment(struct lexer *lexer) {
  const char *close = memmem(lexer->next + 2, lexer->end - lexer->next - 2, "*/", 2);
  if (close)
    advance_input(lexer, close + 2 - lexer->next);
  else
    vf_report_syntax_error(lexer, get_input_position(lexer), VFFI_INVALID, "unterminated comment");
}

/* Skips `#pragma once` or an #include of predefined types. Other directives could change a type, and are errors. */
COLD_FUNCTION void skip_directive(struct lexer *lexer) {
  static const char *const ignored_directives[][2] = {{"include", "<stdint.h>"},
                                                      {"include", "<stddef.h>"},
                                                      {"include", "<stdbool.h>"},
                                                      {"include", "<immintrin.h>"},
                                                      {"include", "<x86intrin.h>"},
                                                      {"include", "<xmmintrin.h>"},
                                                      {"include", "<emmintrin.h>"},
                                                      {"include", "<arm_neon.h>"},
                                                      {"include", "<arm_sve.h>"},
                                                      {"include", "<stdarg.h>"},
                                                      {"include", "<stdalign.h>"},
                                                      {"include", "<assert.h>"},
                                                      {"pragma", "once"}};
  struct token hash = get_input_position(lexer);
  advance_input(lexer, 1);
  skip_blanks(lexer);
  for (size_t i = 0; i < COUNT_OF(ignored_directives); i++) {
    struct lexer lookahead = *lexer;
    if (!has_input_prefix(&lookahead, ignored_directives[i][0]))
      continue;
    advance_input(&lookahead, strlen(ignored_directives[i][0]));
    skip_blanks(&lookahead);
    if (has_input_prefix(&lookahead, ignored_directives[i][1])) {
      advance_input(&lookahead, strlen(ignored_directives[i][1]));
      *lexer = lookahead;
      return;
    }
  }
  vf_report_syntax_error(lexer, hash, VFFI_UNSUPPORTED,
                         "preprocessor directives are not supported: preprocess the text first");
}

static void skip_whitespace(struct lexer *lexer) {
  while (lexer->next < lexer->end) {
    char c = *lexer->next;
    if (c > '/') /* no later character starts whitespace, a comment or a directive */
      return;
    if (c == ' ') {
      lexer->next++;
      lexer->column++;
    } else if (c == '\t' || is_line_end(c) || c == '\f' || c == '\v') {
      advance_input(lexer, 1);
    } else if (c == '#') {
      skip_directive(lexer);
    } else if (has_input_prefix(lexer, "//")) {
      skip_line(lexer);
    } else if (has_input_prefix(lexer, "/*")) {
      skip_block_comment(lexer);
    } else {
      return;
    }
  }
}

COLD_FUNCTION size_t scan_quoted_literal(struct lexer *lexer) {
  const char *text = lexer->next;
  size_t remaining = lexer->end - text;
  for (size_t i = 1; i < remaining && text[i] != '\n'; i += text[i] == '\\' ? 2 : 1)
    if (text[i] == text[0])
      return i + 1;
  vf_report_syntax_error(lexer, get_input_position(lexer), VFFI_INVALID, "missing terminating %c character", text[0]);
  return 0;
}

COLD_FUNCTION void report_invalid_byte(struct lexer *lexer) {
  unsigned char c = *lexer->next;
  struct token position = get_input_position(lexer);
  if (c == 0 || c >= 0xfe)
    vf_report_syntax_error(lexer, position, VFFI_INVALID, "byte 0x%02x indicates UTF-16 or binary data; expected UTF-8",
                           c);
  else if (has_input_prefix(lexer, "\xc2\xa0"))
    vf_report_syntax_error(lexer, position, VFFI_INVALID, "found a no-break space (U+00A0); expected an ASCII space");
  else
    vf_report_syntax_error(lexer, position, VFFI_INVALID,
                           "byte 0x%02x: outside comments, only printable ASCII is allowed", c);
}

static size_t scan_punctuator(struct lexer *lexer) {
  char first = *lexer->next;
  char second = lexer->end - lexer->next > 1 ? lexer->next[1] : '\0';
  switch (first) {
  case '.':
    return has_input_prefix(lexer, "...") ? 3 : 1;
  case '<':
  case '>':
    return second == first || second == '=' ? 2 : 1;
  case '&':
  case '|':
  case ':':
    return second == first ? 2 : 1;
  case '=':
  case '!':
    return second == '=' ? 2 : 1;
  case '-':
    return second == '>' ? 2 : 1;
  default:
    if (first <= ' ' || first >= 0x7f)
      report_invalid_byte(lexer);
    return 1;
  }
}

/* C23 6.4.8: a preprocessing number includes radix points, digit separators and the sign of an exponent. */
static size_t scan_number(const char *text, size_t remaining) {
  char exponent_letter = remaining > 1 && (text[1] | 0x20) == 'x' ? 'p' : 'e';
  size_t size = 1;
  for (; size < remaining; size++) {
    char c = text[size];
    bool is_separator = c == '\'' && size + 1 < remaining && is_identifier_character(text[size + 1]);
    bool is_sign = (c == '+' || c == '-') && (text[size - 1] | 0x20) == exponent_letter;
    if (!is_identifier_character(c) && c != '.' && !is_separator && !is_sign)
      break;
  }
  return size;
}

void vf_read_token(struct lexer *lexer) {
  if (lexer->has_failed)
    return;
  struct token *token = &lexer->token;
  /* At end of input, errors point just after the previous token. Copying the result of get_input_position would stall
   * on store forwarding. */
  token->kind = TOKEN_END;
  token->text = lexer->next;
  token->size = 0;
  token->line = lexer->line;
  token->column = lexer->column;
  skip_whitespace(lexer);
  const char *text = lexer->next;
  if (text == lexer->end)
    return;
  enum token_kind kind = TOKEN_PUNCTUATOR;
  size_t size = 0;
  size_t remaining = lexer->end - text;
  if (is_digit(*text) || (*text == '.' && remaining > 1 && is_digit(text[1]))) {
    kind = TOKEN_NUMBER;
    size = scan_number(text, remaining);
  } else if (is_identifier_character(*text)) {
    kind = TOKEN_IDENTIFIER;
    while (size < remaining && is_identifier_character(text[size]))
      size++;
  } else if (*text == '"' || *text == '\'') {
    kind = TOKEN_QUOTED;
    size = scan_quoted_literal(lexer);
  } else {
    size = scan_punctuator(lexer);
  }
  if (lexer->has_failed)
    return;
  *token = (struct token){kind, text, size, lexer->line, lexer->column};
  if (kind == TOKEN_QUOTED) {
    advance_input(lexer, size);
  } else {
    lexer->next += size;
    lexer->column += (unsigned)size;
  }
  if (kind == TOKEN_IDENTIFIER && lexer->next < lexer->end && *lexer->next & 0x80)
    report_invalid_byte(lexer); /* otherwise the error would name a truncated identifier */
}

void vf_init_lexer(struct lexer *lexer, const char *text, size_t size, struct vffi_error *error) {
  *lexer = (struct lexer){.begin = text, .next = text, .end = text + size, .line = 1, .column = 1, .error = error};
  if (has_input_prefix(lexer, "\xef\xbb\xbf"))
    lexer->next += 3;
  vf_read_token(lexer);
}

struct lexer vf_advance_copy(const struct lexer *lexer, struct vffi_error *error) {
  struct lexer lookahead = *lexer;
  lookahead.error = error;
  vf_read_token(&lookahead);
  return lookahead;
}

struct token vf_peek_token(const struct lexer *lexer) {
  struct vffi_error ignored;
  return vf_advance_copy(lexer, &ignored).token;
}

void vf_expect_token(struct lexer *lexer, const char *text) {
  if (vf_accept_token(lexer, text))
    return;
  char quoted[16];
  snprintf(quoted, sizeof quoted, "'%s'", text);
  vf_report_unexpected_token(lexer, quoted);
}

void vf_skip_balanced_tokens(struct lexer *lexer, const char *open, const char *close) {
  size_t depth = 0;
  while (lexer->token.kind != TOKEN_END && (depth || !is_token(lexer->token, close))) {
    struct token token = vf_consume_token(lexer);
    depth += is_token(token, open);
    depth -= is_token(token, close);
  }
  vf_expect_token(lexer, close);
}

/* A pragma can change later types. A digraph, line splice or raw string can hide a bracket or a directive. */
static void check_skipped_token(struct lexer *lexer) {
  struct token token = lexer->token;
  bool is_digraph = (is_token(token, "<") && (has_input_prefix(lexer, "%") || has_input_prefix(lexer, ":"))) ||
                    (is_token(token, "%") && (has_input_prefix(lexer, ">") || has_input_prefix(lexer, ":")));
  if (is_digraph)
    vf_report_syntax_error(lexer, token, VFFI_UNSUPPORTED, "digraph '%.2s' is not supported", token.text);
  else if (is_literal_prefix(lexer) && token.text[token.size - 1] == 'R')
    vf_report_syntax_error(lexer, token, VFFI_UNSUPPORTED, "raw string literals are not supported");
  else if (is_token(token, "_Pragma") || is_token(token, "__pragma") || is_token(token, "\\"))
    vf_report_syntax_error(lexer, token, VFFI_UNSUPPORTED, "'%.*s' is not supported: preprocess the text first",
                           TOKEN_TEXT(token));
}

void vf_skip_token_tree(struct lexer *lexer) {
  size_t depth = 0;
  do {
    check_skipped_token(lexer);
    char first = lexer->token.kind == TOKEN_PUNCTUATOR ? lexer->token.text[0] : '\0';
    bool is_closing = first == ')' || first == ']' || first == '}';
    if (lexer->token.kind == TOKEN_END || (is_closing && !depth)) {
      vf_report_unexpected_token(lexer, depth ? "a closing bracket" : "',' or ';'");
      return;
    }
    depth += first == '(' || first == '[' || first == '{';
    depth -= is_closing;
    vf_read_token(lexer);
  } while (depth);
}

void vf_skip_initializer(struct lexer *lexer) {
  if (is_token(lexer->token, ",") || is_token(lexer->token, ";"))
    vf_report_unexpected_token(lexer, "an initializer");
  while (!lexer->has_failed && !is_token(lexer->token, ",") && !is_token(lexer->token, ";"))
    vf_skip_token_tree(lexer);
}
