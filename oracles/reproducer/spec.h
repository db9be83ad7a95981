/* Specifies what one reproducer does: a call, a layout comparison or a compilation. A spec borrows its test case, and
 * is not thread-safe. Private to this directory. */
#pragma once

#include "oracles/compare/symptom.h"

enum reproducer_kind { REPRODUCER_CALL, REPRODUCER_LAYOUT, REPRODUCER_COMPILATION };

typedef struct reproducer_spec {
  enum reproducer_kind kind;
  const struct test_case *test_case;
  size_t caller, callee;
  enum value_set value_set;
  enum fault fault;                            /* REPRODUCER_CALL only */
  const struct call_failure *register_failure; /* the failure if it has a `register_kind`, for shim.s */
  const struct layout_mismatch *layout;        /* REPRODUCER_LAYOUT only */
  /* If temporary copies hid a placement difference: the culprit's read but unwritten placement_span records. */
  GArray *poisoned_spans;
} reproducer_spec;

/* Fills `spec` from `evidence`. Returns false if only abifuzz can reproduce it. Clear `spec` in either case. */
bool init_reproducer_spec(struct reproducer_spec *spec, const struct evidence *evidence);

static inline void clear_reproducer_spec(struct reproducer_spec *spec) {
  g_clear_pointer(&spec->poisoned_spans, g_array_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(reproducer_spec, clear_reproducer_spec)

/* Returns a compiler party that can be both caller and callee of the control variant, or NO_PARTY. `complete` is the
 * signature of `spec->test_case`, executed with all parties. */
size_t find_control_party(const struct reproducer_spec *spec, const struct test_case *complete);
bool has_recorded_values(const struct reproducer_spec *spec);

static inline bool is_libffi_party(const struct party *party) {
  return party->library && party->library->file.is_libffi;
}

static inline bool needs_shim(const struct reproducer_spec *spec) {
  return spec->poisoned_spans->len || spec->register_failure || spec->fault == FAULT_STACK_ALIGNMENT ||
         spec->fault == FAULT_VECTOR_COUNT;
}

static inline const struct party *get_caller_or_callee(const struct reproducer_spec *spec, bool is_callee) {
  return &spec->test_case->platform->parties[is_callee ? spec->callee : spec->caller];
}

/* write_libffi_source writes a libffi party's callee.c if `is_callee`, else its caller.c. write_values_source writes
 * values.c, with each value's bytes and padding mask. write_shim writes shim.s, a trampoline that wraps the call. */
void write_libffi_source(FILE *out, const struct reproducer_spec *spec, bool is_callee);
void write_values_source(FILE *out, const struct reproducer_spec *spec);
void write_shim(FILE *out, const struct reproducer_spec *spec);
