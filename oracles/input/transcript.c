#include "oracles/input/transcript.h"

#include "engine/base/arithmetic.h"
#include "engine/introspection.h"
#include "oracles/support/text.h"

char *consume_clang_string(CXString string) {
  char *text = g_strdup(clang_getCString(string) ? clang_getCString(string) : "");
  clang_disposeString(string);
  return text;
}

static enum CXVisitorResult append_field(CXCursor field, CXClientData fields) {
  APPEND(fields, field);
  return CXVisit_Continue;
}

GArray *list_fields(CXType type) {
  GArray *fields = CREATE_ARRAY(CXCursor);
  if (clang_getCanonicalType(type).kind == CXType_Record)
    clang_Type_visitFields(clang_getCanonicalType(type), append_field, fields);
  return fields;
}

struct attributes {
  bool is_packed, is_aligned;
  /* The signedness and enumerator range of an enum. */
  bool is_signed;
  int64_t min_value;
  uint64_t max_value;
};

static enum CXChildVisitResult collect_attribute(CXCursor child, CXCursor, CXClientData data) {
  struct attributes *attributes = data;
  attributes->is_packed |= child.kind == CXCursor_PackedAttr;
  attributes->is_aligned |= child.kind == CXCursor_AlignedAttr;
  if (child.kind != CXCursor_EnumConstantDecl)
    return CXChildVisit_Continue;
  int64_t value = clang_getEnumConstantDeclValue(child);
  if (attributes->is_signed && value < 0)
    attributes->min_value = MIN(value, attributes->min_value);
  else
    attributes->max_value = get_max_size(attributes->max_value, clang_getEnumConstantDeclUnsignedValue(child));
  return CXChildVisit_Continue;
}

static struct attributes get_attributes(CXCursor declaration) {
  enum CXTypeKind integer_kind = clang_getCanonicalType(clang_getEnumDeclIntegerType(declaration)).kind;
  struct attributes attributes = {.is_signed = integer_kind >= CXType_Char_S && integer_kind <= CXType_Int128};
  clang_visitChildren(declaration, collect_attribute, &attributes);
  return attributes;
}

/* libclang exposes `transparent_union` only in the pretty-printed declaration. */
static bool is_transparent_union(CXType type) {
  CXCursor declaration = clang_getTypeDeclaration(clang_getCanonicalType(type));
  if (declaration.kind != CXCursor_UnionDecl || !clang_Cursor_hasAttrs(declaration))
    return false;
  g_autofree char *text = consume_clang_string(clang_getCursorPrettyPrinted(declaration, nullptr));
  return strstr(text, "transparent_union") != nullptr;
}

CXType get_passed_type(CXType parameter) {
  CXType canonical = clang_getCanonicalType(parameter);
  if (clang_getArrayElementType(canonical).kind != CXType_Invalid || canonical.kind == CXType_FunctionProto ||
      canonical.kind == CXType_FunctionNoProto)
    return (CXType){.kind = CXType_Pointer};
  if (!is_transparent_union(parameter))
    return parameter;
  g_autoptr(GArray) fields = list_fields(parameter);
  return fields->len ? clang_getCursorType(g_array_index(fields, CXCursor, 0)) : parameter;
}

