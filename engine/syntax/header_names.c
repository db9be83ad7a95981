#include "engine/syntax/header_names.h"

#include <stdio.h>

#include "engine/syntax/parser.h"

constexpr size_t MAX_NAME_LENGTH = 24;

/* The definition of a predefined type name. The type is a scalar if `lane_count` and `vector_count` are 0. */
struct header_type {
  const char *header;
  enum vffi_kind kind, apple_kind, microsoft_kind; /* `apple_kind` and `microsoft_kind` override `kind` unless 0 */
  size_t lane_count, vector_count;
  size_t align; /* from an `aligned` attribute, or 0 */
  bool is_va_list;
  bool is_linux_only;
};

/* Type names of the standard headers. Each <stdint.h> name also has an unsigned variant with the prefix "u". */
static const struct {
  const char *name;
  struct header_type definition;
} standard_names[] = {
    {"int8_t", {"stdint.h", .kind = VFFI_SCHAR}},
    {"int16_t", {"stdint.h", .kind = VFFI_SHORT}},
    {"int32_t", {"stdint.h", .kind = VFFI_INT}},
    {"int64_t", {"stdint.h", VFFI_LONG, .microsoft_kind = VFFI_LLONG}},
    {"int_least8_t", {"stdint.h", .kind = VFFI_SCHAR}},
    {"int_least16_t", {"stdint.h", .kind = VFFI_SHORT}},
    {"int_least32_t", {"stdint.h", .kind = VFFI_INT}},
    {"int_least64_t", {"stdint.h", VFFI_LONG, .microsoft_kind = VFFI_LLONG}},
    {"int_fast8_t", {"stdint.h", .kind = VFFI_SCHAR}},
    {"int_fast16_t", {"stdint.h", VFFI_LONG, .apple_kind = VFFI_SHORT, .microsoft_kind = VFFI_INT}},
    {"int_fast32_t", {"stdint.h", VFFI_LONG, .apple_kind = VFFI_INT, .microsoft_kind = VFFI_INT}},
    {"int_fast64_t", {"stdint.h", VFFI_LONG, .microsoft_kind = VFFI_LLONG}},
    {"intptr_t", {"stdint.h", VFFI_LONG, .microsoft_kind = VFFI_LLONG}},
    {"intmax_t", {"stdint.h", VFFI_LONG, .microsoft_kind = VFFI_LLONG}},
    {"bool", {"stddef.h", .kind = VFFI_BOOL}},
    {"ptrdiff_t", {"stddef.h", VFFI_LONG, .microsoft_kind = VFFI_LLONG}},
    {"size_t", {"stddef.h", VFFI_ULONG, .microsoft_kind = VFFI_ULLONG}},
    {"__int128_t", {"stddef.h", .kind = VFFI_INT128}},
    {"__uint128_t", {"stddef.h", .kind = VFFI_UINT128}},
    {"nullptr_t", {"stddef.h", .kind = VFFI_POINTER}},
    /* These are keywords in GCC. For Clang, the C library defines them as these types. */
    {"_Float32", {"stddef.h", .kind = VFFI_FLOAT}},
    {"_Float64", {"stddef.h", .kind = VFFI_DOUBLE}},
    {"_Float32x", {"stddef.h", .kind = VFFI_DOUBLE}},
    {"_Float64x", {"stddef.h", .kind = VFFI_LONG_DOUBLE, .is_linux_only = true}},
    {"va_list", {"stdarg.h", .kind = VFFI_POINTER, .is_va_list = true}},
    {"__gnuc_va_list", {"stdarg.h", .kind = VFFI_POINTER, .is_va_list = true}},
    {"__builtin_va_list", {"stdarg.h", .kind = VFFI_POINTER, .is_va_list = true}},
};

static bool parse_standard_name(const char *name, struct header_type *definition) {
  bool is_unsigned = strncmp(name, "uint", 4) == 0; /* each unsigned kind follows its signed kind */
  for (size_t i = 0; i < COUNT_OF(standard_names); i++) {
    if (name[is_unsigned] != standard_names[i].name[0] || strcmp(name + is_unsigned, standard_names[i].name) != 0)
      continue;
    *definition = standard_names[i].definition;
    definition->kind += is_unsigned;
    definition->apple_kind += is_unsigned && definition->apple_kind;
    definition->microsoft_kind += is_unsigned && definition->microsoft_kind;
    return true;
  }
  return false;
}

