#define CONVENTION __attribute__((ms_abi))
#undef va_start
#undef va_end
#define va_list __builtin_ms_va_list
#define va_start __builtin_ms_va_start
#define va_end __builtin_ms_va_end
