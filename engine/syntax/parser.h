/* State and functions shared by the files of the declaration parser. The parser allocates from the arena of `types`,
 * and is not thread-safe. */
#pragma once

#include "engine/syntax/integer.h"
#include "engine/syntax/keywords.h"
#include "engine/syntax/lexer.h"
#include "engine/types/type.h"

/* A C type. Unlike a vffi_type, it can be incomplete or a function type. */
struct c_type {
  const struct vffi_type *type; /* an object type or void; for a function, its result */
  const struct symbol *tag;     /* set instead of `type` for a struct, union or enum tag, which may be incomplete */
  const struct prototype *prototype; /* non-null for a function type */
  unsigned convention;               /* the VFFI_DECLARED_ feature of a function type */
  bool is_unsized_array;             /* an array parameter, which decays to a pointer */
  bool is_fp16;                      /* __fp16, which is equivalent to _Float16 only as a vector lane */
  bool is_float32;                   /* _Float32, which is equivalent to float except after `...` */
  bool is_nullptr;                   /* nullptr_t, which `type` describes as a pointer, or an array of it */
  bool is_fixed_enum;                /* an enum with the fixed underlying type `type` */
};

struct parameter {
  struct c_type type;
  struct token position;
  struct parameter *next;
};

struct prototype {
  struct parameter *first;
  size_t count, named_count;
  bool is_variadic;
  size_t variadic_begin, variadic_end;
};

/* The result of an expression. Unless it is an integer constant, each of its values has an error. */
struct operand {
  struct c_type type; /* absent for the result of an integer operator, whose type depends on the model */
  struct integer values[INTEGER_MODEL_COUNT];
  double floating_value;
  bool is_floating_literal;
  bool has_contested_type;      /* GCC and Clang agree on its value, but not on its integer type */
  bool has_contested_alignment; /* it is computed from an aligned typedef, whose attribute only Clang keeps */
};

enum symbol_kind : uint8_t { SYMBOL_TYPEDEF, SYMBOL_ENUMERATOR, SYMBOL_TAG, SYMBOL_OBJECT };

/* Variables, functions and parameters are kept apart from the other ordinary identifiers, because a case file may
 * declare them more than once with different types. */
enum symbol_namespace { NAMESPACE_ORDINARY, NAMESPACE_TAG, NAMESPACE_OBJECT };

struct symbol {
  struct token name;
  enum symbol_kind kind;
  bool is_defined;                    /* of a tag */
  bool is_constexpr, is_out_of_scope; /* of an object */
  union {
    enum vffi_kind tag_kind;
    int32_t int_value; /* of an enumerator that is the same int under every model */
  };
  struct c_type type;       /* of a typedef, of a tag once it is defined, or of an object if it is known */
  struct operand *constant; /* of an evaluated constexpr object, or of an enumerator without `int_value` */
  struct symbol *previous;  /* the preceding object, or the preceding enumerator of the same enum */
  struct symbol *hidden;    /* the earlier object with this name */
};

struct parser {
  struct lexer lexer;
  struct vffi_types *types;
  enum data_model model;   /* the data model for sizeof, _Alignof and predefined types */
  struct symbol **symbols; /* open-addressing hash table */
  size_t symbol_count, symbol_capacity;
  struct symbol *last_object;
  unsigned depth; /* 0 at file scope */
  unsigned prototype_depth;
};

/* The attributes that affect the ABI of a type, a member or a function. */
struct attributes {
  struct token position;
  size_t vector_size, lane_count;
  struct vffi_packing packing;
  unsigned convention;
  uint16_t attribute_align;    /* of the latest `aligned` attribute, saturated; excludes _Alignas */
  bool has_alignas;            /* in that spelling, and with a nonzero value */
  bool has_conflicting_align;  /* `aligned` occurs with different values */
  bool has_standard_attribute; /* some of the above is written in [[ ]] */
};

struct specifiers {
  struct token position;
  struct c_type type; /* absent for `auto`, which infers it */
  struct attributes attributes;
  bool is_typedef, is_constexpr;
  bool is_anonymous_record;
};

struct declarator {
  struct token name; /* TOKEN_END in an abstract declarator */
  struct c_type type;
  struct attributes attributes;
};

static inline bool has_type(struct c_type type) {
  return type.type || type.tag;
}

/* Returns nullptr for a function type or an incomplete tag. */
static inline const struct vffi_type *get_object_type(struct c_type type) {
  if (type.prototype)
    return nullptr;
  return type.tag ? type.tag->type.type : type.type;
}

/* Whether `type` is an aligned typedef, or an array of one. */
static inline bool is_aligned_typedef(struct c_type type) {
  const struct vffi_type *object = get_object_type(type);
  while (object && object->kind == VFFI_ARRAY && !object->underlying)
    object = object->element;
  return object && object->underlying;
}

