#include "oracles/runner/trace.h"

#include "engine/base/arithmetic.h"
#include "oracles/runner/bytes.h"
#include "oracles/runner/memory.h"

constexpr unsigned CONSTANT_PASS_COUNT = 2;

static void write_source_index_bits(uint8_t *source, size_t size, unsigned pass) {
  constexpr uint64_t ONES = 0x0101010101010101;
  static const uint64_t first_patterns[] = {0, ONES, 0x0100010001000100, 0x0101000001010000, 0x0101010100000000};
  for (size_t offset = 0; offset < size; offset += 8)
    store_word(source + offset, pass < COUNT_OF(first_patterns)
                                    ? first_patterns[pass]
                                    : ONES * ((offset >> (pass - CONSTANT_PASS_COUNT)) & 1));
}

/* Merges the bit that destination `byte` encodes in `pass` into `index`. Returns NO_SOURCE if `byte` is not a copy. */
static uint32_t decode_index_bit(uint32_t index, uint8_t byte, unsigned pass) {
  /* The top byte of a _BitInt(9) holds only the sign bit, which may be sign-extended. */
  uint32_t bit = byte == 0xff ? 1 : byte;
  if (pass < CONSTANT_PASS_COUNT)
    return bit == pass ? index : NO_SOURCE;
  return bit <= 1 ? index | (bit << (pass - CONSTANT_PASS_COUNT)) : NO_SOURCE;
}

uint32_t *trace_sources(void *source, size_t source_size, const void *destination, size_t destination_size,
                        copy_function *copy, void *context) {
  unsigned index_bits = __builtin_ctzl(round_up_to_power_of_two(get_max_size(source_size, 8)));
  uint32_t *sources = allocate_zeroed(destination_size, sizeof *sources);
  for (unsigned pass = 0; pass < CONSTANT_PASS_COUNT + index_bits; pass++) {
    write_source_index_bits(source, source_size, pass);
    if (!copy(context)) {
      free(sources);
      return nullptr;
    }
    for (size_t i = 0; i < destination_size; i++) {
      uint32_t index = decode_index_bit(sources[i], ((const uint8_t *)destination)[i], pass);
      sources[i] = index < source_size ? index : NO_SOURCE;
    }
  }
  return sources;
}
