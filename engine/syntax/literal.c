/* Parses integer, floating, character and string literals. */
#include <stdckdint.h>
#include <stdio.h>
#include <stdlib.h>

#include "engine/syntax/parser.h"

/* Enough for 64 binary digits with separators. */
constexpr size_t MAX_NUMBER_LENGTH = 160;
constexpr unsigned NOT_A_DIGIT = 16;

struct integer_literal {
  uint64_t value;
  bool is_decimal, is_unsigned, is_bit_int;
  unsigned long_count;
};

static unsigned get_digit_value(char c) {
  if (c >= '0' && c <= '9')
    return c - '0';
  unsigned letter_index = (c | 0x20) - 'a';
  return letter_index < 6 ? 10 + letter_index : NOT_A_DIGIT;
}

/* Copies `token` without its digit separators. Returns false if one is not between two digits. */
static bool remove_separators(struct token token, unsigned digit_limit, char *text) {
  for (size_t i = 0; i < token.size; i++) {
    if (token.text[i] != '\'')
      *text++ = token.text[i];
    else if (get_digit_value(token.text[i - 1]) >= digit_limit || get_digit_value(token.text[i + 1]) >= digit_limit)
      return false;
  }
  *text = '\0';
  return true;
}

static bool skip_unsigned_suffix(const char **text) {
  bool is_present = **text == 'u' || **text == 'U';
  *text += is_present;
  return is_present;
}

static bool read_integer_literal(const char *text, unsigned base, struct integer_literal *literal) {
  text += base == 2 || base == 16 ? 2 : 0;
  *literal = (struct integer_literal){.is_decimal = base == 10};
  if (get_digit_value(*text) >= base)
    return false;
  for (; get_digit_value(*text) < base; text++)
    if (ckd_mul(&literal->value, literal->value, base) ||
        ckd_add(&literal->value, literal->value, get_digit_value(*text)))
      return false;
  literal->is_unsigned = skip_unsigned_suffix(&text);
  literal->is_bit_int = (text[0] == 'w' && text[1] == 'b') || (text[0] == 'W' && text[1] == 'B');
  if (*text == 'l' || *text == 'L')
    literal->long_count = text[1] == text[0] ? 2 : 1;
  text += literal->is_bit_int ? 2 : literal->long_count;
  literal->is_unsigned = literal->is_unsigned || skip_unsigned_suffix(&text);
  return !*text;
}

/* C23 6.4.4.1: a literal has the first type that can represent its value. */
static struct integer_type get_literal_type(const struct integer_literal *literal, enum integer_model model) {
  unsigned value_width = 64 - __builtin_clzll(literal->value | 1);
  if (literal->is_bit_int)
    return (struct integer_type){VFFI_BIT_INT, (uint8_t)(value_width + !literal->is_unsigned), literal->is_unsigned};
  for (enum vffi_kind kind = VFFI_INT + (2 * literal->long_count);; kind++) {
    struct integer_type type = vf_get_integer_type(vffi_scalar(kind), model);
    bool is_allowed = literal->is_unsigned ? type.is_unsigned : !type.is_unsigned || !literal->is_decimal;
    /* In Microsoft's C, a literal with the suffix LL is signed whatever its value. */
    bool is_forced = model == INTEGER_MICROSOFT && literal->long_count == 2;
    if (kind == VFFI_ULLONG || (is_allowed && (is_forced || value_width + !type.is_unsigned <= type.width)))
      return type;
  }
}

static void init_integer_literal(struct operand *operand, const struct integer_literal *literal) {
  if (literal->value <= INT32_MAX && !literal->is_unsigned && !literal->long_count && !literal->is_bit_int) {
    init_int_operand(operand, (int32_t)literal->value);
    return;
  }
  /* A decimal literal that no signed type represents is __int128 in GCC, and unsigned long long in Clang. */
  *operand = (struct operand){.has_contested_type = literal->is_decimal && !literal->is_unsigned &&
                                                    !literal->is_bit_int && literal->value > INT64_MAX};
  for (enum integer_model model = 0; model < INTEGER_MODEL_COUNT; model++)
    operand->values[model] =
        vf_convert_integer((struct integer){.value = literal->value}, get_literal_type(literal, model));
}

