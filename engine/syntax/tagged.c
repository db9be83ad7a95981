/* Parses struct, union and enum specifiers. */
#include <stdlib.h>

#include "engine/syntax/parser.h"

struct member_list {
  struct vffi_member *members;
  size_t count, capacity;
};

static void append_member(struct parser *parser, struct member_list *list, struct vffi_member member,
                          struct token position) {
  if (parser->lexer.has_failed)
    return;
  if (!list->members || list->count == list->capacity) {
    list->capacity = get_max_size(4, 2 * list->capacity);
    struct vffi_member *members = vf_allocate_node(parser, list->capacity * sizeof *members, position);
    if (!members)
      return;
    if (list->members)
      memcpy(members, list->members, list->count * sizeof *members);
    list->members = members;
  }
  list->members[list->count++] = member;
  if (list->count > VFFI_MAX_NODES)
    vf_report_syntax_error(&parser->lexer, position, VFFI_TOO_LARGE, "a struct or union has more than %d members",
                           VFFI_MAX_NODES);
}

/* C23 6.7.6: `alignas` cannot apply to a bit-field, or lower an alignment. */
static void check_alignas(struct parser *parser, const struct vffi_member *member,
                          const struct attributes *attributes) {
  if (!attributes->has_alignas || !member->type)
    return;
  size_t align = get_layout(member->type, parser->model)->align;
  if (member->is_bit_field)
    vf_report_syntax_error(&parser->lexer, attributes->position, VFFI_INVALID,
                           "'alignas' is not allowed on a bit-field");
  else if (attributes->packing.align < align)
    vf_report_syntax_error(&parser->lexer, attributes->position, VFFI_INVALID,
                           "'alignas' cannot lower the alignment of %s from %zu to %zu",
                           vf_get_type_label(member->type), align, attributes->packing.align);
}

static void parse_member(struct parser *parser, const struct specifiers *specifiers, struct member_list *list) {
  struct lexer *lexer = &parser->lexer;
  struct token position = lexer->token;
  struct declarator declarator = vf_parse_declarator(parser, specifiers, false);
  bool is_named = declarator.name.kind == TOKEN_IDENTIFIER;
  struct vffi_member member = {.type = vf_require_complete_type(parser, declarator.type, position)};
  if (vf_accept_token(lexer, ":")) {
    member.is_bit_field = true;
    member.is_padding = !is_named;
    member.bit_width = (unsigned)get_min_size(vf_parse_size(parser, "bit-field width"), UINT16_MAX + 1);
    vf_parse_attributes(parser, &declarator.attributes);
  } else if (!is_named && (declarator.attributes.packing.is_packed || declarator.attributes.attribute_align)) {
    vf_report_syntax_error(lexer, declarator.attributes.position, VFFI_UNSUPPORTED,
                           "GCC and Clang differ on attribute '%s' before an anonymous member: move it after the '}'",
                           declarator.attributes.packing.is_packed ? "packed" : "aligned");
  } else if (!is_named && !(specifiers->is_anonymous_record && member.type == specifiers->type.type)) {
    vf_report_unexpected_token(lexer, "a member name");
  }
  vf_check_nullptr_member(parser, declarator.type, position);
  check_alignas(parser, &member, &declarator.attributes);
  member.packing = declarator.attributes.packing;
  if (is_named && !lexer->has_failed)
    member.name = vf_check_builder_result(
        parser, vf_copy_string(parser->types, declarator.name.text, declarator.name.size), position);
  append_member(parser, list, member, position);
}

