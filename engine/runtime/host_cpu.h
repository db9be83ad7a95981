/* The backend and the CPU features of the host. The functions are thread-safe. */
#pragma once

#include "engine/jit/backend.h"

#ifdef __x86_64__
static const struct backend *const host_backend = &vf_x86_64_backend;
#elif defined(__aarch64__)
static const struct backend *const host_backend = &vf_aarch64_backend;
#else
#error "the target architecture is not supported; libvffi requires x86-64 or AArch64"
#endif

/* CPU feature levels. Each level includes the features of all lower levels. Every AArch64 CPU is CPU_BASE. */
enum cpu_level { CPU_BASE, CPU_AVX, CPU_AVX2, CPU_AVX512, CPU_AVX512_VBMI };

enum cpu_level vf_get_cpu_level(void);
