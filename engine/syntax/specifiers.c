/* Parses declaration specifiers: the keywords and type names before the first declarator, in any order. */
#include "engine/syntax/parser.h"

static const struct vffi_type *resolve_type_keywords(unsigned keywords) {
  static const struct {
    unsigned keywords;
    enum vffi_kind plain, with_signed, with_unsigned;
    bool allows_int;
  } integers[] = {
      {CHAR, VFFI_CHAR, VFFI_SCHAR, VFFI_UCHAR, false},
      {SHORT, VFFI_SHORT, VFFI_SHORT, VFFI_USHORT, true},
      {0, VFFI_INT, VFFI_INT, VFFI_UINT, true},
      {LONG, VFFI_LONG, VFFI_LONG, VFFI_ULONG, true},
      {2 * LONG, VFFI_LLONG, VFFI_LLONG, VFFI_ULLONG, true},
      {INT128, VFFI_INT128, VFFI_INT128, VFFI_UINT128, false},
      {BIT_INT, VFFI_INT, VFFI_INT, VFFI_UINT, false}, /* only the signedness is used */
  };
  static const unsigned others[][2] = {
      {VOID, VFFI_VOID},         {BOOL, VFFI_BOOL},   {FLOAT16, VFFI_FLOAT16}, {BF16, VFFI_BF16},
      {FLOAT128, VFFI_FLOAT128}, {FLOAT, VFFI_FLOAT}, {DOUBLE, VFFI_DOUBLE},   {LONG + DOUBLE, VFFI_LONG_DOUBLE}};
  for (size_t i = 0; i < COUNT_OF(others); i++)
    if (keywords == others[i][0])
      return vffi_scalar(others[i][1]);
  for (size_t i = 0; i < COUNT_OF(integers); i++) {
    unsigned rest = (integers[i].allows_int ? keywords & ~INT : keywords) - integers[i].keywords;
    if (rest == 0)
      return vffi_scalar(integers[i].plain);
    if (rest == SIGNED || rest == UNSIGNED)
      return vffi_scalar(rest == SIGNED ? integers[i].with_signed : integers[i].with_unsigned);
  }
  return nullptr;
}

bool vf_accept_qualifier(struct parser *parser) {
  struct token token = parser->lexer.token;
  enum keyword_kind kind = vf_find_keyword(token).kind;
  if (kind == KEYWORD_ATOMIC)
    vf_report_syntax_error(&parser->lexer, token, VFFI_UNSUPPORTED, "'%.*s' is not supported", TOKEN_TEXT(token));
  if (kind == KEYWORD_IGNORED)
    vf_read_token(&parser->lexer);
  return kind == KEYWORD_IGNORED;
}

/* Skips a group in parentheses for lookahead. It stops at the nesting limit, where the parser will fail. */
static void skip_parentheses(struct lexer *lookahead) {
  size_t depth = 0;
  do {
    struct token token = vf_consume_token(lookahead);
    depth += is_token(token, "(");
    depth -= is_token(token, ")");
  } while (depth && depth <= VFFI_MAX_DEPTH && lookahead->token.kind != TOKEN_END);
}

/* Whether more specifiers or a declarator follow. If not, the preceding tokens were themselves a declarator. */
static bool is_declarator_pending(struct lexer *lookahead) {
  while (is_gnu_attribute_start(lookahead->token)) {
    vf_read_token(lookahead);
    skip_parentheses(lookahead);
  }
  return (lookahead->token.kind == TOKEN_IDENTIFIER && !is_token(lookahead->token, "__vectorcall")) ||
         is_token(lookahead->token, "*");
}

/* Text for C17 may declare a C23 keyword as a name, as in `int alignas(int);`. Returns whether the current token of
 * `lexer` is the keyword. `has_type_specifier` is whether a type specifier precedes it. */
[[gnu::noinline]] static bool is_used_as_keyword(const struct parser *parser, const struct lexer *lexer,
                                                 enum keyword_kind kind, bool has_type_specifier) {
  struct vffi_error ignored;
  struct lexer lookahead = vf_advance_copy(lexer, &ignored);
  bool has_operand = is_token(lookahead.token, "(");
  if (!has_type_specifier && vf_find_symbol(parser, lexer->token, NAMESPACE_ORDINARY))
    return false;
  switch (kind) {
  case KEYWORD_TYPEOF:
  case KEYWORD_TYPEOF_UNQUAL:
    return has_operand && !has_type_specifier;
  case KEYWORD_ALIGNAS:
    if (!has_operand || !has_type_specifier)
      return has_operand;
    skip_parentheses(&lookahead);
    return is_token(lookahead.token, "(") || is_declarator_pending(&lookahead);
  default:
    return parser->depth == 0 && (!has_type_specifier || is_declarator_pending(&lookahead));
  }
}

static struct keyword find_specifier_keyword(const struct parser *parser, const struct lexer *lexer,
                                             bool has_type_specifier) {
  struct keyword keyword = vf_find_keyword(lexer->token);
  bool is_name = keyword.is_contextual && !is_used_as_keyword(parser, lexer, keyword.kind, has_type_specifier);
  return is_name ? (struct keyword){} : keyword;
}

bool vf_is_type_start(struct parser *parser, const struct lexer *lexer) {
  struct c_type unused;
  enum keyword_kind kind = find_specifier_keyword(parser, lexer, false).kind;
  return kind ? kind != KEYWORD_ALIGNAS : vf_find_typedef(parser, lexer->token, &unused);
}