/* Moves the radix point into the exponent, because strtod would expect the radix character of the caller's locale.
 * Returns the suffix, or nullptr if `text` is malformed. */
static const char *remove_radix_point(const char *text, bool is_hexadecimal, char *result, size_t capacity) {
  size_t length = 0;
  long scale = 0;
  bool has_point = false;
  text += is_hexadecimal ? 2 : 0;
  char digits[MAX_NUMBER_LENGTH];
  for (; get_digit_value(*text) < (is_hexadecimal ? 16 : 10) || (*text == '.' && !has_point); text++) {
    if (*text != '.')
      digits[length++] = *text;
    scale += has_point ? (is_hexadecimal ? 4 : 1) : 0;
    has_point |= *text == '.';
  }
  char exponent_letter = is_hexadecimal ? 'p' : 'e';
  bool has_exponent = (*text | 0x20) == exponent_letter;
  char *suffix = (char *)text;
  long exponent = has_exponent ? strtol(text + 1, &suffix, 10) : 0;
  if (!length || (has_exponent ? suffix == text + 1 : is_hexadecimal) || ckd_sub(&exponent, exponent, scale))
    return nullptr;
  snprintf(result, capacity, "%s%.*s%c%ld", is_hexadecimal ? "0x" : "", (int)length, digits, exponent_letter, exponent);
  return suffix;
}

static void parse_floating_literal(struct parser *parser, struct operand *operand, struct token token, const char *text,
                                   bool is_hexadecimal) {
  char number[MAX_NUMBER_LENGTH + 32];
  const char *suffix = remove_radix_point(text, is_hexadecimal, number, sizeof number);
  if (!suffix) {
    vf_report_syntax_error(&parser->lexer, token, VFFI_INVALID, "'%.*s' is not a floating literal", TOKEN_TEXT(token));
    return;
  }
  if (*suffix && (suffix[1] || !strchr("fFlL", *suffix)))
    vf_report_syntax_error(&parser->lexer, token, VFFI_UNSUPPORTED, "the suffix of '%.*s' is not supported",
                           TOKEN_TEXT(token));
  enum vffi_kind kind = (*suffix | 0x20) == 'f' ? VFFI_FLOAT : *suffix ? VFFI_LONG_DOUBLE : VFFI_DOUBLE;
  vf_init_operand(operand, (struct c_type){.type = vffi_scalar(kind)}, 0,
                  vf_defer_error(parser, token, VFFI_INVALID, "is not an integer"));
  operand->is_floating_literal = kind != VFFI_LONG_DOUBLE; /* the precision of long double depends on the target */
  operand->floating_value = kind == VFFI_FLOAT ? strtof(number, nullptr) : strtod(number, nullptr);
}

void vf_parse_number(struct parser *parser, struct operand *operand) {
  struct token token = vf_consume_token(&parser->lexer);
  int prefix = token.size > 1 && token.text[0] == '0' ? token.text[1] | 0x20 : 0;
  unsigned base = prefix == 'x' ? 16 : prefix == 'b' ? 2 : prefix ? 8 : 10;
  char text[MAX_NUMBER_LENGTH];
  struct integer_literal literal;
  bool is_valid = token.size < sizeof text && remove_separators(token, base == 16 ? 16 : 10, text);
  if (is_valid && read_integer_literal(text, base, &literal))
    init_integer_literal(operand, &literal);
  else if (is_valid && strpbrk(text, base == 16 ? ".pP" : ".eE"))
    parse_floating_literal(parser, operand, token, text, base == 16);
  else
    vf_report_syntax_error(&parser->lexer, token, VFFI_INVALID, "'%.*s' is not an integer of at most 64 bits",
                           TOKEN_TEXT(token));
}

