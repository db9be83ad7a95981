#include "oracles/input/inventory_builder.h"

#include "oracles/input/transcript.h"

/* A query for bits initializes a whole object, so its cost is proportional to the size of the record. */
constexpr long long MAX_BYTE_ORDER_RECORD_SIZE = 4096;

/* How the header's source refers to a type that may have no name. All strings are borrowed. */
struct type_reference {
  const char *name;   /* for messages */
  const char *type;   /* a C type name */
  const char *anchor; /* the enclosing named declaration, as the operand of QUERY_EXISTENCE */
  CXCursor cursor;    /* gives the file and line */
};

/* The types that a declaration refers to are visited from a work list, because a chain of pointers or typedefs can be
 * as long as the header. */
struct pending_type {
  CXType type;
  CXCursor cursor;
  uint32_t declaration_index;
};

static guint hash_cursor(const void *cursor) {
  return clang_hashCursor(*(const CXCursor *)cursor);
}

static gboolean are_cursors_equal(const void *first, const void *second) {
  return (gboolean)clang_equalCursors(*(const CXCursor *)first, *(const CXCursor *)second);
}

struct inventory_builder create_inventory_builder() {
  return (struct inventory_builder){create_inventory(), CREATE_ARRAY(struct pending_signature),
                                    g_hash_table_new(hash_cursor, are_cursors_equal),
                                    CREATE_ARRAY(struct pending_type)};
}

static uint32_t find_declaration_index(const struct inventory_builder *builder, CXCursor cursor) {
  cursor = clang_getCanonicalCursor(cursor);
  return GPOINTER_TO_UINT(g_hash_table_lookup(builder->indices, &cursor)) - 1;
}

static bool is_function_type(CXType type) {
  return type.kind == CXType_FunctionProto || type.kind == CXType_FunctionNoProto;
}

static bool is_tagged_type(CXType type) {
  return type.kind == CXType_Record || type.kind == CXType_Enum;
}

/* Removes sugar other than typedefs, such as `typeof`. */
static CXType remove_sugar(CXType type) {
  if (type.kind == CXType_Elaborated)
    return remove_sugar(clang_Type_getNamedType(type));
  if (type.kind != CXType_Unexposed && type.kind != CXType_Auto)
    return type;
  return clang_getCanonicalType(type);
}

/* The pointee or the array element. Its kind is CXType_Invalid for any other `type`. */
static CXType get_referenced_type(CXType type) {
  return type.kind == CXType_Pointer ? clang_getPointeeType(type) : clang_getArrayElementType(type);
}

/* "struct tag", the name of the typedef that declares an untagged type, or nullptr. The caller frees it. */
static char *get_tagged_type_name(CXType type) {
  CXCursor declaration = clang_getTypeDeclaration(type);
  g_autofree char *spelling = consume_clang_string(clang_getTypeSpelling(clang_getCursorType(declaration)));
  return strchr(spelling, '(') ? nullptr : g_steal_pointer(&spelling);
}

/* Clang's spelling of `type` with the header's typedef names, in syntax that GCC accepts too. The caller frees it. */
static char *spell_portable_type(CXType type) {
  static const char *const replacements[][2] = {
      {"\\[[^\\]]*[^\\]0-9][^\\]]*\\]", "[1]"}, /* a variable length is compatible with any other */
      {"\\b_(Nullable|Nonnull|Null_unspecified)\\b| __attribute__\\(\\(noreturn\\)\\)", ""},
      {"\\brestrict\\b", "__restrict"},
      {"\\btypeof\\b", "__typeof__"},
      {"\\b__size_t\\b", "__typeof__(sizeof 0)"},
      {"\\bstruct __va_list_tag \\*", "__builtin_va_list "}};
  static GRegex *patterns[G_N_ELEMENTS(replacements)];
  char *spelling = consume_clang_string(clang_getTypeSpelling(type));
  for (size_t i = 0; i < G_N_ELEMENTS(replacements); i++) {
    if (!patterns[i])
      patterns[i] = g_regex_new(replacements[i][0], G_REGEX_RAW, 0, nullptr);
    g_autofree char *previous = spelling;
    spelling = g_regex_replace_literal(patterns[i], previous, -1, 0, replacements[i][1], 0, nullptr);
  }
  return spelling;
}

