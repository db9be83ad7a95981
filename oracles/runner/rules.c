#include "oracles/runner/rules.h"

#include "oracles/runner/bytes.h"

constexpr size_t REGISTER_CLASS_COUNT = 3;

struct convention_rules rules;

/* The callee-saved GPRs, vector registers and predicate registers, with their byte ranges in struct registers. */
static struct saved_registers {
  enum location_kind kind;
  uint32_t mask;
  size_t offset, stride, size;
} target_saved[REGISTER_CLASS_COUNT], host_saved[REGISTER_CLASS_COUNT];

static void list_saved_registers(struct convention_rules abi, struct saved_registers saved[REGISTER_CLASS_COUNT]) {
  saved[0] = (struct saved_registers){LOCATION_GPR, abi.saved_gprs, REGISTERS_GPRS, 8, 8};
  saved[1] = (struct saved_registers){LOCATION_VECTOR, abi.saved_vectors, REGISTERS_VECTORS, vector_stride,
                                      abi.saved_vector_bytes};
  saved[2] = (struct saved_registers){LOCATION_PREDICATE, abi.saved_predicates, REGISTERS_PREDICATES, vector_stride / 8,
                                      vector_stride / 8};
}

void select_convention_rules(const struct test_signature *test) {
  rules = get_abi_rules(test->target.abi, test->signature);
  list_saved_registers(rules, target_saved);
  list_saved_registers(get_abi_rules(vffi_host_abi(), nullptr), host_saved);
}

void copy_saved_registers(struct registers *destination, const struct registers *source) {
  for (size_t i = 0; i < REGISTER_CLASS_COUNT; i++) {
    struct saved_registers saved = target_saved[i];
    for (uint32_t mask = saved.mask; mask; mask &= mask - 1) {
      size_t offset = saved.offset + (__builtin_ctz(mask) * saved.stride);
      copy_bytes((uint8_t *)destination + offset, (const uint8_t *)source + offset, saved.size);
    }
  }
}

static bool compare_saved_registers(const struct saved_registers *classes, const struct registers *after,
                                    const struct registers *before, struct call_failure *failure) {
  for (size_t i = 0; i < REGISTER_CLASS_COUNT; i++) {
    struct saved_registers saved = classes[i];
    for (uint32_t mask = saved.mask; mask; mask &= mask - 1) {
      size_t offset = saved.offset + (__builtin_ctz(mask) * saved.stride);
      const uint8_t *actual = (const uint8_t *)after + offset;
      const uint8_t *expected = (const uint8_t *)before + offset;
      if (saved.size == 8 ? load_word(actual) == load_word(expected) : has_same_bytes(actual, expected, saved.size))
        continue;
      failure->register_kind = saved.kind;
      failure->register_number = (uint8_t)__builtin_ctz(mask);
      failure->register_bytes = (uint16_t)saved.size;
      failure->is_caller_fault = after == &exit_registers;
      return false;
    }
  }
  return after->sp == before->sp;
}

/* Checks the callee against the target's callee-saved registers, and the caller (a vffi_stub) against the host's. */
bool check_saved_registers(struct call_failure *failure) {
  return compare_saved_registers(target_saved, &callee_exit_registers, &callee_entry_registers, failure) &&
         compare_saved_registers(host_saved, &exit_registers, &entry_registers, failure);
}

void poison_unused_vector_registers(void) {
  for (size_t i = (uint8_t)callee_entry_registers.gprs[0]; i < ARGUMENT_VECTOR_COUNT; i++)
    memcpy(callee_entry_registers.vectors + (i * vector_stride), clobber_values.vectors, vector_stride);
}

static size_t get_bit_width(const struct value_shape *value) {
  return value->type->kind == VFFI_BIT_INT ? value->type->count : 8 * value->size;
}

uint32_t get_extended_value(const struct value_shape *value, const uint8_t *sent) {
  uint32_t sign_bit = 1U << (get_bit_width(value) - 1);
  uint32_t bits = (uint32_t)load_word(sent + value->offset) & ((2 * sign_bit) - 1);
  return is_signed_integer(value->type) ? (bits ^ sign_bit) - sign_bit : bits;
}

uint32_t find_unextended_gprs(const uint64_t *gprs, uint32_t gpr_mask, const struct value_shape *value,
                              const uint8_t *sent) {
  if (!can_be_bit_field(value->type) || get_bit_width(value) >= 32)
    return 0;
  uint32_t expected = get_extended_value(value, sent);
  uint32_t unextended_mask = 0;
  for (; gpr_mask; gpr_mask &= gpr_mask - 1) {
    uint32_t wrong_bits = (uint32_t)gprs[__builtin_ctz(gpr_mask)] ^ expected;
    if (wrong_bits && (size_t)__builtin_ctz(wrong_bits) >= get_bit_width(value))
      unextended_mask |= gpr_mask & -gpr_mask;
  }
  return unextended_mask;
}
