/* The type names from standard and intrinsics headers that the parser predefines. Lookup is thread-safe. */
#pragma once

#include <stddef.h>

/* The header that defines the type `name` of length `size`, as a static string such as "arm_neon.h", or nullptr. */
const char *vf_find_defining_header(const char *name, size_t size);