static void add_query(struct header_declaration *declaration, struct query query, const char *member,
                      const char *operand) {
  query.member = g_strdup(member);
  query.operand = g_strdup(operand);
  APPEND(declaration->queries, query);
}

static char *get_cursor_path(CXCursor cursor, unsigned *line) {
  CXFile file = nullptr;
  clang_getExpansionLocation(clang_getCursorLocation(cursor), &file, line, nullptr, nullptr);
  return consume_clang_string(clang_getFileName(file));
}

/* Each compiler has its own definition of a built-in type and of those in <stddef.h> and the intrinsics headers. */
static bool is_compiler_defined(CXCursor cursor) {
  g_autofree char *path = get_cursor_path(cursor, nullptr);
  return !*path || g_str_has_prefix(path, CLANG_RESOURCE_DIR "/");
}

/* `type` is visited later. `is_named` makes `reference.cursor` the key of the declaration. */
static uint32_t append_declaration(struct inventory_builder *builder, enum declaration_kind kind,
                                   struct type_reference reference, CXType type, bool is_named) {
  uint32_t index = builder->inventory->declarations->len;
  g_autofree char *identifier = consume_clang_string(clang_getCursorSpelling(reference.cursor));
  struct header_declaration declaration = {.kind = kind,
                                           .name = g_strdup(reference.name),
                                           .identifier =
                                               g_strdup(is_named && !strchr(identifier, '(') ? identifier : ""),
                                           .type = g_strdup(reference.type),
                                           .skip_reason = g_strdup(""),
                                           .underlying_index = NO_DECLARATION,
                                           .is_foreign = true,
                                           .queries = CREATE_ARRAY(struct query)};
  declaration.path = get_cursor_path(reference.cursor, &declaration.line);
  add_query(&declaration, (struct query){.kind = QUERY_EXISTENCE}, "", reference.anchor);
  APPEND(builder->inventory->declarations, declaration);
  CXCursor key = clang_getCanonicalCursor(reference.cursor);
  if (is_named)
    g_hash_table_insert(builder->indices, g_memdup2(&key, sizeof key), GUINT_TO_POINTER(index + 1));
  if (has_signature(&declaration))
    APPEND(builder->signatures, (struct pending_signature){type, index});
  APPEND(builder->pending_types, (struct pending_type){type, reference.cursor, index});
  return index;
}

static uint32_t add_named_declaration(struct inventory_builder *builder, enum declaration_kind kind, CXCursor cursor,
                                      CXType type) {
  uint32_t index = find_declaration_index(builder, cursor);
  if (index != NO_DECLARATION)
    return index;
  g_autofree char *name = consume_clang_string(clang_getCursorSpelling(cursor));
  g_autofree char *type_name = g_strdup_printf("__typeof__(%s)", name);
  return append_declaration(builder, kind, (struct type_reference){name, type_name, name, cursor}, type, true);
}

static uint32_t add_tagged_type(struct inventory_builder *builder, CXType type, struct type_reference reference) {
  reference.cursor = clang_getTypeDeclaration(type);
  uint32_t index = find_declaration_index(builder, reference.cursor);
  g_autofree char *path = get_cursor_path(reference.cursor, nullptr);
  if (index != NO_DECLARATION || !*path || clang_Type_getSizeOf(type) < 0)
    return index;
  g_autofree char *name = get_tagged_type_name(type);
  g_autofree char *anchor = name ? g_strdup_printf("sizeof(%s)", name) : nullptr;
  if (name)
    reference = (struct type_reference){name, name, anchor, reference.cursor};
  return reference.type ? append_declaration(builder, DECLARATION_TYPE, reference, type, true) : NO_DECLARATION;
}

/* Adds the declaration that `type` names, points to or is an array of. Returns its index unless `type` is a pointer. */
static uint32_t add_referenced_type(struct inventory_builder *builder, CXType type, struct type_reference reference) {
  type = remove_sugar(type);
  if (type.kind == CXType_Typedef)
    return add_named_declaration(builder, DECLARATION_TYPE, clang_getTypeDeclaration(type), type);
  if (is_tagged_type(type))
    return add_tagged_type(builder, type, reference);
  if (is_function_type(type))
    append_declaration(builder, DECLARATION_CALLBACK, reference, type, false);
  CXType referenced = get_referenced_type(type);
  if (referenced.kind == CXType_Invalid)
    return NO_DECLARATION;
  g_autofree char *referenced_name = g_strdup_printf("__typeof__(**(%s *)0)", reference.type);
  reference.type = referenced_name;
  uint32_t index = add_referenced_type(builder, referenced, reference);
  return type.kind == CXType_Pointer ? NO_DECLARATION : index;
}

