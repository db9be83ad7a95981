/* Throws and catches C++ exceptions for tests written in C. */
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

void throw_number(long number);
/* Returns the number that `run` throws plus `live_value`, or -1 if unwinding corrupts a callee-saved register. */
long catch_number(void (*run)(void), long live_value);

#ifdef __cplusplus
}
#endif