static inline void init_int_operand(struct operand *operand, int32_t value) {
  struct integer integer = {value, .type = INT_TYPE};
  *operand = (struct operand){.values = {integer, integer, integer}};
  static_assert(INTEGER_MODEL_COUNT == 3);
}

/* Whether `operand` has the same value and type under every model, and no error. */
static inline bool is_uniform_operand(const struct operand *operand) {
  const struct integer *first = operand->values;
  for (const struct integer *other = first + 1; other < first + INTEGER_MODEL_COUNT; other++)
    if (other->error || other->value != first->value || memcmp(&other->type, &first->type, sizeof first->type) != 0)
      return false;
  return !first->error;
}

static inline bool is_integer_operand(const struct operand *operand) {
  return operand->values[0].type.width;
}

/* If `is_incompatible`, the types and signatures that are built from now on are refused for `model`. */
static inline void mark_incompatible_model(struct parser *parser, enum data_model model, bool is_incompatible) {
  parser->types->incompatible_models |= (model_set)is_incompatible << model;
}

static inline bool has_vector_attribute(const struct attributes *attributes) {
  return attributes->vector_size || attributes->lane_count;
}

static inline bool is_gnu_attribute_start(struct token token) {
  return is_token(token, "__attribute__") || is_token(token, "__attribute");
}

static inline bool is_standard_attribute_start(const struct lexer *lexer) {
  return is_token(lexer->token, "[") && is_token(vf_peek_token(lexer), "[");
}

/* symbols.c */
struct symbol *vf_find_symbol(const struct parser *parser, struct token name, enum symbol_namespace name_space);
/* Adds a typedef, enumerator or tag. It is an error if `name` is already one. */
struct symbol *vf_add_symbol(struct parser *parser, struct token name, enum symbol_kind kind);
/* Adds a variable, function or parameter, which hides any earlier one with that name. */
struct symbol *vf_add_object(struct parser *parser, struct token name, struct c_type type);
/* Removes the objects that were added after `last_outer_object`. */
void vf_close_scope(struct parser *parser, const struct symbol *last_outer_object);
/* Stores in `type` the typedef `name`, from the parsed text or from header_names.c. Returns false if there is none. */
bool vf_find_typedef(struct parser *parser, struct token name, struct c_type *type);

/* header_names.c */
const struct vffi_type *vf_create_header_type(struct parser *parser, struct token name);

/* operand.c */
/* Creates the error "'POSITION' REASON" for a value. `reason` must have static storage duration. */
const struct evaluation_error *vf_defer_error(struct parser *parser, struct token position, enum vffi_status status,
                                              const char *reason);
void vf_init_operand(struct operand *operand, struct c_type type, __int128 value, const struct evaluation_error *error);
/* Creates a constant of type size_t. */
void vf_init_size_operand(struct operand *operand, size_t size);
/* Prepares `operand` for the integer operator `op`. */
void vf_convert_to_rvalue(struct parser *parser, struct operand *operand, struct token op);
void vf_cast_operand(struct parser *parser, struct operand *operand, struct c_type type, struct token position);
/* Converts `value` to the integer type of `constant`, which must be able to represent it. */
void vf_assign_constant(struct parser *parser, struct operand *constant, const struct operand *value,
                        struct token name);
/* Returns the value under the parser's model, or reports its deferred error. */
struct integer vf_require_value(struct parser *parser, const struct operand *operand);
/* Also marks each model with a different value as incompatible. */
struct integer vf_require_portable_value(struct parser *parser, const struct operand *operand);
struct c_type vf_get_operand_type(struct parser *parser, const struct operand *operand, struct token position);

/* literal.c */
void vf_parse_number(struct parser *parser, struct operand *operand);
/* The current token is the literal or its encoding prefix. */
void vf_parse_quoted_literal(struct parser *parser, struct operand *operand);

/* constant.c */
/* Parses a conditional expression. */
void vf_parse_expression(struct parser *parser, struct operand *operand);
void vf_parse_unary_expression(struct parser *parser, struct operand *operand);
size_t vf_parse_size(struct parser *parser, const char *description);

/* static_assertion.c */
bool vf_accept_static_assertion(struct parser *parser);

/* type_operators.c */
/* Whether the current token of `lexer` starts a type name, where an expression is also possible. */
bool vf_is_type_name_start(struct parser *parser, const struct lexer *lexer);
/* Parses a type name, such as `struct s[2]`. */
struct c_type vf_parse_type_name(struct parser *parser);
enum layout_property { PROPERTY_SIZE, PROPERTY_ALIGN };
/* Returns `property` of `type` under `parser->model`. Adds each data model under which `property` has a different value
 * to `parser->types->incompatible_models`. */
