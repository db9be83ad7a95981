#include "oracles/runner/call.h"

#include "oracles/runner/bytes.h"

unsigned abifuzz_gap = 1024;
const struct endpoint *calling_endpoint;
static struct call_state *current_call;
static uint8_t *callee_result;                    /* a sandbox buffer whose address the calling party never receives */
static uint8_t *objects[2][SANDBOX_OBJECT_COUNT]; /* indexed by at_upper_guard */

static bool is_aligned(const void *address, size_t align) {
  return !((uintptr_t)address & (align - 1));
}

/* Inverts the bits of `value` that are set in `mask`. Padding is skipped, since an empty struct may have no storage. */
static void invert_non_padding_bits(uint8_t *value, const uint8_t *mask, size_t size) {
  for (size_t i = 0; i < size; i += 8) {
    if (i + 8 <= size && load_word(mask + i) == UINT64_MAX) {
      store_word(value + i, ~load_word(value + i));
      continue;
    }
    for (size_t k = i; k < get_min_size(i + 8, size); k++)
      if (mask[k])
        value[k] ^= mask[k];
  }
}

void *abifuzz_arrive(void *const *arguments) {
  const struct shape *shape = current_call->shape;
  for (size_t i = 1; i < shape->value_count; i++) {
    const struct value_shape *value = &shape->values[i];
    copy_bytes(current_call->received + value->offset, arguments[i - 1], value->size);
    /* A caller need not apply a typedef's alignment. Cap `align` at 64, the range over which the runner varies sp. */
    size_t align = get_min_size(get_min_size(value->align, value->underlying_align), 64);
    current_call->is_misaligned |= !is_aligned(arguments[i - 1], align);
  }
  for (size_t i = 1; current_call->modifies_arguments && i < shape->value_count; i++)
    invert_non_padding_bits(arguments[i - 1], shape->mask + shape->values[i].offset, shape->values[i].size);
  current_call->callee_entry_count++;
  clobber_registers();
  return callee_result;
}

void handle_closure_call(void *result, void *const *arguments, void *) {
  const struct shape *shape = current_call->shape;
  const void *source = abifuzz_arrive(arguments);
  for (size_t i = 0; i < shape->value_count; i++)
    current_call->is_misaligned |= !is_aligned(i ? arguments[i - 1] : result, shape->values[i].align);
  copy_bytes(result, source, shape->values[0].size);
  clobber_registers();
}

static void init_call_state(struct call_state *call) {
  const uint8_t *sent = call->sent;
  uint8_t *received = call->received;
  current_call = call;
  call->callee_entry_count = 0;
  call->is_misaligned = false;
  /* Fill `received` with the complement of `sent`, so that a bit that the call never writes is a mismatch. */
  for (size_t i = 0, size = call->shape->size; i < size; i += 8)
    store_word(received + i, ~load_word(sent + i));
  callee_result = sandbox.pointees + SANDBOX_PROBE_BYTES - MAX_CALL_BYTES;
  copy_bytes(callee_result, sent, call->shape->values[0].size);
}

/* Returns the stack bytes that a call may use. At -O0, caller and callee each keep up to two copies of each value. */
static size_t estimate_stack_depth(const struct shape *shape) {
  return 2048 + (4 * shape->size) + (32 * shape->value_count);
}

struct call_status run_callee(struct call_state *call, vffi_fn callee) {
  init_call_state(call);
  return call_in_sandbox(callee, estimate_stack_depth(call->shape));
}

void allocate_call_objects(const struct shape *shape) {
  for (size_t side = 0; side < 2; side++) {
    for (size_t i = 0; i < shape->value_count; i++)
      objects[side][i] = get_sandbox_object(i, shape->values[i].size, shape->values[i].align, side);
    objects[side][ARGUMENT_ARRAY] = get_sandbox_object(ARGUMENT_ARRAY, 8 * (shape->value_count - 1), 8, side);
  }
}

struct call_status run_caller(struct call_state *call, const struct endpoint *endpoint, vffi_fn callee, uint8_t *sp) {
  static const uint8_t argument_gprs[] = {HOST_ARGUMENT_GPRS};
  const struct shape *shape = call->shape;
  init_call_state(call);
  uint8_t *const *values = objects[call->at_upper_guard];
  void **arguments = (void **)values[ARGUMENT_ARRAY];
  copy_bytes(values[0], call->received, shape->values[0].size);
  for (size_t i = 1; i < shape->value_count; i++) {
    arguments[i - 1] = values[i];
    copy_bytes(values[i], call->sent + shape->values[i].offset, shape->values[i].size);
  }
  copy_registers(&entry_registers, &poison_registers);
  entry_registers.sp = sp;
  entry_registers.gprs[argument_gprs[0]] = (uintptr_t)callee;
  entry_registers.gprs[argument_gprs[1]] = (uintptr_t)values[0];
  entry_registers.gprs[argument_gprs[2]] = (uintptr_t)arguments;
  calling_endpoint = endpoint;
  struct call_status status = call_in_sandbox((vffi_fn)endpoint->caller, estimate_stack_depth(shape));
  copy_bytes(call->received, values[0], shape->values[0].size);
  return status;
}

enum fault check_arguments_unchanged(const struct call_state *call) {
  uint8_t *const *values = objects[call->at_upper_guard];
  void **arguments = (void **)values[ARGUMENT_ARRAY];
  for (size_t i = 1; i < call->shape->value_count; i++) {
    if (arguments[i - 1] != values[i])
      return FAULT_ARRAY_CHANGED;
    if (!has_same_bytes(values[i], call->sent + call->shape->values[i].offset, call->shape->values[i].size))
      return FAULT_ARGUMENT_CHANGED;
  }
  return FAULT_NONE;
}
