/* The ABI rules for a call other than placement, such as callee-saved registers. They are specified independently of
 * libvffi, because they are used to test it. */
#pragma once

#include "oracles/runner/machine.h"
#include "oracles/runner/shape.h"

/* Each mask has one bit per register number. */
struct convention_rules {
  uint32_t argument_gprs, result_gprs;
  uint32_t saved_gprs, saved_vectors, saved_predicates;
  size_t saved_vector_bytes;
  unsigned hidden_pointer_gpr;
  bool passes_references;                 /* some arguments are passed as the address of a copy */
  bool counts_vectors;                    /* x86-64: %al is an upper bound on the number of vector arguments */
  bool extends_arguments, extends_result; /* integers below 32 bits are extended to 32 */
};

/* Returns the rules of `abi` for `signature`, or its base convention for nullptr. Each architecture implements it. */
struct convention_rules get_abi_rules(enum vffi_abi abi, const struct vffi_signature *signature);

/* Sets the global `rules` and the callee-saved register lists for the ABI and signature of `test`. */
void select_convention_rules(const struct test_signature *test);
extern struct convention_rules rules;

void copy_saved_registers(struct registers *destination, const struct registers *source);
/* Whether the last intercept_call preserved sp and the callee-saved registers. `failure` gets a changed register. */
bool check_saved_registers(struct call_failure *failure);
/* An intercept_hook for x86-64 variadic calls: overwrites the vector argument registers beyond the count in %al. */
void poison_unused_vector_registers(void);

/* Returns `value`, an integer narrower than 32 bits in the value buffer `sent`, sign- or zero-extended to 32 bits. */
uint32_t get_extended_value(const struct value_shape *value, const uint8_t *sent);
/* Returns the bits of `gpr_mask` whose register in `gprs` holds `value` (from `sent`) without extension to 32 bits. */
uint32_t find_unextended_gprs(const uint64_t *gprs, uint32_t gpr_mask, const struct value_shape *value,
                              const uint8_t *sent);
