/* libvffi as a party: its stub is the caller, a closure is the callee, and its layout is compared like a compiler's. */
#include <float.h>

#include "oracles/runner/call.h"
#include "oracles/runner/layout.h"
#include "oracles/runner/memory.h"
#include "oracles/runner/output.h"

struct vffi_state {
  struct vffi_target target;
  const struct vffi_signature *signature;
  struct vffi_plan *plan;
  struct vffi_closure *closure;
  unsigned scalars[SCALAR_KIND_COUNT][SCALAR_PROPERTY_COUNT], *layout;
  uint8_t **samples;
  size_t word_count, sample_count;
};

/* If the layout of `type` is contested, uses the layout of the only compiler family that supports the signature. */
static struct vffi_layout compute_layout(const struct vffi_state *state, const struct vffi_type *type) {
  struct vffi_layout layout = {};
  struct vffi_target target = state->target;
  if (vffi_layout_of(type, target, &layout, nullptr))
    return layout;
  struct vffi_error error = {};
  target.dialect = VFFI_DIALECT_CLANG;
  vffi_plan_free(vffi_plan_new(state->signature, target, &error));
  target.dialect = error.status == VFFI_UNSUPPORTED ? VFFI_DIALECT_GCC : VFFI_DIALECT_CLANG;
  vffi_layout_of(type, target, &layout, nullptr);
  return layout;
}

static void add_sample(struct vffi_state *state, size_t size, size_t first_bit, size_t bit_count) {
  uint8_t *sample = allocate_zeroed(size, 1);
  for (size_t bit = first_bit; bit < get_min_size(first_bit + bit_count, 8 * size); bit++)
    sample[bit / 8] |= (uint8_t)(1 << (bit % 8));
  APPEND(state->samples, state->sample_count, sample);
}

static void build_layout_tables(const struct type_table *table, struct vffi_state *state) {
  for (enum vffi_kind kind = VFFI_BOOL; kind < VFFI_ENUM; kind++) {
    struct vffi_layout layout = compute_layout(state, vffi_scalar(kind));
    state->scalars[kind][SCALAR_SIZE] = (unsigned)layout.size;
    state->scalars[kind][SCALAR_ALIGN] = (unsigned)layout.align;
  }
  unsigned *long_double = state->scalars[VFFI_LONG_DOUBLE];
  long_double[SCALAR_DIGITS] = long_double[SCALAR_SIZE] == sizeof(double) ? DBL_MANT_DIG : LDBL_MANT_DIG;
  size_t long_double_bytes = long_double[SCALAR_DIGITS] == X87_DIGITS ? X87_BYTES : long_double[SCALAR_SIZE];
  for (size_t i = 0; i < table->count; i++) {
    const struct vffi_type *type = table->types[i];
    struct vffi_layout layout = compute_layout(state, type);
    APPEND(state->layout, state->word_count, (unsigned)layout.size);
    APPEND(state->layout, state->word_count, (unsigned)layout.align);
    if (has_lane_sample(type))
      add_sample(state, layout.size, 8 * layout.lane_stride, 8 * long_double_bytes);
    for (size_t k = 0; layout.offsets && k < count_direct_members(type); k++) {
      const struct vffi_member *member = &type->members[k];
      if (!member->is_bit_field)
        APPEND(state->layout, state->word_count, layout.offsets[k]);
      else if (!member->is_padding)
        add_sample(state, layout.size, ((size_t)8 * layout.offsets[k]) + layout.first_bits[k], member->bit_width);
    }
  }
}

static enum skip_reason prepare_endpoint(const struct test_signature *test, struct endpoint *endpoint,
                                         struct vffi_error *error) {
  struct vffi_target target = test->target;
  target.dialect = endpoint->role.dialect;
  struct vffi_plan *plan = vffi_plan_new(test->signature, target, error);
  if (!plan && error->status == VFFI_UNRELIABLE)
    return SKIP_UNRELIABLE;
  if (!plan && error->status == VFFI_CONTESTED)
    return SKIP_CONTESTED;
  if (!plan && error->status == VFFI_UNSUPPORTED)
    return SKIP_UNSUPPORTED_TYPE;
  if (endpoint->role.is_interpreted)
    vffi_plan_use_interpreter(plan);
  vffi_stub stub = plan ? vffi_plan_stub(plan, error) : nullptr;
  struct vffi_closure *closure = stub ? vffi_closure_new(plan, handle_closure_call, nullptr, error) : nullptr;
  if (!closure)
    exit_with_error("cannot create the vffi %s: %s", stub ? "closure" : plan ? "stub" : "plan", error->message);
  struct vffi_state *state = allocate_zeroed(1, sizeof *state);
  *state = (struct vffi_state){.target = target, .signature = test->signature, .plan = plan, .closure = closure};
  build_layout_tables(&test->table, state);
  *endpoint = (struct endpoint){.scalars = state->scalars,
                                .layout = state->layout,
                                .samples = (const uint8_t *const *)state->samples,
                                .caller = stub,
                                .callee = vffi_closure_fn(closure),
                                .role = endpoint->role,
                                .ffi_state = state};
  return SKIP_NONE;
}

static void release_party_state(void *ffi_state) {
  struct vffi_state *state = ffi_state;
  vffi_closure_free(state->closure);
  vffi_plan_free(state->plan);
  free(state->layout);
  for (size_t i = 0; i < state->sample_count; i++)
    free(state->samples[i]);
  free((void *)state->samples);
  free(state);
}

const struct ffi_party vffi_party = {prepare_endpoint, release_party_state};
