/* Fuzzes lane operations: the kernels of each CPU level must match the scalar reference bit for bit. */
#include "fuzz/simd_checks/lane_check.h"
#include "fuzz/targets/checks.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  check_random_lane_operation(&(struct choice_source){.bytes = data, .remaining_size = size});
  return 0;
}