size_t vf_evaluate_layout_property(struct parser *parser, const struct vffi_type *type, enum layout_property property);
/* Parses the type name after `keyword`, which is a spelling of alignof or alignas, and returns its alignment. */
size_t vf_parse_type_alignment(struct parser *parser, struct token keyword);
/* These three start after their keyword. */
void vf_parse_sizeof(struct parser *parser, struct operand *operand, struct token keyword);
void vf_parse_alignof(struct parser *parser, struct operand *operand, struct token keyword);
void vf_parse_offsetof(struct parser *parser, struct operand *operand);
/* Parses `.member` or `[index]` of `type`, and returns the designated type, or nullptr on error. Unless `offsets` is
 * null, adds the offset under each data model to it. */
const struct vffi_type *vf_parse_designator(struct parser *parser, const struct vffi_type *type, size_t *offsets);
struct c_type vf_parse_typeof(struct parser *parser, bool is_unqualified);

/* objects.c */
/* Consumes the name of an object or enumerator. */
bool vf_accept_declared_name(struct parser *parser, struct operand *operand);
/* Declares a variable or function at file scope, and parses any initializer. */
void vf_declare_object(struct parser *parser, const struct specifiers *specifiers, const struct declarator *declarator);

/* attributes.c */
/* Parses any GNU attributes. */
void vf_parse_attributes(struct parser *parser, struct attributes *attributes);
/* Parses any attributes in [[ ]]. */
void vf_parse_standard_attributes(struct parser *parser, struct attributes *attributes);
/* Parses any attributes in [[ ]] that appertain to a type in a declaration, and returns their calling convention, which
 * requires `is_function`. Any other attribute that affects the ABI is an error. */
unsigned vf_parse_type_attribute_list(struct parser *parser, bool is_function);
static inline unsigned vf_parse_type_attributes(struct parser *parser, bool is_function) {
  return is_token(parser->lexer.token, "[") ? vf_parse_type_attribute_list(parser, is_function) : 0;
}
/* Parses any attributes of `subject` in either syntax. One that affects the ABI is an error. */
void vf_skip_neutral_attributes(struct parser *parser, const char *subject);
/* Checks the `aligned` attributes of a typedef, struct or union. */
void vf_check_type_alignment(struct parser *parser, const struct attributes *attributes);
/* The current token is the keyword. */
void vf_parse_alignas(struct parser *parser, struct attributes *attributes);
struct c_type vf_apply_vector_attributes(struct parser *parser, struct c_type type,
                                         const struct attributes *attributes);

/* specifiers.c */
bool vf_accept_qualifier(struct parser *parser);
/* Whether the current token of `lexer` starts declaration specifiers. */
bool vf_is_type_start(struct parser *parser, const struct lexer *lexer);
struct specifiers vf_parse_specifiers(struct parser *parser);

/* null_pointer.c. Each function refuses a use of nullptr_t that GCC and Clang pass differently. */
void vf_check_nullptr_member(struct parser *parser, struct c_type type, struct token position);
/* The types of `prototype` must be complete. */
void vf_check_nullptr_parameters(struct parser *parser, const struct prototype *prototype,
                                 const struct vffi_type *result);

/* enums.c */
/* Parses `: type` after the tag of an enum. The result is absent if there is none. */
struct c_type vf_parse_underlying_type(struct parser *parser);
/* Parses the rest of a definition after its '{'. Returns nullptr on error. An enum with a `fixed_type` has the layout
 * and placement of that type, which is returned in its place. */
const struct vffi_type *vf_parse_enumerators(struct parser *parser, struct c_type fixed_type,
                                             struct attributes *attributes, struct token position);

/* tagged.c */
void vf_parse_tagged_type(struct parser *parser, enum vffi_kind kind, struct specifiers *specifiers);

/* declarator.c */
struct declarator vf_parse_declarator(struct parser *parser, const struct specifiers *specifiers, bool is_parameter);

/* parser.c */
/* Returns zero-initialized arena memory, or nullptr after any error. Reports allocation failure at `position`. */
[[nodiscard]] void *vf_allocate_node(struct parser *parser, size_t size, struct token position);
/* Returns the `result` of a type builder. If `result` is null, reports the builder's error at `position`. */
const void *vf_check_builder_result(struct parser *parser, const void *result, struct token position);
/* Returns `type` as a complete object type or void, or nullptr on error. */
const struct vffi_type *vf_require_complete_type(struct parser *parser, struct c_type type, struct token position);
/* Limits recursion to VFFI_MAX_DEPTH. If it returns true, the caller must decrement `parser->depth` afterwards. */
[[nodiscard]] bool vf_enter_nesting_level(struct parser *parser);
/* Sets the file-scope name of `type` to `keyword` and `name`, as in "struct s", for error messages and for generated
 * code that includes the parsed text. */
void vf_set_type_name(struct parser *parser, const struct vffi_type *type, const char *keyword, struct token name);
