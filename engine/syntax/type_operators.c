/* Parses type names, and the operators that inspect a type: sizeof, alignof, offsetof and typeof. */
#include "engine/syntax/parser.h"

/* On x86-64, GCC limits alignof to the vector register size of the ISA level, which is at least this. */
constexpr size_t MIN_VECTOR_REGISTER_SIZE = 16;

bool vf_is_type_name_start(struct parser *parser, const struct lexer *lexer) {
  return lexer->token.kind == TOKEN_IDENTIFIER && !is_token(lexer->token, "__extension__") &&
         !vf_find_symbol(parser, lexer->token, NAMESPACE_OBJECT) &&
         (is_gnu_attribute_start(lexer->token) || vf_is_type_start(parser, lexer));
}

struct c_type vf_parse_type_name(struct parser *parser) {
  struct specifiers specifiers = vf_parse_specifiers(parser);
  struct declarator declarator = vf_parse_declarator(parser, &specifiers, false);
  if (has_packing(declarator.attributes.packing))
    vf_report_syntax_error(&parser->lexer, specifiers.position, VFFI_UNSUPPORTED,
                           "'packed' or 'aligned' in a type name is not supported: use a typedef");
  return declarator.type;
}

static const struct vffi_type *require_sized_type(struct parser *parser, struct c_type type, struct token position) {
  const struct vffi_type *object = vf_require_complete_type(parser, type, position);
  if (object && (object->is_flexible || object->kind == VFFI_SCALABLE))
    vf_report_syntax_error(&parser->lexer, position, VFFI_INVALID, "%s has no fixed size", vf_get_type_label(object));
  return parser->lexer.has_failed ? nullptr : object;
}

static const struct vffi_type *parse_sized_type_name(struct parser *parser) {
  struct token position = parser->lexer.token;
  return require_sized_type(parser, vf_parse_type_name(parser), position);
}

/* Returns the value for the parser's model, and marks each model with a different value as incompatible. */
static size_t select_value(struct parser *parser, const size_t values[MODEL_COUNT]) {
  for (enum data_model model = 0; model < MODEL_COUNT; model++)
    mark_incompatible_model(parser, model, values[model] != values[parser->model]);
  return values[parser->model];
}

size_t vf_evaluate_layout_property(struct parser *parser, const struct vffi_type *type, enum layout_property property) {
  if (!type || type->kind == VFFI_VOID) /* in GNU C, sizeof(void) is 1 */
    return 1;
  size_t values[MODEL_COUNT];
  for (enum data_model model = 0; model < MODEL_COUNT; model++)
    values[model] = property == PROPERTY_SIZE ? get_layout(type, model)->size : get_layout(type, model)->align;
  return select_value(parser, values);
}

void vf_parse_sizeof(struct parser *parser, struct operand *operand, struct token keyword) {
  struct lexer *lexer = &parser->lexer;
  struct vffi_error ignored;
  struct lexer lookahead = vf_advance_copy(lexer, &ignored);
  const struct vffi_type *type = nullptr;
  if (is_token(lexer->token, "(") && vf_is_type_name_start(parser, &lookahead)) {
    vf_read_token(lexer);
    type = parse_sized_type_name(parser);
    vf_expect_token(lexer, ")");
  } else {
    vf_parse_unary_expression(parser, operand);
    type = require_sized_type(parser, vf_get_operand_type(parser, operand, keyword), keyword);
  }
  vf_init_size_operand(operand, vf_evaluate_layout_property(parser, type, PROPERTY_SIZE));
}

size_t vf_parse_type_alignment(struct parser *parser, struct token keyword) {
  const struct vffi_type *type = parse_sized_type_name(parser);
  size_t align = vf_evaluate_layout_property(parser, type, PROPERTY_ALIGN);
  bool is_from_vector = type && type->features & VFFI_HAS_VECTOR && !type->underlying && !type->packing.align;
  if (keyword.text[0] != '_' && is_from_vector && align > MIN_VECTOR_REGISTER_SIZE && parser->model == MODEL_X86_64)
    vf_report_syntax_error(&parser->lexer, keyword, VFFI_UNSUPPORTED,
                           "GCC and Clang differ on '%.*s' of %s, which GCC limits by the ISA level: use __alignof__",
                           TOKEN_TEXT(keyword), vf_get_type_label(type));
  return align;
}

