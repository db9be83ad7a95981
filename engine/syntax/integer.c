#include "engine/syntax/integer.h"

#include "engine/types/type.h"

struct integer_type vf_get_integer_type(const struct vffi_type *type, enum integer_model model) {
  if (type->kind == VFFI_ENUM)
    return model == INTEGER_MICROSOFT ? INT_TYPE : vf_get_integer_type(type->element, model);
  if (!can_be_bit_field(type))
    return (struct integer_type){};
  size_t width = get_integer_width(type, model == INTEGER_MICROSOFT ? MODEL_MICROSOFT : MODEL_X86_64);
  bool is_unsigned = type->kind == VFFI_CHAR ? model == INTEGER_LP64_UNSIGNED_CHAR : !is_signed_integer(type);
  return (struct integer_type){type->kind, width <= MAX_INTEGER_WIDTH ? (uint8_t)width : 0, is_unsigned};
}

/* C23 6.3.1.1: a _BitInt is not promoted. */
static struct integer_type promote_type(struct integer_type type) {
  return type.kind < VFFI_INT ? INT_TYPE : type;
}

/* C23 6.3.1.1: a _BitInt ranks below every other type of its width. */
static unsigned get_rank(struct integer_type type) {
  return (type.width * VFFI_ENUM) + (type.kind == VFFI_BIT_INT ? 0 : type.kind - type.is_unsigned);
}

struct integer_type vf_get_common_type(struct integer_type a, struct integer_type b) {
  a = promote_type(a);
  b = promote_type(b);
  struct integer_type common = get_rank(a) > get_rank(b) ? a : b;
  struct integer_type other = get_rank(a) > get_rank(b) ? b : a;
  /* C23 6.3.1.8: a signed type that cannot represent the other type becomes unsigned. */
  if (!common.is_unsigned && other.is_unsigned && other.width == common.width) {
    if (common.kind != VFFI_BIT_INT)
      common.kind++; /* each unsigned kind follows its signed kind */
    common.is_unsigned = true;
  }
  return common;
}

struct integer vf_convert_integer(struct integer integer, struct integer_type type) {
  unsigned padding_width = (MAX_INTEGER_WIDTH - type.width) % MAX_INTEGER_WIDTH;
  unsigned __int128 shifted = (unsigned __int128)integer.value << padding_width;
  if (type.kind == VFFI_BOOL)
    integer.value = integer.value != 0;
  else
    integer.value = type.is_unsigned ? (__int128)(shifted >> padding_width) : (__int128)shifted >> padding_width;
  integer.type = type;
  return integer;
}

bool vf_is_representable(struct integer integer, struct integer_type type) {
  return has_same_value(integer, vf_convert_integer(integer, type));
}

struct integer vf_apply_unary_operator(char op, struct integer operand) {
  if (op == '!')
    return (struct integer){!operand.value, operand.error, INT_TYPE};
  if (op != '+')
    operand.value = op == '-' ? (__int128)-(unsigned __int128)operand.value : ~operand.value;
  return vf_convert_integer(operand, promote_type(operand.type));
}

static const char *apply_shift(enum binary_operator op, struct integer *left, struct integer count) {
  struct integer_type type = promote_type(left->type);
  left->type = type;
  if (count.value < 0 || count.value >= type.width)
    return "has a shift count that is negative or not below the operand width";
  unsigned __int128 bits = left->value;
  if (op == OPERATOR_SHIFT_LEFT)
    left->value = (__int128)(bits << count.value);
  else
    left->value = type.is_unsigned ? (__int128)(bits >> count.value) : left->value >> count.value;
  *left = vf_convert_integer(*left, type);
  return nullptr;
}

/* For a division, `b` is not 0. The arithmetic is unsigned, so that it cannot overflow on the host. */
static unsigned __int128 compute_result(enum binary_operator op, unsigned __int128 a, unsigned __int128 b,
                                        bool is_unsigned) {
  bool is_less = is_unsigned ? a < b : (__int128)a < (__int128)b;
  bool is_negation = !is_unsigned && (__int128)b == -1; /* dividing the minimum value by -1 would trap */
  switch (op) {
  case OPERATOR_OR:
    return a | b;
  case OPERATOR_XOR:
    return a ^ b;
  case OPERATOR_AND:
    return a & b;
  case OPERATOR_EQUAL:
    return a == b;
  case OPERATOR_NOT_EQUAL:
    return a != b;
  case OPERATOR_LESS:
    return is_less;
  case OPERATOR_GREATER:
    return !is_less && a != b;
  case OPERATOR_LESS_EQUAL:
    return is_less || a == b;
  case OPERATOR_GREATER_EQUAL:
    return !is_less;
  case OPERATOR_ADD:
    return a + b;
  case OPERATOR_SUBTRACT:
    return a - b;
  case OPERATOR_MULTIPLY:
    return a * b;
  case OPERATOR_DIVIDE:
    if (is_negation)
      return -a;
    return is_unsigned ? a / b : (unsigned __int128)((__int128)a / (__int128)b);
  case OPERATOR_REMAINDER:
    if (is_negation)
      return 0;
    return is_unsigned ? a % b : (unsigned __int128)((__int128)a % (__int128)b);
  default:
    unreachable();
  }
}

const char *vf_apply_binary_operator(enum binary_operator op, struct integer *left, const struct integer *right) {
  if (op == OPERATOR_LOGICAL_OR || op == OPERATOR_LOGICAL_AND) {
    bool is_short_circuit = left->error || (left->value != 0) == (op == OPERATOR_LOGICAL_OR);
    const struct integer *deciding = is_short_circuit ? left : right;
    *left = (struct integer){deciding->value != 0, deciding->error, INT_TYPE};
    return nullptr;
  }
  left->error = left->error ? left->error : right->error;
  if (op == OPERATOR_SHIFT_LEFT || op == OPERATOR_SHIFT_RIGHT)
    return apply_shift(op, left, *right);
  struct integer_type type = vf_get_common_type(left->type, right->type);
  *left = vf_convert_integer(*left, type);
  __int128 right_value = vf_convert_integer(*right, type).value;
  if (!right_value && (op == OPERATOR_DIVIDE || op == OPERATOR_REMAINDER))
    return "divides by zero";
  left->value = (__int128)compute_result(op, left->value, right_value, type.is_unsigned);
  *left = vf_convert_integer(*left, op >= OPERATOR_EQUAL && op <= OPERATOR_GREATER_EQUAL ? INT_TYPE : type);
  return nullptr;
}