/* Whether Clang's spelling of `type` is a valid type name that a compatibility query needs. A scalar or a vector is
 * fully described by its layout, and a callback type has its own query. */
static bool needs_compatibility_query(CXType type) {
  bool is_pointee = false;
  for (type = remove_sugar(type); get_referenced_type(type).kind != CXType_Invalid;
       type = remove_sugar(get_referenced_type(type)))
    is_pointee |= type.kind == CXType_Pointer;
  if (is_tagged_type(type)) {
    g_autofree char *name = get_tagged_type_name(type);
    return name && strchr(name, ' ');
  }
  enum CXTypeKind kind = clang_getCanonicalType(type).kind;
  if (type.kind == CXType_Typedef)
    return is_pointee || kind == CXType_Record || kind == CXType_Pointer;
  return is_pointee && !is_function_type(type);
}

/* The innermost element of an array or a vector, or else `type` itself. */
static CXType get_scalar_type(CXType type, uint32_t *subscript_count) {
  type = clang_getCanonicalType(type);
  for (*subscript_count = 0; type.kind != CXType_Complex && clang_getElementType(type).kind != CXType_Invalid;
       ++*subscript_count)
    type = clang_getCanonicalType(clang_getElementType(type));
  return type;
}

static bool is_floating_type(CXType type) {
  return (type.kind >= CXType_Float && type.kind <= CXType_LongDouble) || type.kind == CXType_Float128 ||
         type.kind == CXType_Half || type.kind == CXType_Float16 || type.kind == CXType_BFloat16;
}

static bool is_integer_type(CXType type) {
  return type.kind >= CXType_Bool && type.kind <= CXType_Int128;
}

static struct query create_layout_query(enum query_kind kind, CXType type) {
  struct query query = {
      .kind = kind, .expected_size = clang_Type_getSizeOf(type), .expected_align = clang_Type_getAlignOf(type)};
  query.is_floating = is_floating_type(get_scalar_type(type, &query.subscript_count));
  return query;
}

static void add_compatibility_query(struct header_declaration *declaration, const char *member, CXType type) {
  g_autofree char *spelling = needs_compatibility_query(type) ? spell_portable_type(type) : nullptr;
  if (spelling)
    add_query(declaration, (struct query){.kind = QUERY_COMPATIBILITY}, member, spelling);
}

/* Returns whether the member `name` of `type` is a scalar, or an array of scalars, whose byte order can be queried. */
static bool add_byte_order_query(struct header_declaration *declaration, const char *name, CXType type) {
  g_autoptr(GString) designator = g_string_new(name);
  for (type = clang_getCanonicalType(type); clang_getArraySize(type) > 0;
       type = clang_getCanonicalType(clang_getArrayElementType(type)))
    g_string_append(designator, "[0]");
  bool has_byte_order = (is_integer_type(type) || type.kind == CXType_Float || type.kind == CXType_Double) &&
                        clang_Type_getSizeOf(type) > 1;
  if (has_byte_order)
    add_query(declaration, (struct query){.kind = QUERY_BYTE_ORDER}, designator->str, "");
  return has_byte_order;
}

/* `record` is the type of the declaration at `index`, or one of its anonymous members. */
static void add_members(struct inventory_builder *builder, uint32_t index, CXType record, bool needs_byte_order) {
  g_autoptr(GArray) fields = list_fields(record);
  FOR_EACH (const CXCursor, field, fields) {
    CXType type = clang_getCursorType(*field);
    g_autofree char *name = consume_clang_string(clang_getCursorSpelling(*field));
    struct header_declaration *declaration = get_declaration(builder->inventory, index);
    if (!*name || strchr(name, ' ')) {
      add_members(builder, index, type, needs_byte_order);
      continue;
    }
    if (clang_Cursor_isBitField(*field)) {
      add_query(declaration, (struct query){.kind = QUERY_BIT_FIELD}, name, "");
      continue;
    }
    bool is_flexible = clang_getCanonicalType(type).kind == CXType_IncompleteArray;
    add_query(declaration, create_layout_query(is_flexible ? QUERY_FLEXIBLE_MEMBER : QUERY_MEMBER, type), name, "");
    add_compatibility_query(declaration, name, type);
    needs_byte_order = needs_byte_order && !add_byte_order_query(declaration, name, type);
    g_autofree char *label = g_strdup_printf("%s.%s", declaration->name, name);
    g_autofree char *type_name = g_strdup_printf("__typeof__(((%s *)0)->%s)", declaration->type, name);
    add_referenced_type(builder, type, (struct type_reference){label, type_name, type_name, *field});
  }
}