void vf_parse_alignof(struct parser *parser, struct operand *operand, struct token keyword) {
  struct lexer *lexer = &parser->lexer;
  vf_expect_token(lexer, "(");
  if (lexer->token.kind != TOKEN_IDENTIFIER || vf_find_symbol(parser, lexer->token, NAMESPACE_OBJECT))
    vf_report_syntax_error(lexer, keyword, VFFI_UNSUPPORTED, "'%.*s' is supported only on a type name",
                           TOKEN_TEXT(keyword));
  vf_init_size_operand(operand, vf_parse_type_alignment(parser, keyword));
  vf_expect_token(lexer, ")");
}

/* Also searches anonymous members. Adds the member's offset under each model to `offsets`, unless that is null. */
static const struct vffi_member *find_member(const struct vffi_type *record, struct token name, size_t *offsets) {
  for (size_t i = 0; is_record(record) && i < record->count; i++) {
    const struct vffi_member *member = &record->members[i];
    if (!member->name)
      member = find_member(member->type, name, offsets);
    else if (!is_token(name, member->name))
      continue;
    if (!member)
      continue;
    for (enum data_model model = 0; offsets && model < MODEL_COUNT; model++)
      offsets[model] += get_layout(record, model)->offsets[i];
    return member;
  }
  return nullptr;
}

static const struct vffi_type *parse_member_name(struct parser *parser, const struct vffi_type *record,
                                                 size_t *offsets) {
  struct lexer *lexer = &parser->lexer;
  struct token name = vf_consume_token(lexer);
  const struct vffi_member *member = record ? find_member(record, name, offsets) : nullptr;
  if (!member)
    vf_report_syntax_error(lexer, name, VFFI_INVALID, "%s has no member '%.*s'",
                           record ? vf_get_type_label(record) : "the operand", TOKEN_TEXT(name));
  else if (member->is_bit_field)
    vf_report_syntax_error(lexer, name, VFFI_UNSUPPORTED, "bit-field '%.*s' is not supported in an expression",
                           TOKEN_TEXT(name));
  return member ? member->type : nullptr;
}

const struct vffi_type *vf_parse_designator(struct parser *parser, const struct vffi_type *type, size_t *offsets) {
  struct lexer *lexer = &parser->lexer;
  struct token op = vf_consume_token(lexer);
  if (is_token(op, "."))
    return parse_member_name(parser, type, offsets);
  if (!type || type->kind != VFFI_ARRAY) {
    vf_report_syntax_error(lexer, op, VFFI_UNSUPPORTED, "'[' is supported only on an array");
    return nullptr;
  }
  size_t index = vf_parse_size(parser, "array index");
  vf_expect_token(lexer, "]");
  for (enum data_model model = 0; offsets && model < MODEL_COUNT; model++)
    offsets[model] += index * get_layout(type->element, model)->size;
  return type->element;
}

void vf_parse_offsetof(struct parser *parser, struct operand *operand) {
  struct lexer *lexer = &parser->lexer;
  vf_expect_token(lexer, "(");
  const struct vffi_type *type = parse_sized_type_name(parser);
  vf_expect_token(lexer, ",");
  size_t offsets[MODEL_COUNT] = {};
  type = parse_member_name(parser, type, offsets);
  while (is_token(lexer->token, ".") || is_token(lexer->token, "["))
    type = vf_parse_designator(parser, type, offsets);
  vf_expect_token(lexer, ")");
  vf_init_size_operand(operand, select_value(parser, offsets));
}

struct c_type vf_parse_typeof(struct parser *parser, bool is_unqualified) {
  struct lexer *lexer = &parser->lexer;
  struct token keyword = vf_consume_token(lexer);
  vf_expect_token(lexer, "(");
  if (!vf_enter_nesting_level(parser))
    return (struct c_type){};
  struct operand operand = {};
  if (vf_is_type_name_start(parser, lexer))
    operand.type = vf_parse_type_name(parser);
  else
    vf_parse_expression(parser, &operand);
  parser->depth--;
  vf_expect_token(lexer, ")");
  /* Whether typeof_unqual keeps the attribute depends on the qualifiers, which the parser does not record. */
  if (operand.has_contested_alignment || (is_unqualified && is_aligned_typedef(operand.type)))
    vf_report_syntax_error(lexer, keyword, VFFI_UNSUPPORTED,
                           "GCC and Clang differ on whether '%.*s' keeps the alignment of a typedef: name the type",
                           TOKEN_TEXT(keyword));
  return vf_get_operand_type(parser, &operand, keyword);
}
