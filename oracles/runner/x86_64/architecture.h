/* The x86-64 register file, for machine.h. Assembly includes it too. */
#pragma once

#define PREDICATE_FILE_BYTES 0
#define VECTOR_COUNT 16
#define MAX_VECTOR_BYTES 64
#define DEFAULT_VECTOR_STRIDE 64
#define HOST_ARGUMENT_GPRS 7, 6, 2 /* rdi, rsi, rdx */