static bool is_identifier(const char *name) {
  return *name && !name[strspn(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_")];
}

/* The declaration's name, with a numeric suffix if another declaration already has it. That can happen because an
 * untagged record takes the name of its typedef as a tag. The caller frees the result. */
static char *get_unique_name(CXCursor declaration) {
  static GHashTable
      *owners; /* maps a name to its CXCursor; a tag's key starts with a space, as tags are a separate namespace */
  owners = owners ? owners : g_hash_table_new(g_str_hash, g_str_equal);
  g_autofree char *spelling = consume_clang_string(clang_getCursorSpelling(declaration));
  declaration = clang_getCanonicalCursor(declaration);
  const char *prefix = declaration.kind == CXCursor_TypedefDecl ? "" : " ";
  const char *stem = is_identifier(spelling) ? spelling : "unnamed";
  for (unsigned suffix = is_identifier(spelling) ? 0 : (clang_hashCursor(declaration) % 100000) + 1;; suffix++) {
    g_autofree char *key = g_strdup_printf(suffix ? "%s%s_%u" : "%s%s", prefix, stem, suffix);
    const CXCursor *owner = g_hash_table_lookup(owners, key);
    if (!owner)
      g_hash_table_insert(owners, g_strdup(key), g_memdup2(&declaration, sizeof declaration));
    if (!owner || clang_equalCursors(*owner, declaration))
      return g_strdup(key + strlen(prefix));
  }
}

/* Adds `spelling` to `transcript->defined_names`. Returns false if it was already defined. */
static bool register_definition(struct transcript *transcript, const char *spelling) {
  return add_hash(transcript->defined_names, hash_text(spelling));
}

/* Returns a new string that declares `declarator` with `type`. Appends missing type definitions to `transcript`. */
static char *format_declaration(struct transcript *transcript, CXType type, const char *declarator);

/* Returns an alignment up to `record_align` that rounds `previous_end` up to the offset of `field`, or 0. Prefers the
 * largest if `prefers_largest`, else the natural one. libclang hides `#pragma pack` and the argument of `aligned`. */
static size_t infer_field_alignment(CXCursor field, size_t previous_end, size_t record_align, bool prefers_largest) {
  size_t offset = (size_t)clang_Cursor_getOffsetOfField(field) / 8;
  size_t natural_align = (size_t)clang_Type_getAlignOf(clang_getCursorType(field));
  size_t result = 0;
  for (size_t align = 1; align <= record_align; align *= 2)
    if (round_up(previous_end, align) == offset && (prefers_largest || !result || align <= natural_align))
      result = align;
  return result;
}

/* Whether `field` is a bit-field that only `#pragma pack` explains: it crosses a storage unit of its type, or its type
 * is more aligned than `record`. */
static bool is_pragma_packed_bit_field(CXCursor field, CXType record) {
  long long width = clang_getFieldDeclBitWidth(field);
  if (width <= 0 || get_attributes(field).is_packed || get_attributes(clang_getTypeDeclaration(record)).is_packed)
    return false;
  CXType type = clang_getCursorType(field);
  g_autofree char *name = consume_clang_string(clang_getCursorSpelling(field));
  return (*name && clang_Type_getAlignOf(type) > clang_Type_getAlignOf(record)) ||
         (clang_Cursor_getOffsetOfField(field) % (8 * clang_Type_getAlignOf(type))) + width >
             8 * clang_Type_getSizeOf(type);
}

/* `*end_offset` is the byte offset at which the previous member ends. It is advanced to the end of `field`. */
static void append_member(struct transcript *transcript, GString *body, CXCursor field, size_t index,
                          size_t *end_offset, CXType record) {
  CXType type = clang_getCursorType(field);
  struct attributes field_attributes = get_attributes(field);
  struct attributes record_attributes = get_attributes(clang_getTypeDeclaration(record));
  g_autofree char *name = consume_clang_string(clang_getCursorSpelling(field));
  bool is_bit_field = clang_Cursor_isBitField(field);
  g_autofree char *declarator =
      is_identifier(name) || (is_bit_field && !*name) ? g_strdup(name) : g_strdup_printf("unnamed_%zu", index);
  g_autofree char *declaration = format_declaration(transcript, type, declarator);
  CXType element = clang_getCanonicalType(type);
  while (clang_getArrayElementType(element).kind != CXType_Invalid)
    element = clang_getArrayElementType(element);
  if (element.kind == CXType_NullPtr) /* on x86-64, Clang passes such a struct in memory and GCC in registers */
    transcript->error_message = "a member of type nullptr_t is not passed like a pointer by every compiler";
  g_string_append_printf(body, "  %s", declaration);
  if (is_bit_field)
    g_string_append_printf(body, " : %d", clang_getFieldDeclBitWidth(field));
  size_t record_align = (size_t)clang_Type_getAlignOf(record);
  bool is_pragma_packed = is_bit_field ? is_pragma_packed_bit_field(field, record)
                                       : !field_attributes.is_packed && !record_attributes.is_packed &&
                                             (size_t)clang_Type_getAlignOf(type) > record_align;
  if (field_attributes.is_packed || is_pragma_packed)
    g_string_append(body, " __attribute__((packed))");
  size_t align = infer_field_alignment(field, *end_offset, record_align, !record_attributes.is_aligned);
  if ((field_attributes.is_aligned || is_pragma_packed) && align && !is_bit_field)
    g_string_append_printf(body, " __attribute__((aligned(%zu)))", align);
  g_string_append(body, ";\n");
  long long bit_count = is_bit_field ? clang_getFieldDeclBitWidth(field) : 8 * MAX(clang_Type_getSizeOf(type), 0);
  if (clang_getTypeDeclaration(record).kind != CXCursor_UnionDecl)
    *end_offset = (clang_Cursor_getOffsetOfField(field) + bit_count + 7) / 8;
}

static void append_definition(struct transcript *transcript, CXType type, const char *spelling, const char *name) {
  struct attributes attributes = get_attributes(clang_getTypeDeclaration(type));
  g_autoptr(GString) body = g_string_new(nullptr);
  if (type.kind == CXType_Enum) {
    if (attributes.min_value)
      g_string_append_printf(body, "  %s_least = %lld - 1,\n", name, (long long)attributes.min_value + 1);
    g_string_append_printf(body, "  %s_greatest = %#llx\n", name, (unsigned long long)attributes.max_value);
  }
  g_autoptr(GArray) fields = list_fields(type);
  for (size_t i = 0, end_offset = 0; i < fields->len; i++)
    append_member(transcript, body, g_array_index(fields, CXCursor, i), i, &end_offset, type);
  /* A packed bit-field has the alignment 1, but under `#pragma pack(n)` it aligns its record to at most n. */
  FOR_EACH (const CXCursor, field, fields)
    attributes.is_aligned |= clang_Type_getAlignOf(type) > 1 && is_pragma_packed_bit_field(*field, type);
  g_string_append(body, attributes.is_packed ? "} __attribute__((packed))" : "}");
  if (attributes.is_aligned)
    g_string_append_printf(body, " __attribute__((aligned(%lld)))", clang_Type_getAlignOf(type));
  g_string_append_printf(transcript->text, "%s {\n%s;\n", spelling, body->str);
}

/* libclang exposes a fixed underlying type only in the pretty-printed declaration. */
static bool has_fixed_underlying_type(CXCursor declaration) {
  if (declaration.kind != CXCursor_EnumDecl)
    return false;
  CXPrintingPolicy policy = clang_getCursorPrintingPolicy(declaration);
  clang_PrintingPolicy_setProperty(policy, CXPrintingPolicy_TerseOutput, true);
  g_autofree char *text = consume_clang_string(clang_getCursorPrettyPrinted(declaration, policy));
  clang_PrintingPolicy_dispose(policy);
  return g_strstr_len(text, (gssize)strcspn(text, "{"), " : ") != nullptr;
}

static char *format_tagged_type_name(struct transcript *transcript, CXType type) {
  CXCursor declaration = clang_getTypeDeclaration(type);
  if (has_fixed_underlying_type(declaration))
    return consume_clang_string(
        clang_getTypeSpelling(clang_getCanonicalType(clang_getEnumDeclIntegerType(declaration))));
  const char *keyword = declaration.kind == CXCursor_UnionDecl ? "union" : "struct";
  g_autofree char *name = get_unique_name(declaration);
  char *spelling = g_strdup_printf("%s %s", type.kind == CXType_Enum ? "enum" : keyword, name);
  if (clang_Type_getSizeOf(type) < 0)
    transcript->error_message = g_strdup_printf("a parameter or the result has the incomplete type '%s'", spelling);
  else if (register_definition(transcript, spelling))
    append_definition(transcript, type, spelling, name);
  return spelling;
}

/* `typedef_name` is nullptr if the header gives the vector no name. */
static char *format_vector_type_name(struct transcript *transcript, CXType type, const char *typedef_name) {
  g_autofree char *lane = format_declaration(transcript, clang_getCanonicalType(clang_getElementType(type)), "");
  size_t lane_count = (size_t)clang_getNumElements(type);
  char *name =
      typedef_name ? g_strdup(typedef_name) : g_strdelimit(g_strdup_printf("%sx%zu", lane, lane_count), " ()", '_');
  if (register_definition(transcript, name))
    g_string_append_printf(transcript->text, "typedef %s%s __attribute__((%s(%lld)));\n", lane, name,
                           is_power_of_two(lane_count) ? "vector_size" : "ext_vector_type",
                           is_power_of_two(lane_count) ? clang_Type_getSizeOf(type) : (long long)lane_count);
  return name;
}

/* Returns nullptr unless the typedef must be kept: it names an SVE type or a vector, or it changes the alignment. */
static char *format_typedef_name(struct transcript *transcript, CXType type) {
  CXCursor declaration = clang_getTypeDeclaration(type);
  CXType underlying = clang_getTypedefDeclUnderlyingType(declaration);
  g_autofree char *name = get_unique_name(declaration);
  if (g_strcmp0(vf_find_defining_header(name, strlen(name)), "arm_sve.h") == 0)
    return g_steal_pointer(&name);
  bool is_vector = underlying.kind == CXType_Vector || underlying.kind == CXType_ExtVector;
  if (clang_Type_getAlignOf(type) == clang_Type_getAlignOf(underlying))
    return is_vector ? format_vector_type_name(transcript, underlying, name) : nullptr;
  if (register_definition(transcript, name)) {
    g_autofree char *text = format_declaration(transcript, underlying, name);
    g_string_append_printf(transcript->text, "typedef %s __attribute__((aligned(%lld)));\n", text,
                           clang_Type_getAlignOf(type));
  }
  return g_steal_pointer(&name);
}

/* For a type other than a pointer, record, enum or vector, returns Clang's spelling, which vffi_parse may reject. */
static char *format_clang_type_name(struct transcript *transcript, CXType type) {
  if (type.kind == CXType_Pointer || type.kind == CXType_NullPtr)
    return g_strdup("void *");
  if (type.kind == CXType_Record || type.kind == CXType_Enum)
    return format_tagged_type_name(transcript, type);
  if (type.kind == CXType_Vector || type.kind == CXType_ExtVector)
    return format_vector_type_name(transcript, type, nullptr);
  return consume_clang_string(clang_getTypeSpelling(clang_getUnqualifiedType(type)));
}

static char *format_declaration(struct transcript *transcript, CXType type, const char *declarator) {
  if (type.kind == CXType_Elaborated)
    return format_declaration(transcript, clang_Type_getNamedType(type), declarator);
  /* The typedefs of a scalar matter only if they change its alignment, so a long chain of them is not traversed. */
  CXType canonical = clang_getCanonicalType(type);
  if (type.kind == CXType_Typedef && canonical.kind >= CXType_Bool && canonical.kind <= CXType_LongDouble &&
      clang_Type_getAlignOf(type) == clang_Type_getAlignOf(canonical))
    type = canonical;
  g_autofree char *spelling = type.kind == CXType_Typedef ? format_typedef_name(transcript, type) : nullptr;
  if (type.kind == CXType_Typedef && !spelling)
    return format_declaration(transcript, clang_getTypedefDeclUnderlyingType(clang_getTypeDeclaration(type)),
                              declarator);
  if (type.kind == CXType_ConstantArray || type.kind == CXType_IncompleteArray) {
    g_autofree char *array_declarator =
        g_strdup_printf(type.kind == CXType_ConstantArray ? "%s[%lld]" : "%s[]", declarator, clang_getArraySize(type));
    return format_declaration(transcript, clang_getArrayElementType(type), array_declarator);
  }
  if (!spelling && type.kind != CXType_Pointer && !clang_equalTypes(type, clang_getCanonicalType(type)))
    return format_declaration(transcript, clang_getCanonicalType(type), declarator);
  spelling = spelling ? spelling : format_clang_type_name(transcript, type);
  return g_strconcat(spelling, type.kind == CXType_Pointer ? "" : " ", declarator, nullptr);
}

const char *get_convention_attribute(CXType function) {
  static const char *const attributes[] = {[CXCallingConv_C] = "",
                                           [CXCallingConv_Win64] = "__attribute__((ms_abi)) ",
                                           [CXCallingConv_X86_64SysV] = "__attribute__((sysv_abi)) ",
                                           [CXCallingConv_X86VectorCall] = "__attribute__((vectorcall)) ",
                                           [CXCallingConv_AArch64VectorCall] = "__attribute__((aarch64_vector_pcs)) "};
  enum CXCallingConv convention = clang_getFunctionTypeCallingConv(function);
  return convention < COUNT_OF(attributes) ? attributes[convention] : nullptr;
}

void transcribe_function(struct transcript *transcript, CXType type, const char *name) {
  if (clang_getCanonicalType(type).kind == CXType_FunctionNoProto)
    transcript->error_message = "the function is declared without a prototype";
  bool has_nullptr_parameter = false;
  for (int i = 0; i < clang_getNumArgTypes(type); i++) {
    enum CXTypeKind kind = clang_getCanonicalType(clang_getArgType(type, i)).kind;
    has_nullptr_parameter |= kind == CXType_NullPtr;
    /* On x86-64, Clang does not count the register of a nullptr_t when it decides whether a later value fits. */
    if (has_nullptr_parameter && (kind == CXType_Record || kind == CXType_Int128 || kind == CXType_UInt128))
      transcript->error_message = "a nullptr_t parameter may change the placement of a later struct, union or __int128";
  }
  g_autoptr(GPtrArray) parameters = create_string_list();
  for (int i = 0; i < clang_getNumArgTypes(type); i++)
    g_ptr_array_add(parameters,
                    g_strchomp(format_declaration(transcript, get_passed_type(clang_getArgType(type, i)), "")));
  if (clang_isFunctionTypeVariadic(type) || !parameters->len)
    append_string(parameters, clang_isFunctionTypeVariadic(type) ? "..." : "void");
  g_autofree char *parameter_list = join_strings(parameters, ", ");
  g_autofree char *declarator = g_strdup_printf("%s(%s)", name, parameter_list);
  g_autofree char *prototype = format_declaration(transcript, clang_getResultType(type), declarator);
  const char *convention = get_convention_attribute(type);
  if (!convention)
    transcript->error_message = g_strdup_printf(
        "the calling convention (CXCallingConv %d) is unsupported; expected the default, ms_abi, sysv_abi, "
        "vectorcall or aarch64_vector_pcs",
        clang_getFunctionTypeCallingConv(type));
  g_string_append_printf(transcript->text, "%s%s;\n", convention ? convention : "", prototype);
}
