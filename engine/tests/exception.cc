#include "engine/tests/exception.h"

void throw_number(long number) {
  throw number;
}

// The copies of `live_value` occupy callee-saved registers, which unwinding must restore.
long catch_number(void (*run)(), long live_value) {
  long a = live_value, b = live_value, c = live_value, d = live_value;
  __asm__ volatile("" : "+r"(a), "+r"(b), "+r"(c), "+r"(d));
  try {
    run();
  } catch (long number) {
    __asm__ volatile("" : "+r"(a), "+r"(b), "+r"(c), "+r"(d));
    return a == live_value && b == live_value && c == live_value && d == live_value ? number + live_value : -1;
  }
  return -1;
}