struct spelling {
  unsigned keywords;
  size_t bit_int_width;
  bool has_type, is_complex, is_auto;
};

static void parse_type_specifier(struct parser *parser, struct keyword keyword, struct specifiers *specifiers,
                                 struct spelling *spelling) {
  struct lexer *lexer = &parser->lexer;
  bool is_basic = keyword.kind == KEYWORD_TYPE;
  const struct vffi_type *basic_type = is_basic ? resolve_type_keywords(spelling->keywords + keyword.value) : nullptr;
  if ((spelling->has_type && !(is_basic && spelling->keywords)) || (is_basic && !basic_type)) {
    vf_report_syntax_error(lexer, lexer->token, VFFI_INVALID,
                           "cannot combine '%.*s' with the previous type specifier; is a ';' or ',' missing?",
                           TOKEN_TEXT(lexer->token));
  } else if (is_basic) {
    vf_read_token(lexer);
    spelling->keywords += keyword.value;
    specifiers->type = (struct c_type){.type = basic_type};
    if (keyword.value == BIT_INT) {
      vf_expect_token(lexer, "(");
      spelling->bit_int_width = vf_parse_size(parser, "_BitInt width");
      vf_expect_token(lexer, ")");
    }
  } else if (keyword.kind == KEYWORD_TAG) {
    vf_read_token(lexer);
    vf_parse_tagged_type(parser, keyword.value, specifiers);
  } else {
    specifiers->type = vf_parse_typeof(parser, keyword.kind == KEYWORD_TYPEOF_UNQUAL);
  }
  spelling->has_type = true;
}

/* Parses one specifier into `specifiers` and `spelling`. Returns false if the current token is not a specifier. */
static bool parse_specifier(struct parser *parser, struct specifiers *specifiers, struct spelling *spelling) {
  struct lexer *lexer = &parser->lexer;
  struct keyword keyword = find_specifier_keyword(parser, lexer, spelling->has_type);
  switch (keyword.kind) {
  case KEYWORD_TYPE:
  case KEYWORD_TAG:
  case KEYWORD_TYPEOF:
  case KEYWORD_TYPEOF_UNQUAL:
    parse_type_specifier(parser, keyword, specifiers, spelling);
    return true;
  case KEYWORD_ALIGNAS:
    vf_parse_alignas(parser, &specifiers->attributes);
    return true;
  case KEYWORD_IGNORED:
  case KEYWORD_ATOMIC:
    return vf_accept_qualifier(parser);
  case KEYWORD_NONE:
    if (spelling->has_type || !vf_find_typedef(parser, lexer->token, &specifiers->type))
      return false;
    spelling->has_type = true;
    break;
  case KEYWORD_COMPLEX:
    spelling->is_complex = true;
    break;
  case KEYWORD_TYPEDEF:
    specifiers->is_typedef = true;
    break;
  case KEYWORD_CONSTEXPR:
    specifiers->is_constexpr = true;
    break;
  case KEYWORD_AUTO:
    spelling->is_auto = true;
    break;
  case KEYWORD_THREAD_LOCAL:
    break;
  }
  vf_read_token(lexer);
  return true;
}

/* C23 6.7.10: `auto` without a type specifier declares one identifier with an initializer. */
static bool is_type_inferred(const struct lexer *lexer, const struct specifiers *specifiers,
                             const struct spelling *spelling) {
  return spelling->is_auto && !spelling->is_complex && !specifiers->is_typedef &&
         !has_vector_attribute(&specifiers->attributes) && lexer->token.kind == TOKEN_IDENTIFIER &&
         is_token(vf_peek_token(lexer), "=");
}

struct specifiers vf_parse_specifiers(struct parser *parser) {
  struct lexer *lexer = &parser->lexer;
  struct token position = lexer->token;
  struct specifiers specifiers = {.position = position};
  struct spelling spelling = {};
  /* C23 6.7.1: leading attributes appertain to each declared entity, and trailing ones to the type. */
  if (is_token(position, "["))
    vf_parse_standard_attributes(parser, &specifiers.attributes);
  do {
    vf_parse_attributes(parser, &specifiers.attributes);
  } while (lexer->token.kind == TOKEN_IDENTIFIER && parse_specifier(parser, &specifiers, &spelling));
  if (spelling.has_type)
    vf_parse_type_attributes(parser, false);
  else if (lexer->token.kind != TOKEN_IDENTIFIER)
    vf_report_unexpected_token(lexer, "a type");
  else if (!is_type_inferred(lexer, &specifiers, &spelling))
    vf_report_syntax_error(lexer, lexer->token, VFFI_INVALID, "unknown type name '%.*s'", TOKEN_TEXT(lexer->token));
  const struct vffi_type **type = &specifiers.type.type;
  bool is_signed = !(spelling.keywords & UNSIGNED);
  if (spelling.keywords & BIT_INT && !lexer->has_failed)
    *type = vf_check_builder_result(parser, vffi_bit_int(parser->types, spelling.bit_int_width, is_signed), position);
  const struct vffi_type *part =
      spelling.is_complex ? vf_require_complete_type(parser, specifiers.type, position) : nullptr;
  if (part)
    specifiers.type =
        (struct c_type){.type = vf_check_builder_result(parser, vffi_complex(parser->types, part), position)};
  return specifiers;
}
