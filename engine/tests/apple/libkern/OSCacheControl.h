/* The declarations that the engine uses from Apple's headers. apple_test.c defines them. */
#ifndef TOOLS_TESTS_EMBEDDED_APPLE_OSCACHECONTROL_H
#define TOOLS_TESTS_EMBEDDED_APPLE_OSCACHECONTROL_H

#include <stddef.h>

#define MAP_JIT 0x800

void sys_icache_invalidate(void *start, size_t size);
void pthread_jit_write_protect_np(int enabled);

#endif
