#include <float.h>
#include <stdarg.h>
#if defined __GNUC__ || defined __clang__
#define OFFSET(type, member) __builtin_offsetof(type, member)
#else
#define OFFSET(type, member) (unsigned long)&((type *)0)->member
#endif
#if (defined __GNUC__ || defined __clang__) && defined __x86_64__
#define RUNNER_ABI __attribute__((sysv_abi))
#else
#define RUNNER_ABI
#endif
RUNNER_ABI void *abifuzz_arrive(void **arguments);
#define CONVENTION

typedef float v1f __attribute__((vector_size(4)));
CONVENTION void callee(v1f a0);
RUNNER_ABI void caller(__typeof__(callee) *f, void *result, void **arguments) {
  f(*(v1f *)arguments[0]);
}
