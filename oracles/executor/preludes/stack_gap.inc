#ifdef __GNUC__
extern unsigned abifuzz_gap;
#define LEAVE_GAP void *volatile gap = __builtin_alloca(abifuzz_gap)
#else
#define LEAVE_GAP
#endif
