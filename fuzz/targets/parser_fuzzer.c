/* Fuzzes the parser: an input yields declarations that can be printed and mangled, or an error with a position. */
#include <string.h>

#include "fuzz/targets/checks.h"
#include "vffi_names.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static const enum vffi_abi abis[] = {VFFI_X86_64_SYSV, VFFI_AARCH64_AAPCS64, VFFI_X86_64_VECTORCALL};
  for (size_t i = 0; i < COUNT_OF(abis); i++) {
    struct vffi_types *types = require_allocation(vffi_types_new());
    const struct vffi_declaration *function = vffi_parse_for(types, abis[i], (const char *)data, size);
    const struct vffi_error *error = vffi_types_error(types);
    CHECK_INVARIANT(function || (error->status != VFFI_OK && *error->message && error->line && error->column));
    for (; function; function = function->next) {
      CHECK_INVARIANT(function->variadic_begin <= function->variadic_end && function->variadic_end <= size);
      check_printed_signature(function->signature, abis[i]);
      struct vffi_error mangle_error = {};
      g_autofree char *symbol = vffi_mangle(function->name, function->signature, abis[i], size % 2, &mangle_error);
      CHECK_INVARIANT(symbol ? strstr(symbol, function->name) != nullptr : mangle_error.status != VFFI_OK);
    }
    vffi_types_free(types);
  }
  return 0;
}
