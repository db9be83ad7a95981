#include "oracles/runner/rules.h"

/* Whether `signature` has an SVE value in a register, assuming the maximum register count for each earlier argument. */
static bool uses_scalable_registers(const struct vffi_signature *signature) {
  size_t max_used_count = 0;
  for (size_t i = 0; i < signature->named_count; i++) {
    const struct vffi_type *type = signature->params[i];
    if (type->kind == VFFI_SCALABLE &&
        (is_sve_predicate(type) || max_used_count + type->count <= ARGUMENT_VECTOR_COUNT))
      return true;
    max_used_count +=
        is_record(type) || type->kind == VFFI_COMPLEX ? 4 : is_floating(type) || type->kind == VFFI_VECTOR;
  }
  return signature->result->kind == VFFI_SCALABLE;
}

struct convention_rules get_abi_rules(enum vffi_abi abi, const struct vffi_signature *signature) {
  bool is_vector_pcs = signature && signature->features & VFFI_DECLARED_VECTOR_PCS; /* overrides the SVE convention */
  bool is_sve = signature && !is_vector_pcs && uses_scalable_registers(signature);
  size_t fixed_saved_bytes = is_vector_pcs ? 16 : 8;
  return (struct convention_rules){.argument_gprs = 0xff,
                                   .result_gprs = 0xff,
                                   .saved_gprs = 0x3ff80000,                                     /* x19-x29 */
                                   .saved_vectors = is_sve || is_vector_pcs ? 0xffff00 : 0xff00, /* v8-v23, or v8-v15 */
                                   .saved_predicates = is_sve ? 0xfff0 : 0,                      /* p4-p15 */
                                   .saved_vector_bytes = is_sve ? vector_stride : fixed_saved_bytes,
                                   .hidden_pointer_gpr = 8,
                                   .passes_references = true,
                                   .extends_arguments = abi == VFFI_AARCH64_APPLE,
                                   .extends_result = abi == VFFI_AARCH64_APPLE};
}