static int compare_member_names(const void *a, const void *b) {
  return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static void check_duplicate_names(struct parser *parser, const struct member_list *list, struct token position) {
  const char **names = (const char **)vf_allocate_node(parser, list->count * sizeof(char *), position);
  if (!names)
    return;
  size_t count = 0;
  for (size_t i = 0; i < list->count; i++)
    if (list->members[i].name)
      names[count++] = list->members[i].name;
  qsort((void *)names, count, sizeof *names, compare_member_names);
  for (size_t i = 1; i < count; i++)
    if (strcmp(names[i - 1], names[i]) == 0)
      vf_report_syntax_error(&parser->lexer, position, VFFI_INVALID, "duplicate member '%.60s'", names[i]);
}

static const struct vffi_type *parse_record(struct parser *parser, enum vffi_kind kind, struct attributes *attributes,
                                            struct token position) {
  struct lexer *lexer = &parser->lexer;
  struct member_list list = {};
  while (!lexer->has_failed && !vf_accept_token(lexer, "}")) {
    if (vf_accept_token(lexer, ";") || vf_accept_token(lexer, "__extension__") || vf_accept_static_assertion(parser))
      continue;
    struct specifiers specifiers = vf_parse_specifiers(parser);
    do {
      parse_member(parser, &specifiers, &list);
    } while (vf_accept_token(lexer, ","));
    vf_expect_token(lexer, ";");
  }
  vf_parse_attributes(parser, attributes);
  vf_check_type_alignment(parser, attributes);
  check_duplicate_names(parser, &list, position);
  if (lexer->has_failed)
    return nullptr;
  return vf_check_builder_result(
      parser, vffi_record(parser->types, kind, list.members, list.count, attributes->packing), position);
}

static const char *get_tag_keyword(enum vffi_kind kind) {
  return kind == VFFI_ENUM ? "enum " : kind == VFFI_STRUCT ? "struct " : "union ";
}

static struct symbol *declare_tag(struct parser *parser, enum vffi_kind kind, struct token name) {
  struct symbol *tag = vf_find_symbol(parser, name, NAMESPACE_TAG);
  if (tag && tag->tag_kind != kind)
    vf_report_syntax_error(&parser->lexer, name, VFFI_INVALID, "'%.*s' was declared as '%s%.*s'", TOKEN_TEXT(name),
                           get_tag_keyword(tag->tag_kind), TOKEN_TEXT(name));
  tag = tag ? tag : vf_add_symbol(parser, name, SYMBOL_TAG);
  if (tag)
    tag->tag_kind = kind;
  return tag;
}

/* C23 6.7.3.3: an enum with a fixed type is complete from its first declaration, and the others must repeat the type.
 */
static void declare_fixed_type(struct parser *parser, struct symbol *tag, struct c_type fixed_type, struct token name) {
  if (has_type(tag->type) && (tag->type.is_fixed_enum != fixed_type.is_fixed_enum || tag->type.type != fixed_type.type))
    vf_report_syntax_error(&parser->lexer, name, VFFI_INVALID,
                           "'enum %.*s' was declared with a different underlying type", TOKEN_TEXT(name));
  tag->type = fixed_type;
}

/* Parses the definition from its '{'. `tag` is null for an untagged type. */
static void parse_definition(struct parser *parser, enum vffi_kind kind, struct symbol *tag, struct token position,
                             struct attributes *attributes, struct specifiers *specifiers) {
  struct lexer *lexer = &parser->lexer;
  struct c_type fixed_type = specifiers->type.is_fixed_enum ? specifiers->type : (struct c_type){};
  vf_expect_token(lexer, "{");
  if (!vf_enter_nesting_level(parser))
    return;
  const struct vffi_type *type = kind == VFFI_ENUM ? vf_parse_enumerators(parser, fixed_type, attributes, position)
                                                   : parse_record(parser, kind, attributes, position);
  parser->depth--;
  struct c_type defined = {.type = type, .is_fixed_enum = fixed_type.is_fixed_enum};
  specifiers->type = vf_apply_vector_attributes(parser, defined, attributes);
  specifiers->attributes.convention |= attributes->convention;
  specifiers->is_anonymous_record = !tag && kind != VFFI_ENUM;
  if (!tag || !type)
    return;
  if (tag->is_defined)
    vf_report_syntax_error(lexer, position, VFFI_INVALID, "'%s%.*s' is already defined", get_tag_keyword(kind),
                           TOKEN_TEXT(position));
  tag->is_defined = true;
  tag->type = defined;
  vf_set_type_name(parser, type, get_tag_keyword(kind), position);
}

void vf_parse_tagged_type(struct parser *parser, enum vffi_kind kind, struct specifiers *specifiers) {
  struct lexer *lexer = &parser->lexer;
  struct attributes attributes =
      {}; /* attributes after the keyword, and GNU attributes after the '}', apply to the type */
  vf_parse_standard_attributes(parser, &attributes);
  if (attributes.convention || has_vector_attribute(&attributes))
    vf_report_syntax_error(
        lexer, attributes.position, VFFI_UNSUPPORTED,
        "a calling convention or vector attribute in [[ ]] is not supported on a struct, union or enum");
  vf_parse_attributes(parser, &attributes);
  struct token position = lexer->token;
  struct symbol *tag = position.kind == TOKEN_IDENTIFIER ? declare_tag(parser, kind, vf_consume_token(lexer)) : nullptr;
  struct c_type fixed_type = kind == VFFI_ENUM ? vf_parse_underlying_type(parser) : (struct c_type){};
  bool is_definition = !tag || is_token(lexer->token, "{");
  if (tag && (fixed_type.is_fixed_enum || (is_definition && tag->type.is_fixed_enum)))
    declare_fixed_type(parser, tag, fixed_type, position);
  if (tag)
    specifiers->type = tag->type.is_fixed_enum ? tag->type : (struct c_type){.tag = tag};
  else
    specifiers->type = fixed_type;
  if (is_definition)
    parse_definition(parser, kind, tag, position, &attributes, specifiers);
  else if (attributes.position.size)
    vf_report_syntax_error(lexer, attributes.position, VFFI_UNSUPPORTED,
                           "GCC and Clang differ on attribute '%.*s' outside a definition: move it to the definition",
                           TOKEN_TEXT(attributes.position));
  else if (fixed_type.is_fixed_enum && !is_token(lexer->token, ";"))
    vf_report_unexpected_token(lexer, "'{' or ';'");
}
