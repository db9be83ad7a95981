/* Parses attributes, in GNU and C23 syntax, and alignment specifiers. An unknown attribute is an error, because
 * ignoring it could change a layout or a placement. */
#include "engine/syntax/parser.h"

/* The alignment in bytes of an `aligned` attribute without an argument, on x86-64 and AArch64. */
constexpr size_t DEFAULT_ALIGN = 16;

/* These attributes do not affect the ABI. */
static const char *const ignored_attributes[] = {"access",
                                                 "alloc_align",
                                                 "alloc_size",
                                                 "always_inline",
                                                 "artificial",
                                                 "cold",
                                                 "const",
                                                 "counted_by",
                                                 "deprecated",
                                                 "flag_enum",
                                                 "format",
                                                 "format_arg",
                                                 "gnu_inline",
                                                 "hot",
                                                 "leaf",
                                                 "malloc",
                                                 "may_alias",
                                                 "noinline",
                                                 "noipa",
                                                 "nonnull",
                                                 "nonstring",
                                                 "noreturn",
                                                 "nothrow",
                                                 "pure",
                                                 "returns_nonnull",
                                                 "sentinel",
                                                 "unavailable",
                                                 "unused",
                                                 "used",
                                                 "visibility",
                                                 "warn_unused_result",
                                                 "weak",
                                                 nullptr};
/* The attributes of C23 6.7.13, none of which affects the ABI. */
static const char *const unprefixed_attributes[] = {"deprecated", "maybe_unused", "nodiscard",   "noreturn",
                                                    "_Noreturn",  "reproducible", "unsequenced", nullptr};
/* The attributes that have the prefix clang:: and not gnu::. GCC has neither of them in any syntax. */
static const char *const clang_attributes[] = {"ext_vector_type", "vectorcall", nullptr};

static size_t parse_vector_argument(struct parser *parser, struct token name) {
  vf_expect_token(&parser->lexer, "(");
  size_t value = vf_parse_size(parser, "vector size");
  vf_expect_token(&parser->lexer, ")");
  if (value == 0)
    vf_report_syntax_error(&parser->lexer, name, VFFI_INVALID, "the argument of '%.*s' is 0; expected at least 1",
                           TOKEN_TEXT(name));
  return value;
}

static unsigned find_convention(struct token name) {
  for (unsigned remaining = DECLARED_CONVENTIONS; remaining; remaining &= remaining - 1)
    if (is_token(name, vf_get_feature_name(remaining)))
      return remaining & -remaining;
  return 0;
}

/* Parses the operand of `keyword`. If a declaration has several alignments, the largest applies. */
static size_t parse_alignment(struct parser *parser, struct attributes *attributes, struct token keyword) {
  struct lexer *lexer = &parser->lexer;
  bool is_alignas = !is_token(keyword, "aligned");
  size_t align = DEFAULT_ALIGN;
  if (is_alignas || is_token(lexer->token, "(")) {
    vf_expect_token(lexer, "(");
    struct token position = lexer->token;
    if (is_alignas && vf_is_type_name_start(parser, lexer))
      align = vf_parse_type_alignment(parser, keyword);
    else
      align = vf_parse_size(parser, "alignment");
    vf_expect_token(lexer, ")");
    if (!is_power_of_two(align) && (align || !is_alignas))
      vf_report_syntax_error(lexer, position, VFFI_INVALID, "alignment %zu is not a power of two", align);
  }
  attributes->packing.align = get_max_size(attributes->packing.align, align);
  return align;
}

/* Consumes the name or prefix of an attribute, and removes its optional underscores. */
static struct token consume_attribute_name(struct lexer *lexer) {
  if (lexer->token.kind != TOKEN_IDENTIFIER)
    vf_report_unexpected_token(lexer, "an attribute name");
  struct token name = vf_consume_token(lexer);
  if (name.size > 4 && memcmp(name.text, "__", 2) == 0 && memcmp(name.text + name.size - 2, "__", 2) == 0) {
    name.text += 2;
    name.size -= 4;
  }
  return name;
}

static void skip_arguments(struct lexer *lexer) {
  if (vf_accept_token(lexer, "("))
    vf_skip_balanced_tokens(lexer, "(", ")");
}

