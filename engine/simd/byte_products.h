/* Product reductions and scans of 8-bit lanes for kernel_template.h on x86-64, which has no vector byte multiply.
 * Adjacent bytes are multiplied first, and the products are scanned as 16-bit lanes whose high bytes are ignored.
 * Integer multiplication is associative, so the regrouping does not change the result. */
#pragma once

HELPER block_16 multiply_byte_pairs(block_16 pairs) {
  return pairs * (pairs >> 8);
}

HELPER block_8 interleave_bytes(block_16 even, block_16 odd) {
  return (block_8)((even & 0xff) | (odd << 8));
}

SCAN_KERNEL(reduce_mul) {
  *(uint8_t *)result = (uint8_t)fold_block_mul_16(multiply_byte_pairs(load_block_16(value)));
  return true;
}

SCAN_KERNEL(scan_inclusive_mul) {
  block_16 pairs = load_block_16(value);
  block_16 inclusive = scan_block_mul_16(multiply_byte_pairs(pairs));
  return store_block_8(result, interleave_bytes(shift_lanes_up_16(1, inclusive) * pairs, inclusive));
}

SCAN_KERNEL(scan_exclusive_mul) {
  block_16 pairs = load_block_16(value);
  block_16 exclusive = shift_lanes_up_16(1, scan_block_mul_16(multiply_byte_pairs(pairs)));
  return store_block_8(result, interleave_bytes(exclusive, exclusive * pairs));
}

SCAN_KERNEL(apply_carry_mul) {
  block_16 factor = (block_16)splat_lane_8(value);
  block_16 pairs = load_block_16(result);
  return store_block_8(result, interleave_bytes(factor * pairs, factor * (pairs >> 8)));
}
