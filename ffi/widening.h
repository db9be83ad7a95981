/* libffi extends a narrow integer result or raw argument to an ffi_arg. */
#pragma once

#include "ffi/key.h"

/* Extends `word` from FFI_TYPE_ `code`, which must be in NARROW_CODES. A table lookup is faster than branches. */
static inline ffi_arg widen_integer(unsigned code, uint64_t word) {
  static const struct {
    uint64_t upper_mask, sign_bit;
  } bits[] = {[FFI_TYPE_INT] = {~0xffffffffUL, 0x80000000},
              [FFI_TYPE_UINT8] = {~0xffUL, 0},
              [FFI_TYPE_SINT8] = {~0xffUL, 0x80},
              [FFI_TYPE_UINT16] = {~0xffffUL, 0},
              [FFI_TYPE_SINT16] = {~0xffffUL, 0x8000},
              [FFI_TYPE_UINT32] = {~0xffffffffUL, 0},
              [FFI_TYPE_SINT32] = {~0xffffffffUL, 0x80000000}};
  return ((word & ~bits[code].upper_mask) ^ bits[code].sign_bit) - bits[code].sign_bit;
}