/* If `*text` starts with `prefix`, advances `*text` past the prefix and returns true. */
static bool skip_prefix(const char **text, const char *prefix) {
  size_t size = strlen(prefix);
  bool has_prefix = strncmp(*text, prefix, size) == 0;
  *text += has_prefix ? size : 0;
  return has_prefix;
}

/* Advances `*text` past `prefix` and a following decimal number, and returns the number. Returns 0 on a mismatch. */
static size_t parse_prefixed_number(const char **text, const char *prefix) {
  const char *rest = *text;
  size_t number = 0;
  if (!skip_prefix(&rest, prefix) || *rest < '1' || *rest > '9')
    return 0;
  for (; *rest >= '0' && *rest <= '9' && number < 1000; rest++)
    number = (10 * number) + (*rest - '0');
  *text = rest;
  return number;
}

/* Sets `definition` and returns true if `name` is an x86 intrinsics type, such as __m128, __m256d_u or __mmask16. */
static bool parse_x86_name(const char *name, struct header_type *definition) {
  static const struct {
    const char *suffix;
    enum vffi_kind lane;
  } lanes[] = {{"d", VFFI_DOUBLE}, {"i", VFFI_LLONG}, {"h", VFFI_FLOAT16}, {"bh", VFFI_BF16}, {"", VFFI_FLOAT}};
  static const enum vffi_kind masks[] = {VFFI_UCHAR, VFFI_USHORT, VFFI_UINT, VFFI_ULLONG};
  size_t mask = parse_prefixed_number(&name, "__mmask");
  size_t bits = mask ? 0 : parse_prefixed_number(&name, "__m");
  *definition = (struct header_type){"immintrin.h", VFFI_LLONG, .lane_count = !mask, .align = bits / 8};
  if (mask >= 8 && mask <= 64 && is_power_of_two(mask))
    definition->kind = masks[__builtin_ctzl(mask / 8)];
  else if (bits < 64 || bits > 512 || !is_power_of_two(bits))
    return false;
  if (bits <= 64)
    return !*name;
  size_t i = 0;
  while (!skip_prefix(&name, lanes[i].suffix))
    i++;
  definition->kind = lanes[i].lane;
  definition->lane_count = count_lanes(bits / 8, vffi_scalar(definition->kind));
  if (definition->kind != VFFI_BF16 && skip_prefix(&name, "_u"))
    definition->align = 1;
  return !*name;
}

/* Sets `definition` and returns true if `name` is an ACLE type, such as float32_t, poly8x8x2_t or svuint64x4_t. */
static bool parse_arm_name(const char *name, struct header_type *definition) {
  bool is_scalable = skip_prefix(&name, "sv");
  char unsigned_name[MAX_NAME_LENGTH + 1];
  if (!is_scalable && skip_prefix(&name, "poly")) {
    snprintf(unsigned_name, sizeof unsigned_name, "uint%.20s", name);
    name = strncmp(name, "32", 2) == 0 ? "" : unsigned_name;
  }
  enum vffi_kind kind = is_scalable ? VFFI_BOOL : VFFI_CHAR;
  while (kind < VFFI_ENUM && !(vf_get_acle_lane_name(kind) && skip_prefix(&name, vf_get_acle_lane_name(kind))))
    kind++;
  if (kind == VFFI_ENUM)
    return false;
  size_t lane_count = is_scalable ? 0 : parse_prefixed_number(&name, "x");
  size_t size = lane_count * get_lane_size(vffi_scalar(kind));
  size_t tuple_size = kind == VFFI_BOOL ? 0 : parse_prefixed_number(&name, "x");
  *definition = (struct header_type){is_scalable ? "arm_sve.h" : "arm_neon.h", kind, .lane_count = lane_count,
                                     .vector_count = tuple_size ? tuple_size : is_scalable};
  if (!is_scalable && (kind == VFFI_LONG || kind == VFFI_ULONG))
    definition->microsoft_kind = kind == VFFI_LONG ? VFFI_LLONG : VFFI_ULLONG;
  /* Excludes float16_t: it is __fp16, which unlike _Float16 undergoes the default promotions. */
  bool is_valid = is_scalable || size == 8 || size == 16 || (!lane_count && kind != VFFI_FLOAT16);
  return is_valid && tuple_size != 1 && tuple_size <= 4 && strcmp(name, "_t") == 0;
}

