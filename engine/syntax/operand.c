/* Creates and converts the operands of expressions, and reads their final values and types. */
#include "engine/syntax/parser.h"

struct evaluation_error {
  struct token position;
  enum vffi_status status;
  const char *reason;
};

const struct evaluation_error *vf_defer_error(struct parser *parser, struct token position, enum vffi_status status,
                                              const char *reason) {
  struct evaluation_error *error = vf_allocate_node(parser, sizeof *error, position);
  if (error)
    *error = (struct evaluation_error){position, status, reason};
  return error;
}

void vf_init_operand(struct operand *operand, struct c_type type, __int128 value,
                     const struct evaluation_error *error) {
  const struct vffi_type *object = get_object_type(type);
  *operand = (struct operand){.type = type};
  for (enum integer_model model = 0; model < INTEGER_MODEL_COUNT; model++)
    operand->values[model] =
        (struct integer){value, error, object ? vf_get_integer_type(object, model) : (struct integer_type){}};
}

void vf_init_size_operand(struct operand *operand, size_t size) {
  vf_init_operand(operand, (struct c_type){.type = vffi_scalar(VFFI_ULONG)}, size, nullptr);
  operand->type = (struct c_type){};
  operand->values[INTEGER_MICROSOFT].type = vf_get_integer_type(vffi_scalar(VFFI_ULLONG), INTEGER_MICROSOFT);
}

static void check_contested_type(struct parser *parser, const struct operand *operand, struct token position) {
  if (operand->has_contested_type)
    vf_report_syntax_error(&parser->lexer, position, VFFI_UNSUPPORTED,
                           "GCC and Clang differ on the type of the constant at '%.*s': cast it", TOKEN_TEXT(position));
}

void vf_convert_to_rvalue(struct parser *parser, struct operand *operand, struct token op) {
  if (!is_integer_operand(operand))
    vf_report_syntax_error(&parser->lexer, op, VFFI_UNSUPPORTED,
                           "'%.*s' is supported only on integers of at most %zu bits", TOKEN_TEXT(op),
                           MAX_INTEGER_WIDTH);
  check_contested_type(parser, operand, op);
  operand->has_contested_alignment |= is_aligned_typedef(operand->type);
  operand->type = (struct c_type){};
}

/* C23 6.6: a floating literal may be the immediate operand of a cast to an integer type. */
static struct integer convert_floating(struct parser *parser, double value, struct integer_type type,
                                       struct token position) {
  if (type.kind == VFFI_BOOL)
    return (struct integer){value != 0, .type = type};
  struct integer integer = {value < 0x1p127 ? (__int128)value : 0, .type = {VFFI_UINT128, MAX_INTEGER_WIDTH, true}};
  if (value >= 0x1p127 || !vf_is_representable(integer, type))
    integer.error = vf_defer_error(parser, position, VFFI_UNSUPPORTED, "casts a floating value that is out of range");
  return vf_convert_integer(integer, type);
}

void vf_cast_operand(struct parser *parser, struct operand *operand, struct c_type type, struct token position) {
  struct operand result;
  vf_init_operand(&result, type, 0, nullptr);
  result.has_contested_alignment = is_aligned_typedef(type);
  for (enum integer_model model = 0; model < INTEGER_MODEL_COUNT; model++) {
    struct integer source = operand->values[model];
    struct integer *value = &result.values[model];
    if (value->type.width && operand->is_floating_literal)
      *value = convert_floating(parser, operand->floating_value, value->type, position);
    else if (!value->type.width || !source.type.width)
      value->error = vf_defer_error(parser, position, VFFI_UNSUPPORTED,
                                    "starts a cast that is not between integers of at most 128 bits");
    else
      *value = vf_convert_integer(source, value->type);
    bool is_zero_or_one = !operand->is_floating_literal && has_same_value(source, *value);
    if (type.is_fixed_enum && value->type.kind == VFFI_BOOL && !is_zero_or_one)
      value->error = vf_defer_error(parser, position, VFFI_UNSUPPORTED,
                                    "starts a cast to an enum of bool, on whose value GCC and Clang differ");
  }
  *operand = result;
}

struct integer vf_require_value(struct parser *parser, const struct operand *operand) {
  struct integer integer = operand->values[get_integer_model(parser->model)];
  const struct evaluation_error *error = integer.error;
  if (error)
    vf_report_syntax_error(&parser->lexer, error->position, error->status, "'%.*s' %s", TOKEN_TEXT(error->position),
                           error->reason);
  return parser->lexer.has_failed ? (struct integer){.type = INT_TYPE} : integer;
}

struct integer vf_require_portable_value(struct parser *parser, const struct operand *operand) {
  struct integer integer = vf_require_value(parser, operand);
  if (is_uniform_operand(operand))
    return integer;
  for (enum data_model model = 0; model < MODEL_COUNT; model++) {
    const struct integer *other = &operand->values[get_integer_model(model)];
    mark_incompatible_model(parser, model, other->error || !has_same_value(*other, integer));
  }
  return integer;
}

struct c_type vf_get_operand_type(struct parser *parser, const struct operand *operand, struct token position) {
  check_contested_type(parser, operand, position);
  if (has_type(operand->type) || parser->lexer.has_failed)
    return operand->type;
  struct integer_type integer = operand->values[get_integer_model(parser->model)].type;
  const struct vffi_type *type = integer.kind == VFFI_BIT_INT
                                     ? vffi_bit_int(parser->types, integer.width, !integer.is_unsigned)
                                     : vffi_scalar(integer.kind);
  if (!vf_check_builder_result(parser, type, position))
    return (struct c_type){};
  for (enum data_model model = 0; model < MODEL_COUNT; model++) {
    struct integer_type expected = operand->values[get_integer_model(model)].type;
    struct integer_type actual = vf_get_integer_type(type, get_integer_model(model));
    mark_incompatible_model(parser, model,
                            actual.width != expected.width || actual.is_unsigned != expected.is_unsigned);
  }
  return (struct c_type){.type = type};
}

void vf_assign_constant(struct parser *parser, struct operand *constant, const struct operand *value,
                        struct token name) {
  for (enum integer_model model = 0; model < INTEGER_MODEL_COUNT; model++) {
    struct integer source = value->values[model];
    struct integer *target = &constant->values[model];
    if (!source.error && !vf_is_representable(source, target->type))
      source.error = vf_defer_error(parser, name, VFFI_INVALID, "has a value that its type cannot represent");
    *target = vf_convert_integer(source, target->type);
  }
}
