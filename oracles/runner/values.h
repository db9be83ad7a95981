/* Generates and hashes the argument and result bytes of a call. A leaf's value depends on its index, not on its offset,
 * so targets with different layouts pass the same values. */
#pragma once

#include "oracles/runner/shape.h"

void fill_values(uint8_t *buffer, const struct shape *shape, enum value_set set, uint64_t seed);
uint64_t hash_values(uint64_t digest, const uint8_t *buffer, const struct shape *shape);
