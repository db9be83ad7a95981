/* The AArch64 register file, for machine.h. Assembly includes it too. */
#pragma once

#define PREDICATE_FILE_BYTES (16 * 32)
#define VECTOR_COUNT 32
#define MAX_VECTOR_BYTES 256
#define DEFAULT_VECTOR_STRIDE 16 /* without SVE */
#define HOST_ARGUMENT_GPRS 0, 1, 2
