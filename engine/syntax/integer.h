/* C's integer types, conversions and operators, for constant expressions. All functions are pure. */
#pragma once

#include "engine/types/data_model.h"

/* The data models that differ in integer arithmetic. The parser evaluates each expression under all of them, to find
 * the ABIs for which its result is valid. */
enum integer_model { INTEGER_LP64, INTEGER_LP64_UNSIGNED_CHAR, INTEGER_MICROSOFT, INTEGER_MODEL_COUNT };

constexpr size_t MAX_INTEGER_WIDTH = 128;

struct integer_type {
  uint8_t kind;  /* a vffi_kind: VFFI_BOOL to VFFI_UINT128, or VFFI_BIT_INT */
  uint8_t width; /* 0 if the type is not an integer type of at most MAX_INTEGER_WIDTH bits */
  bool is_unsigned;
};

struct integer {
  __int128 value; /* extended from the width of `type`; an unsigned value of 2^127 or more is stored as negative */
  /* Why there is no value, or nullptr. It is reported only if the value is used, so `0 && 1 / 0` is valid. */
  const struct evaluation_error *error;
  struct integer_type type;
};

enum binary_operator : uint8_t {
  OPERATOR_LOGICAL_OR,
  OPERATOR_LOGICAL_AND,
  OPERATOR_OR,
  OPERATOR_XOR,
  OPERATOR_AND,
  OPERATOR_EQUAL,
  OPERATOR_NOT_EQUAL,
  OPERATOR_LESS,
  OPERATOR_GREATER,
  OPERATOR_LESS_EQUAL,
  OPERATOR_GREATER_EQUAL,
  OPERATOR_SHIFT_LEFT,
  OPERATOR_SHIFT_RIGHT,
  OPERATOR_ADD,
  OPERATOR_SUBTRACT,
  OPERATOR_MULTIPLY,
  OPERATOR_DIVIDE,
  OPERATOR_REMAINDER,
};

constexpr struct integer_type INT_TYPE = {VFFI_INT, 32, false};

static inline enum integer_model get_integer_model(enum data_model model) {
  if (model == MODEL_MICROSOFT)
    return INTEGER_MICROSOFT;
  return get_base_model(model) == MODEL_AARCH64 ? INTEGER_LP64_UNSIGNED_CHAR : INTEGER_LP64;
}

static inline bool is_negative(struct integer integer) {
  return !integer.type.is_unsigned && integer.value < 0;
}

static inline bool has_same_value(struct integer a, struct integer b) {
  return a.value == b.value && is_negative(a) == is_negative(b);
}

/* For an enum, the result is its underlying type. */
struct integer_type vf_get_integer_type(const struct vffi_type *type, enum integer_model model);
/* The type of the usual arithmetic conversions, which include the integer promotions. */
struct integer_type vf_get_common_type(struct integer_type a, struct integer_type b);
struct integer vf_convert_integer(struct integer integer, struct integer_type type);
bool vf_is_representable(struct integer integer, struct integer_type type);
/* `op` is '+', '-', '~' or '!'. */
struct integer vf_apply_unary_operator(char op, struct integer operand);
/* Replaces `*left` with the result. Signed overflow wraps, as in GCC and Clang. Returns the predicate of an error
 * message if the operation is undefined, and otherwise nullptr. */
const char *vf_apply_binary_operator(enum binary_operator op, struct integer *left, const struct integer *right);