static bool is_scalar_union(CXType type) {
  g_autoptr(GArray) fields = list_fields(type);
  FOR_EACH (const CXCursor, field, fields) {
    CXType member = clang_getCanonicalType(clang_getCursorType(*field));
    if ((member.kind != CXType_Pointer && !is_integer_type(member)) || clang_Type_getSizeOf(member) < 4 ||
        clang_Type_getSizeOf(member) != clang_Type_getSizeOf(type) || clang_Cursor_isBitField(*field))
      return false;
  }
  return fields->len > 0;
}

static void visit_object_type(struct inventory_builder *builder, struct pending_type pending) {
  struct header_declaration *declaration = get_declaration(builder->inventory, pending.declaration_index);
  bool is_typedef = pending.cursor.kind == CXCursor_TypedefDecl;
  CXType canonical = clang_getCanonicalType(pending.type);
  declaration->is_scalar_union = is_scalar_union(canonical);
  /* libclang gives a function type the size 1, and an SVE type, which it does not expose, the size 0. */
  if (!is_function_type(canonical) && canonical.kind != CXType_Void &&
      clang_Type_getSizeOf(pending.type) >= (canonical.kind == CXType_Unexposed))
    add_query(declaration, create_layout_query(QUERY_TYPE, pending.type), "", "");
  if (is_compiler_defined(pending.cursor))
    return;
  if (!is_typedef && declaration->kind == DECLARATION_TYPE) {
    add_members(builder, pending.declaration_index, canonical,
                clang_Type_getSizeOf(canonical) <= MAX_BYTE_ORDER_RECORD_SIZE);
    return;
  }
  CXType underlying = is_typedef ? clang_getTypedefDeclUnderlyingType(pending.cursor) : pending.type;
  add_compatibility_query(declaration, "", underlying);
  uint32_t underlying_index = add_referenced_type(
      builder, underlying,
      (struct type_reference){declaration->name, declaration->type, declaration->name, pending.cursor});
  get_declaration(builder->inventory, pending.declaration_index)->underlying_index = underlying_index;
}

/* A `value_index` of 0 is the result. The parameters of a function's cursor keep their typedef names even if the
 * function redeclares a built-in one. */
static CXType get_declared_value_type(struct pending_type pending, bool has_parameter_cursors, int value_index) {
  if (!value_index)
    return clang_getResultType(pending.type);
  return has_parameter_cursors ? clang_getCursorType(clang_Cursor_getArgument(pending.cursor, value_index - 1))
                               : clang_getArgType(pending.type, value_index - 1);
}

/* Whether `type` refers to a tag that is first declared in the parameter list of the declaration at `cursor`. No type
 * outside that list is compatible with it. */
static bool has_prototype_scope_tag(CXType type, CXCursor cursor) {
  type = clang_getCanonicalType(type);
  while (get_referenced_type(type).kind != CXType_Invalid)
    type = get_referenced_type(type);
  if (type.kind != CXType_Record)
    return false;
  CXSourceLocation locations[] = {clang_getCursorLocation(cursor),
                                  clang_getCursorLocation(clang_getCanonicalCursor(clang_getTypeDeclaration(type))),
                                  clang_getRangeEnd(clang_getCursorExtent(cursor))};
  return clang_isBeforeInTranslationUnit(locations[0], locations[1]) &&
         clang_isBeforeInTranslationUnit(locations[1], locations[2]);
}

