#include "ffi/translation.h"

/* The placement of a struct of up to this size depends on its members, so its `elements` must not be empty. */
constexpr size_t MAX_CLASSIFIED_SIZE = 16;

static const enum vffi_kind scalar_kinds[FFI_TYPE_LAST + 1] = {
    [FFI_TYPE_VOID] = VFFI_UCHAR, /* libffi lays out a void member as one byte */
    [FFI_TYPE_INT] = VFFI_INT,         [FFI_TYPE_FLOAT] = VFFI_FLOAT,
    [FFI_TYPE_DOUBLE] = VFFI_DOUBLE,   [FFI_TYPE_LONGDOUBLE] = VFFI_LONG_DOUBLE,
    [FFI_TYPE_UINT8] = VFFI_UCHAR,     [FFI_TYPE_SINT8] = VFFI_SCHAR,
    [FFI_TYPE_UINT16] = VFFI_USHORT,   [FFI_TYPE_SINT16] = VFFI_SHORT,
    [FFI_TYPE_UINT32] = VFFI_UINT,     [FFI_TYPE_SINT32] = VFFI_INT,
    [FFI_TYPE_UINT64] = VFFI_ULONG,    [FFI_TYPE_SINT64] = VFFI_LONG,
    [FFI_TYPE_POINTER] = VFFI_POINTER, [FFI_TYPE_UINT128] = VFFI_UINT128,
    [FFI_TYPE_SINT128] = VFFI_INT128};

struct translator {
  struct vffi_types *types;
  const struct convention *convention;
  const struct node *next;
  size_t value_size; /* size of the result or argument being translated */
};

static const struct layout *get_natural_layout(const struct translator *translator, const struct vffi_type *type) {
  return get_layout(type, get_abi_model(translator->convention->target.abi));
}

static const struct vffi_type *translate_type(struct translator *translator);

/* Returns an upper bound on the member count of the struct whose members start at `node`. */
static size_t get_member_count_bound(const struct node *node) {
  size_t bound = 0;
  for (size_t depth = 1; depth; node++) {
    if (depth == 1)
      bound += node->code == NODE_REPEAT ? node->size : 1;
    depth += node->code == FFI_TYPE_STRUCT;
    depth -= node->code == NODE_END;
  }
  return bound;
}

static const struct vffi_type *translate_struct(struct translator *translator, struct node type_node) {
  struct vffi_member *members =
      vf_allocate_memory(translator->types, get_member_count_bound(translator->next) * sizeof *members);
  size_t count = 0;
  while (members && translator->next->code != NODE_END) {
    size_t align = translator->next->alignment;
    struct vffi_member member = {.type = translate_type(translator)};
    if (!member.type)
      return nullptr;
    if (align != get_natural_layout(translator, member.type)->align)
      member.packing = (struct vffi_packing){.is_packed = true, .align = align};
    size_t repeat_count = translator->next->code == NODE_REPEAT ? translator->next++->size : 1;
    while (repeat_count--)
      members[count++] = member;
  }
  translator->next++;
  if (!count && translator->value_size <= MAX_CLASSIFIED_SIZE)
    return nullptr;
  return members ? vffi_sized_struct(translator->types, translator->convention->target.abi, members, count,
                                     type_node.size, type_node.alignment)
                 : nullptr;
}

/* Compilers pass a complex integer like a struct of its two parts. */
static const struct vffi_type *translate_vector_or_complex(struct translator *translator, struct node type_node) {
  struct node lanes = *translator->next++;
  const struct vffi_type *lane = vffi_scalar(scalar_kinds[lanes.code]);
  if (type_node.code == FFI_TYPE_VECTOR)
    return vffi_vector(translator->types, lane, lanes.size);
  return is_integer(lane) ? vffi_struct(translator->types, (struct vffi_member[]){{.type = lane}, {.type = lane}}, 2)
                          : vffi_complex(translator->types, lane);
}

static const struct vffi_type *translate_type(struct translator *translator) {
  struct node node = *translator->next++;
  if (node.code > FFI_TYPE_LAST || !node.size || !is_power_of_two(node.alignment))
    return nullptr;
  if (node.code == FFI_TYPE_STRUCT)
    return translate_struct(translator, node);
  const struct vffi_type *type = is_code_in_set(node.code, COMPOUND_CODES)
                                     ? translate_vector_or_complex(translator, node)
                                     : vffi_scalar(scalar_kinds[node.code]);
  return type && get_natural_layout(translator, type)->size == node.size ? type : nullptr;
}

static const struct vffi_type *translate_value(struct translator *translator) {
  translator->value_size = translator->next->size;
  return translate_type(translator);
}

/* An under-aligned result type keeps its alignment, so that the callee never receives a misaligned result buffer. */
static const struct vffi_type *translate_result(struct translator *translator) {
  struct node node = *translator->next;
  const struct vffi_type *type = translate_value(translator);
  if (type && node.code == FFI_TYPE_VOID)
    return vffi_scalar(VFFI_VOID);
  return type && node.alignment < get_natural_layout(translator, type)->align
             ? vffi_aligned(translator->types, type, node.alignment)
             : type;
}

/* Translates the next argument, to be passed as an integer if `as_integer` is set. Programs describe `f(void)` with one
 * void argument, which libffi ignores. */
static const struct vffi_type *translate_argument(struct translator *translator, bool as_integer) {
  struct node node = *translator->next;
  const struct vffi_type *type = translate_value(translator);
  if (type && node.code == FFI_TYPE_VOID)
    return vffi_struct(translator->types, nullptr, 0);
  if (!type || !as_integer)
    return type;
  if (node.size > 8) /* the argument may be split between registers and the stack, which is unsupported */
    return nullptr;
  return is_integer(type)
             ? type
             : vffi_sized_struct(translator->types, translator->convention->target.abi, nullptr, 0, node.size, 1);
}

static const struct vffi_signature *translate_signature(struct translator *translator, const struct key *key) {
  size_t named_count = key->nodes->size;
  bool as_integers = named_count && translator->convention->has_integer_varargs;
  const struct vffi_type **params = (const struct vffi_type **)vf_allocate_memory(
      translator->types, get_min_size(key->length, VFFI_MAX_PARAMS) * sizeof(void *));
  const struct vffi_type *result = params ? translate_result(translator) : nullptr;
  size_t count = 0;
  while (result && translator->next < key->nodes + key->length) {
    params[count] = translate_argument(translator, as_integers);
    if (!params[count++])
      return nullptr;
  }
  return named_count ? vffi_variadic(translator->types, result, params, count, named_count)
                     : vffi_function(translator->types, result, params, count);
}

struct vffi_plan *vf_translate_key(const struct key *key) {
  struct translator translator = {vffi_types_new(), &vf_conventions[key->nodes->alignment], key->nodes + 1};
  const struct vffi_signature *signature = translator.types ? translate_signature(&translator, key) : nullptr;
  struct vffi_plan *plan = vf_create_plan(signature, translator.convention->target, true, nullptr);
  vffi_types_free(translator.types);
  return plan;
}
