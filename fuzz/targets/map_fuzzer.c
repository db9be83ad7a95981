/* Fuzzes strided maps: each must match the scalar loop nest and report which loop version it ran. */
#include "fuzz/simd_checks/map_check.h"
#include "fuzz/targets/checks.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  check_random_map(&(struct choice_source){.bytes = data, .remaining_size = size}, 2, &(struct map_counters){});
  return 0;
}
