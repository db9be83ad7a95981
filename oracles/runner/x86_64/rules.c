#include "oracles/runner/rules.h"

constexpr uint32_t RESULT_GPRS = 0x7;   /* rax, rcx, rdx: LLVM returns values in all three */
constexpr uint32_t SAVED_GPRS = 0xf028; /* rbx, rbp, r12-r15 */

struct convention_rules get_abi_rules(enum vffi_abi abi, const struct vffi_signature *signature) {
  /* The psABI does not require extending narrow integer arguments, but all compilers do, and Clang relies on it. */
  if (abi == VFFI_X86_64_SYSV)
    return (struct convention_rules){.argument_gprs = 0x3c6, /* rdi, rsi, rdx, rcx, r8, r9 */
                                     .result_gprs = RESULT_GPRS,
                                     .saved_gprs = SAVED_GPRS,
                                     .hidden_pointer_gpr = 7,
                                     .counts_vectors = signature && signature->variadic,
                                     .extends_arguments = true};
  return (struct convention_rules){.argument_gprs = 0x306, /* Win64 and vectorcall: rcx, rdx, r8, r9 */
                                   .result_gprs = RESULT_GPRS,
                                   .saved_gprs = SAVED_GPRS | 0xc0, /* rsi, rdi */
                                   .saved_vectors = 0xffc0,         /* xmm6-xmm15 */
                                   .saved_vector_bytes = 16,
                                   .hidden_pointer_gpr = 1,
                                   .passes_references = true};
}