static bool find_header_type(const char *text, size_t size, struct header_type *definition) {
  char name[MAX_NAME_LENGTH + 1] = "";
  if (size > MAX_NAME_LENGTH)
    return false;
  memcpy(name, text, size);
  return parse_standard_name(name, definition) || parse_x86_name(name, definition) || parse_arm_name(name, definition);
}

const char *vf_find_defining_header(const char *name, size_t size) {
  struct header_type definition;
  return find_header_type(name, size, &definition) ? definition.header : nullptr;
}

static enum vffi_kind get_model_kind(const struct header_type *definition, enum data_model model) {
  if (model == MODEL_APPLE && definition->apple_kind)
    return definition->apple_kind;
  return model == MODEL_MICROSOFT && definition->microsoft_kind ? definition->microsoft_kind : definition->kind;
}

/* The `aligned` value of `definition`, or 0 if it equals the natural alignment and `model` is not MODEL_MICROSOFT. */
static size_t get_model_align(const struct header_type *definition, enum data_model model) {
  return definition->align == 1 || model == MODEL_MICROSOFT ? definition->align : 0;
}

static bool is_linux_model(enum data_model model) {
  return model != MODEL_APPLE && model != MODEL_MICROSOFT;
}

/* x86-64 psABI 3.5.7 and AAPCS64 10.1.5. Apple and Microsoft use `char *`. A function with the ms_abi attribute has the
 * va_list of its system. */
static const struct vffi_type *create_va_list(struct parser *parser) {
  bool is_linux = is_linux_model(parser->model);
  for (enum data_model model = 0; model < MODEL_COUNT; model++)
    mark_incompatible_model(parser, model, is_linux ? get_base_model(model) != parser->model : is_linux_model(model));
  const struct vffi_type *pointer = vffi_scalar(VFFI_POINTER);
  if (!is_linux)
    return pointer;
  if (parser->model == MODEL_AARCH64) {
    const struct vffi_member members[] = {{pointer, .name = "__stack"},
                                          {pointer, .name = "__gr_top"},
                                          {pointer, .name = "__vr_top"},
                                          {vffi_scalar(VFFI_INT), .name = "__gr_offs"},
                                          {vffi_scalar(VFFI_INT), .name = "__vr_offs"}};
    return vffi_struct(parser->types, members, COUNT_OF(members));
  }
  const struct vffi_member members[] = {{vffi_scalar(VFFI_UINT), .name = "gp_offset"},
                                        {vffi_scalar(VFFI_UINT), .name = "fp_offset"},
                                        {pointer, .name = "overflow_arg_area"},
                                        {pointer, .name = "reg_save_area"}};
  return vffi_array(parser->types, vffi_struct(parser->types, members, COUNT_OF(members)), 1);
}

const struct vffi_type *vf_create_header_type(struct parser *parser, struct token name) {
  struct header_type definition;
  if (name.kind != TOKEN_IDENTIFIER || !find_header_type(name.text, name.size, &definition))
    return nullptr;
  struct vffi_types *types = parser->types;
  if (definition.is_linux_only && !is_linux_model(parser->model))
    vf_report_syntax_error(&parser->lexer, name, VFFI_UNSUPPORTED,
                           "'%.*s' does not exist on an ABI whose long double is double", TOKEN_TEXT(name));
  const struct vffi_type *type = vffi_scalar(get_model_kind(&definition, parser->model));
  size_t align = get_model_align(&definition, parser->model);
  for (enum data_model model = 0; model < MODEL_COUNT; model++) {
    size_t size = get_layout(vffi_scalar(get_model_kind(&definition, model)), model)->size;
    mark_incompatible_model(parser, model,
                            get_layout(type, model)->size != size || get_model_align(&definition, model) != align ||
                                (definition.is_linux_only && !is_linux_model(model)));
  }
  if (definition.is_va_list)
    type = create_va_list(parser);
  if (definition.lane_count)
    type = vffi_vector(types, type, definition.lane_count);
  if (definition.lane_count && definition.vector_count)
    type = vffi_struct(
        types, &(struct vffi_member){.type = vffi_array(types, type, definition.vector_count), .name = "val"}, 1);
  else if (definition.vector_count)
    type = vffi_scalable(types, type, definition.vector_count);
  if (align)
    type = vffi_aligned(types, type, align);
  if (vf_check_builder_result(parser, type, name) && !type->name)
    ((struct vffi_type *)type)->name =
        vf_check_builder_result(parser, vf_copy_string(types, name.text, name.size), name);
  return type;
}