/* Decodes the character or escape sequence at `*text`, and advances past it. The closing quote ends any sequence. */
static uint32_t decode_character(struct parser *parser, struct token token, const char **text, uint32_t max_value) {
  static const char escape_letters[] = "abefnrtv\\'\"?";
  static const char escape_values[] = "\a\b\033\f\n\r\t\v\\'\"?";
  unsigned char first = *(*text)++;
  if (first != '\\')
    return first;
  const char *letter = memchr(escape_letters, **text, sizeof escape_letters - 1);
  if (letter) {
    ++*text;
    return escape_values[letter - escape_letters];
  }
  unsigned base = **text == 'x' ? 16 : 8;
  *text += base == 16;
  uint64_t value = 0;
  size_t digit_count = 0;
  for (; get_digit_value(**text) < base && (base == 16 || digit_count < 3) && value <= max_value; digit_count++)
    value = (value * base) + get_digit_value(*(*text)++);
  if (!digit_count)
    vf_report_syntax_error(&parser->lexer, token, VFFI_UNSUPPORTED, "an escape sequence in %.*s is not supported",
                           TOKEN_TEXT(token));
  else if (value > max_value)
    vf_report_syntax_error(&parser->lexer, token, VFFI_INVALID, "an escape sequence in %.*s is out of range",
                           TOKEN_TEXT(token));
  return (uint32_t)value;
}

static void parse_character(struct parser *parser, struct operand *operand, enum vffi_kind kind) {
  struct token token = vf_consume_token(&parser->lexer);
  const char *text = token.text + 1;
  const struct vffi_type *type = vffi_scalar(kind);
  uint32_t max_value = kind == VFFI_UINT ? UINT32_MAX : kind == VFFI_USHORT ? UINT16_MAX : UINT8_MAX;
  uint32_t value = decode_character(parser, token, &text, max_value);
  if (text != token.text + token.size - 1)
    vf_report_syntax_error(&parser->lexer, token, token.size == 2 ? VFFI_INVALID : VFFI_UNSUPPORTED,
                           "%.*s is not a single ASCII character or escape sequence", TOKEN_TEXT(token));
  *operand = (struct operand){};
  for (enum integer_model model = 0; model < INTEGER_MODEL_COUNT; model++) {
    struct integer integer = vf_convert_integer((struct integer){.value = value}, vf_get_integer_type(type, model));
    operand->values[model] = kind == VFFI_CHAR ? vf_convert_integer(integer, INT_TYPE) : integer;
  }
}

static void parse_strings(struct parser *parser, struct operand *operand) {
  struct token position = parser->lexer.token;
  size_t length = 0;
  while (is_string_literal(parser->lexer.token)) {
    struct token token = vf_consume_token(&parser->lexer);
    for (const char *text = token.text + 1; text < token.text + token.size - 1; length++)
      decode_character(parser, token, &text, UINT8_MAX);
  }
  if (parser->lexer.has_failed)
    return;
  const struct vffi_type *array = vffi_array(parser->types, vffi_scalar(VFFI_CHAR), length + 1);
  vf_init_operand(operand, (struct c_type){.type = vf_check_builder_result(parser, array, position)}, 0,
                  vf_defer_error(parser, position, VFFI_INVALID, "is not an integer"));
}

void vf_parse_quoted_literal(struct parser *parser, struct operand *operand) {
  struct lexer *lexer = &parser->lexer;
  struct token prefix = lexer->token.kind == TOKEN_IDENTIFIER ? vf_consume_token(lexer) : (struct token){};
  bool is_string = is_string_literal(lexer->token);
  if (lexer->has_failed)
    return;
  if (!prefix.size && is_string)
    parse_strings(parser, operand);
  else if (!prefix.size || (!is_string && is_token(prefix, "u8")))
    parse_character(parser, operand, prefix.size ? VFFI_UCHAR : VFFI_CHAR);
  else if (!is_string && (is_token(prefix, "u") || is_token(prefix, "U")))
    parse_character(parser, operand, is_token(prefix, "u") ? VFFI_USHORT : VFFI_UINT);
  else
    vf_report_syntax_error(lexer, prefix, VFFI_UNSUPPORTED, "a %s with the prefix '%.*s' is not supported",
                           is_string ? "string literal" : "character constant", TOKEN_TEXT(prefix));
}