static void parse_attribute(struct parser *parser, struct attributes *attributes, struct token name) {
  struct lexer *lexer = &parser->lexer;
  if (!is_any_token(name, ignored_attributes))
    attributes->position = name;
  if (is_token(name, "vector_size")) {
    attributes->vector_size = parse_vector_argument(parser, name);
    if (attributes->packing.align)
      vf_report_syntax_error(
          lexer, name, VFFI_UNSUPPORTED,
          "GCC ignores aligned(%zu) before vector_size(%zu), but Clang does not: move 'aligned' after 'vector_size'",
          attributes->packing.align, attributes->vector_size);
  } else if (is_token(name, "ext_vector_type")) {
    attributes->lane_count = parse_vector_argument(parser, name);
  } else if (is_token(name, "packed")) {
    attributes->packing.is_packed = true;
  } else if (is_token(name, "aligned")) {
    uint16_t align = (uint16_t)get_min_size(parse_alignment(parser, attributes, name), UINT16_MAX);
    attributes->has_conflicting_align |= attributes->attribute_align && attributes->attribute_align != align;
    attributes->attribute_align = align;
  } else if (find_convention(name)) {
    attributes->convention |= find_convention(name);
  } else if (!is_any_token(name, ignored_attributes)) {
    vf_report_syntax_error(lexer, name, VFFI_UNSUPPORTED, "attribute '%.*s' is not supported", TOKEN_TEXT(name));
  } else {
    skip_arguments(lexer);
  }
}

/* Not inlined, because most calls of vf_parse_attributes find no attribute. */
[[gnu::noinline]] static void parse_attribute_list(struct parser *parser, struct attributes *attributes) {
  struct lexer *lexer = &parser->lexer;
  vf_expect_token(lexer, "(");
  vf_expect_token(lexer, "(");
  do {
    if (lexer->token.kind == TOKEN_IDENTIFIER)
      parse_attribute(parser, attributes, consume_attribute_name(lexer));
  } while (vf_accept_token(lexer, ","));
  vf_expect_token(lexer, ")");
  vf_expect_token(lexer, ")");
}

void vf_parse_attributes(struct parser *parser, struct attributes *attributes) {
  struct lexer *lexer = &parser->lexer;
  while (lexer->token.kind == TOKEN_IDENTIFIER && *lexer->token.text == '_') {
    if (vf_accept_token(lexer, "__vectorcall"))
      attributes->convention |= VFFI_DECLARED_VECTORCALL;
    else if (vf_accept_token(lexer, "__attribute__") || vf_accept_token(lexer, "__attribute"))
      parse_attribute_list(parser, attributes);
    else
      return;
  }
}

static void parse_standard_attribute(struct parser *parser, struct attributes *attributes) {
  struct lexer *lexer = &parser->lexer;
  struct token prefix = consume_attribute_name(lexer);
  if (!vf_accept_token(lexer, "::")) {
    if (!is_any_token(prefix, unprefixed_attributes))
      vf_report_syntax_error(lexer, prefix, VFFI_UNSUPPORTED, "attribute '%.*s' without a prefix is not supported",
                             TOKEN_TEXT(prefix));
    skip_arguments(lexer);
    return;
  }
  struct token name = consume_attribute_name(lexer);
  bool is_gnu = is_token(prefix, "gnu");
  bool is_clang = is_token(prefix, "clang") || is_token(prefix, "_Clang");
  bool is_ignored = is_any_token(name, ignored_attributes);
  if (is_token(name, "aarch64_vector_pcs"))
    vf_report_syntax_error(lexer, name, VFFI_UNSUPPORTED,
                           "GCC and Clang differ on the prefix of 'aarch64_vector_pcs': use __attribute__");
  else if (!(is_gnu || is_clang) || (!is_ignored && is_clang != is_any_token(name, clang_attributes)))
    vf_report_syntax_error(lexer, prefix, VFFI_UNSUPPORTED, "attribute '%.*s::%.*s' is not supported",
                           TOKEN_TEXT(prefix), TOKEN_TEXT(name));
  attributes->has_standard_attribute |= !is_ignored;
  parse_attribute(parser, attributes, name);
}

