/* Disassembles generated code with binutils' objdump. */
#pragma once

#include "engine/jit/code.h"

/* Returns objdump's listing. If `shows_addresses` is false, each instruction line starts with a tab and has no branch
 * target. The listing is valid until the next call of this function or of capture_output. */
const char *disassemble_code(const struct code *code, bool is_aarch64, bool shows_addresses);
