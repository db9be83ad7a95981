/* Size and alignment arithmetic. All functions are pure. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

static inline size_t get_min_size(size_t a, size_t b) {
  return a < b ? a : b;
}

static inline size_t get_max_size(size_t a, size_t b) {
  return a > b ? a : b;
}

static inline size_t round_up(size_t value, size_t power_of_two) {
  return (value + power_of_two - 1) & ~(power_of_two - 1);
}

static inline bool is_power_of_two(size_t value) {
  return value && !(value & (value - 1));
}

/* round_down_to_power_of_two and round_up_to_power_of_two require `value` >= 1. */
static inline size_t round_down_to_power_of_two(size_t value) {
  return (size_t)1 << (63 - __builtin_clzl(value));
}

static inline size_t round_up_to_power_of_two(size_t value) {
  return round_down_to_power_of_two((2 * value) - 1);
}
