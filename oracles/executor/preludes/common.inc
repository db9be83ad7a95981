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
