/* Built once per ISA level, because Clang's placement depends on the compiler flags, not on a `target` attribute. */
#include "ffi/tests/round_trip.h"

#ifdef __AVX512F__
typedef float v16f __attribute__((vector_size(64)));
DEFINE_ROUND_TRIP(check_v16f, v16f)
#else
typedef double v4d __attribute__((vector_size(32)));
DEFINE_ROUND_TRIP(check_v4d, v4d)
#endif