void vf_parse_standard_attributes(struct parser *parser, struct attributes *attributes) {
  struct lexer *lexer = &parser->lexer;
  while (is_standard_attribute_start(lexer)) {
    vf_read_token(lexer);
    vf_read_token(lexer);
    do {
      if (lexer->token.kind == TOKEN_IDENTIFIER)
        parse_standard_attribute(parser, attributes);
    } while (vf_accept_token(lexer, ","));
    vf_expect_token(lexer, "]");
    vf_expect_token(lexer, "]");
  }
}

unsigned vf_parse_type_attribute_list(struct parser *parser, bool is_function) {
  struct attributes attributes = {};
  vf_parse_standard_attributes(parser, &attributes);
  if (has_packing(attributes.packing) || has_vector_attribute(&attributes) || (attributes.convention && !is_function))
    vf_report_syntax_error(&parser->lexer, attributes.position, VFFI_UNSUPPORTED,
                           "GCC and Clang differ on attribute '%.*s' where it appertains to a type: move it after the "
                           "declared name, or after 'struct', 'union' or 'enum'",
                           TOKEN_TEXT(attributes.position));
  return attributes.convention;
}

void vf_skip_neutral_attributes(struct parser *parser, const char *subject) {
  struct attributes attributes = {};
  vf_parse_standard_attributes(parser, &attributes);
  vf_parse_attributes(parser, &attributes);
  if (attributes.position.size)
    vf_report_syntax_error(&parser->lexer, attributes.position, VFFI_UNSUPPORTED,
                           "attribute '%.*s' on %s is not supported", TOKEN_TEXT(attributes.position), subject);
}

void vf_check_type_alignment(struct parser *parser, const struct attributes *attributes) {
  if (attributes->has_alignas)
    vf_report_syntax_error(&parser->lexer, attributes->position, VFFI_INVALID,
                           "'alignas' is not allowed in a typedef: use the 'aligned' attribute");
  else if (attributes->has_standard_attribute && attributes->has_conflicting_align)
    vf_report_syntax_error(&parser->lexer, attributes->position, VFFI_UNSUPPORTED,
                           "GCC and Clang differ on a type with several 'aligned' attributes: keep one");
}

void vf_parse_alignas(struct parser *parser, struct attributes *attributes) {
  struct token keyword = vf_consume_token(&parser->lexer);
  if (!vf_enter_nesting_level(parser))
    return;
  attributes->position = keyword;
  size_t align = parse_alignment(parser, attributes, keyword);
  attributes->has_alignas |= align && is_token(keyword, "alignas");
  parser->depth--;
}

struct c_type vf_apply_vector_attributes(struct parser *parser, struct c_type type,
                                         const struct attributes *attributes) {
  if (!has_vector_attribute(attributes))
    return type;
  if (type.is_fixed_enum)
    vf_report_syntax_error(&parser->lexer, attributes->position, VFFI_UNSUPPORTED,
                           "GCC and Clang differ on a vector of an enum with a fixed type: use its underlying type");
  type.is_fp16 = false;
  const struct vffi_type *lane = vf_require_complete_type(parser, type, attributes->position);
  if (!lane)
    return type;
  size_t lane_count = attributes->lane_count;
  if (attributes->vector_size && get_lane_size(lane)) {
    size_t lane_size = has_target_dependent_size(lane) ? vf_evaluate_layout_property(parser, lane, PROPERTY_SIZE)
                                                       : get_lane_size(lane);
    lane_count = attributes->vector_size / lane_size;
    if (attributes->vector_size % lane_size || !is_power_of_two(lane_count)) {
      vf_report_syntax_error(
          &parser->lexer, attributes->position, VFFI_INVALID,
          "vector_size(%zu) is not a power-of-two number of %s lanes; for other lane counts use ext_vector_type",
          attributes->vector_size, vf_get_type_label(lane));
      return type;
    }
  }
  struct vffi_type *vector = (struct vffi_type *)vffi_vector(parser->types, lane, lane_count);
  if (vector)
    vector->is_extended = !attributes->vector_size; /* `vector` is not yet visible to the caller */
  return (struct c_type){.type = vf_check_builder_result(parser, vector, attributes->position)};
}
