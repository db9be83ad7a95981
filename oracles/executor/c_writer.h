/* Generates the C that the compilers turn into callers, callees and layout tables. A unit has the format that
 * oracles/runner/protocol.h specifies, and no argument values; the runner supplies those. The generator uses only type
 * descriptions, never the layouts that vffi computes. All functions are thread-safe. */
#pragma once

#include "oracles/model/target.h"

/* The generated C for one signature. `callee` and `caller` are separate so that a unit can list all callees first: GCC
 * compiles slowly when consecutive functions have different calling conventions. */
struct signature_code {
  char *callee; /* also has the type definitions and their layout table */
  char *caller;
  unsigned features;
};

/* Generates the caller and callee of `signature`. Their identifiers start with `af<signature_index>_`. */
struct signature_code create_signature_code(const struct vffi_signature *signature, size_t signature_index);
void clear_signature_code(struct signature_code *code);
/* Whether the compiler's `output` contains `af<signature_index>_`. */
bool has_signature_symbol(const char *output, size_t signature_index);
/* Writes a unit with `codes[indices[0]]` to `codes[indices[count - 1]]`, exported as `abifuzz_unit_<unit_id>`. */
void write_unit(FILE *out, const struct target *target, size_t unit_id, const struct signature_code *codes,
                const size_t *indices, size_t count);

/* Each writes a reproducer's callee.c if `is_callee`, else its caller.c. write_call_source makes a call of `signature`;
 * write_layout_source exports the layout property, such as a size or offset, that `mismatch` identifies. */
void write_call_source(FILE *out, const struct target *target, const struct vffi_signature *signature, bool is_callee);
void write_layout_source(FILE *out, const struct target *target, const struct vffi_signature *signature,
                         const struct layout_mismatch *mismatch, bool is_callee);
/* Writes C that defines __float128 and _Float128 in every compiler, and the SVE type names if `features` needs them. */
void write_type_names(FILE *out, unsigned features);