static void visit_function_type(struct inventory_builder *builder, struct pending_type pending) {
  const struct header_declaration function = *get_declaration(builder->inventory, pending.declaration_index);
  int parameter_count = MAX(clang_getNumArgTypes(pending.type), 0);
  bool has_parameter_cursors = function.kind == DECLARATION_FUNCTION;
  const char *convention = get_convention_attribute(pending.type);
  g_autoptr(GString) prototype = g_string_new(convention);
  bool can_spell_prototype = true;
  for (int i = 0; i <= parameter_count; i++) {
    CXType type = get_declared_value_type(pending, has_parameter_cursors, i);
    can_spell_prototype &= !has_prototype_scope_tag(type, pending.cursor);
    g_autofree char *spelling = spell_portable_type(type);
    g_autofree char *type_name = g_strdup_printf("__typeof__(%s)", spelling);
    g_string_append_printf(prototype, "%s%s%s", i > 1 ? ", " : "", type_name, i ? "" : " (");
    g_autofree char *parameter_name =
        i && has_parameter_cursors
            ? consume_clang_string(clang_getCursorSpelling(clang_Cursor_getArgument(pending.cursor, i - 1)))
            : g_strdup("");
    g_autofree char *label = *parameter_name ? g_strdup_printf("%s.%s", function.name, parameter_name)
                             : i             ? g_strdup_printf("%s.parameter_%d", function.name, i)
                                             : g_strdup_printf("%s.result", function.name);
    const char *anchor = g_array_index(function.queries, struct query, 0).operand;
    add_referenced_type(builder, type, (struct type_reference){label, type_name, anchor, pending.cursor});
  }
  bool has_prototype = clang_getCanonicalType(pending.type).kind == CXType_FunctionProto;
  if (has_prototype && clang_isFunctionTypeVariadic(pending.type))
    g_string_append(prototype, parameter_count ? ", ..." : "...");
  else if (has_prototype && !parameter_count)
    g_string_append(prototype, "void");
  g_string_append_c(prototype, ')');
  add_query(get_declaration(builder->inventory, pending.declaration_index), (struct query){.kind = QUERY_COMPATIBILITY},
            "", can_spell_prototype ? prototype->str : function.type);
}

void add_declaration(struct inventory_builder *builder, CXCursor cursor) {
  CXType type = clang_getCursorType(cursor);
  if (cursor.kind == CXCursor_FunctionDecl)
    add_named_declaration(builder, DECLARATION_FUNCTION, cursor, type);
  else if (cursor.kind == CXCursor_VarDecl && clang_getCursorLinkage(cursor) == CXLinkage_External)
    add_named_declaration(builder, DECLARATION_VARIABLE, cursor, type);
  else if (cursor.kind == CXCursor_TypedefDecl)
    add_named_declaration(builder, DECLARATION_TYPE, cursor, type);
  else if (cursor.kind == CXCursor_StructDecl || cursor.kind == CXCursor_UnionDecl || cursor.kind == CXCursor_EnumDecl)
    add_tagged_type(builder, type, (struct type_reference){});
  uint32_t index = find_declaration_index(builder, cursor);
  if (index != NO_DECLARATION)
    get_declaration(builder->inventory, index)->is_foreign = false;
  for (size_t i = 0; i < builder->pending_types->len; i++) {
    struct pending_type pending = g_array_index(builder->pending_types, struct pending_type, i);
    if (has_signature(get_declaration(builder->inventory, pending.declaration_index)))
      visit_function_type(builder, pending);
    else
      visit_object_type(builder, pending);
  }
  g_array_set_size(builder->pending_types, 0);
}

static void mark_passed_type(struct inventory_builder *builder, CXType type) {
  for (;;) {
    type = remove_sugar(type);
    if (clang_getArrayElementType(type).kind != CXType_Invalid) {
      type = clang_getArrayElementType(type);
      continue;
    }
    if (type.kind != CXType_Typedef && !is_tagged_type(type))
      return;
    uint32_t index = find_declaration_index(builder, clang_getTypeDeclaration(type));
    if (index != NO_DECLARATION && get_declaration(builder->inventory, index)->is_passed_by_value)
      return;
    if (index != NO_DECLARATION)
      get_declaration(builder->inventory, index)->is_passed_by_value = true;
    if (type.kind != CXType_Typedef)
      break;
    type = clang_getTypedefDeclUnderlyingType(clang_getTypeDeclaration(type));
  }
  g_autoptr(GArray) fields = list_fields(type);
  FOR_EACH (const CXCursor, field, fields)
    mark_passed_type(builder, clang_getCursorType(*field));
}

void mark_passed_types(struct inventory_builder *builder, CXType function) {
  mark_passed_type(builder, clang_getResultType(function));
  for (int i = 0; i < clang_getNumArgTypes(function); i++)
    mark_passed_type(builder, get_passed_type(clang_getArgType(function, i)));
}
