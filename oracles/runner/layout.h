/* Reads and compares the layout tables in `struct endpoint` (UNIT_LAYOUT and UNIT_SAMPLES in protocol.h). */
#pragma once

#include "abifuzz_plugin.h"
#include "oracles/runner/party.h"

constexpr unsigned X87_DIGITS = 64;
constexpr unsigned X87_BYTES = 10;

/* Indices into an endpoint's `layout` and `samples`. They are the same for every party. */
struct layout_cursor {
  size_t word, sample;
};

static inline void advance_past_member(struct layout_cursor *cursor, const struct vffi_member *member) {
  cursor->word += !member->is_bit_field;
  cursor->sample += member->is_bit_field && !member->is_padding;
}

/* Returns an array with the starting cursor of each type in `table`. The caller frees it. */
struct layout_cursor *create_layout_cursors(const struct type_table *table);
/* Returns the cursor of the first member of `record`. */
struct layout_cursor get_member_cursor(const struct test_signature *test, const struct vffi_type *record);
struct abifuzz_layout get_type_layout(const struct test_signature *test, const struct endpoint *endpoint,
                                      const struct vffi_type *type);
size_t get_element_stride(const struct test_signature *test, const struct endpoint *endpoint,
                          const struct vffi_type *type);

/* Whether a bit-field's mask in UNIT_SAMPLES has a population count other than its width, in a record with a _BitInt
 * above 128 bits. Clang 22 miscompiles some of these static initializers, so the layout cannot be determined. */
bool has_miscompiled_sample(const struct test_signature *test, const struct endpoint *endpoint);
/* Stores the first layout difference of `a` and `b` in `mismatch`, except `parties`. Returns false if there is none. */
bool find_layout_mismatch(const struct test_signature *test, const struct endpoint *a, const struct endpoint *b,
                          struct layout_mismatch *mismatch);
