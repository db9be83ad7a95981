#include "oracles/runner/pairings.h"

#include "oracles/runner/bytes.h"
#include "oracles/runner/memory.h"
#include "oracles/runner/output.h"
#include "oracles/runner/rules.h"
#include "oracles/runner/values.h"

struct pairing_results {
  uint32_t failed_callees[MAX_PARTIES], misaligned_callees[MAX_PARTIES]; /* party masks, indexed by caller */
  uint32_t failed_party_mask, failed_set_mask;
};

static bool has_matching_received_bits(const struct call_state *call) {
  uint64_t difference = 0;
  for (size_t i = 0; i < call->shape->size; i += 8)
    difference |= (load_word(call->sent + i) ^ load_word(call->received + i)) & load_word(call->shape->mask + i);
  return !difference;
}

static void find_mismatched_leaf(const struct call_state *call, struct call_failure *failure) {
  for (failure->value_index = 0; failure->value_index < call->shape->value_count; failure->value_index++) {
    const struct value_shape *value = &call->shape->values[failure->value_index];
    for (size_t i = value->first_leaf; i < value[1].first_leaf; i++) {
      const struct leaf *leaf = &call->shape->leaves[i];
      failure->leaf_index = (uint32_t)(i - value->first_leaf);
      failure->offset = (uint32_t)(leaf->offset - value->offset);
      failure->leaf_size = leaf->size;
      for (size_t k = 0; k < leaf->size; k++) {
        failure->expected[k] = call->sent[leaf->offset + k] & get_leaf_mask(leaf, k);
        failure->received[k] = call->received[leaf->offset + k] & get_leaf_mask(leaf, k);
      }
      if (memcmp(failure->expected, failure->received, leaf->size) != 0)
        return;
    }
  }
}

/* Runs the caller and callee in `pairing`, with `hook` as intercept_hook. sp, `at_upper_guard` and abifuzz_gap (for a
 * caller that realigns its stack) vary with `pairing->value_set`, so that no value is over-aligned by coincidence. */
static struct call_status run_intercepted_call(struct layout_group *group, const struct call_failure *pairing,
                                               vffi_fn hook) {
  bool is_last_set = pairing->value_set == VALUE_SET_COUNT - 1;
  intercepted_callee = group->endpoints[pairing->callee].callee;
  intercept_hook = hook;
  callee_entry_registers.sp = nullptr;
  group->call.at_upper_guard = pairing->value_set % 2 == 0;
  group->call.modifies_arguments = is_last_set;
  abifuzz_gap = is_last_set ? 1008 : 1024;
  set_running_parties(pairing->caller, pairing->callee);
  struct call_status status = run_caller(&group->call, &group->endpoints[pairing->caller], intercept_call,
                                         sandbox.stack_top - ((size_t)16 * pairing->value_set));
  set_running_parties(NO_PARTY, NO_PARTY);
  group->call.modifies_arguments = false;
  return status;
}

static unsigned flipped_gpr;

static void flip_gpr_low_bit(void) {
  callee_entry_registers.gprs[flipped_gpr] ^= 1;
}

static enum fault describe_unextended_value(const struct call_state *call, size_t value_index, unsigned gpr,
                                            struct call_failure *failure) {
  failure->value_index = (uint32_t)value_index;
  failure->register_kind = LOCATION_GPR;
  failure->register_number = (uint8_t)gpr;
  failure->register_bytes = 4;
  failure->extended_value = get_extended_value(&call->shape->values[value_index], call->sent);
  return FAULT_NOT_EXTENDED;
}

/* Finds a narrow integer argument that is not extended to 32 bits. A GPR may match the argument's low bits by
 * coincidence, so the call is repeated with bit 0 of that GPR flipped. */
static enum fault check_argument_extension(struct layout_group *group, struct call_failure *failure) {
  const struct call_state *call = &group->call;
  uint64_t gprs[GPR_COUNT];
  memcpy(gprs, callee_entry_registers.gprs, sizeof gprs);
  for (size_t i = 1; i < call->shape->value_count; i++) {
    const struct value_shape *value = &call->shape->values[i];
    for (uint32_t mask = find_unextended_gprs(gprs, rules.argument_gprs, value, call->sent); mask; mask &= mask - 1) {
      flipped_gpr = __builtin_ctz(mask);
      if (!run_intercepted_call(group, failure, flip_gpr_low_bit).fault && call->callee_entry_count == 1 &&
          (call->received[value->offset] ^ call->sent[value->offset]) & 1)
        return describe_unextended_value(call, i, flipped_gpr, failure);
    }
  }
  return FAULT_NONE;
}

static enum fault check_abi_rules(struct layout_group *group, struct call_failure *failure) {
  const struct call_state *call = &group->call;
  if (!check_saved_registers(failure))
    return FAULT_CALLEE_SAVED;
  if (exit_registers.x87_depth)
    return FAULT_X87_BALANCE;
  if (rules.counts_vectors && (uint8_t)callee_entry_registers.gprs[0] > ARGUMENT_VECTOR_COUNT)
    return FAULT_VECTOR_COUNT;
  enum fault fault = check_arguments_unchanged(call);
  if (fault)
    return fault;
  if (rules.extends_result && find_unextended_gprs(callee_exit_registers.gprs, 1, call->shape->values, call->sent))
    return describe_unextended_value(call, 0, 0, failure);
  return rules.extends_arguments ? check_argument_extension(group, failure) : FAULT_NONE;
}

static enum fault run_and_check_call(struct layout_group *group, struct call_failure *failure, bool *is_misaligned,
                                     uint64_t *digest) {
  const struct call_state *call = &group->call;
  struct call_status status =
      run_intercepted_call(group, failure, rules.counts_vectors ? poison_unused_vector_registers : nullptr);
  failure->signal = (uint8_t)status.signal;
  /* QEMU does not trap on a misaligned sp, and on hardware it may be the cause of a crash. */
  if ((uintptr_t)callee_entry_registers.sp % 16)
    return FAULT_STACK_ALIGNMENT;
  if (status.fault)
    return status.fault;
  if (call->callee_entry_count != 1)
    return FAULT_NOT_CALLED_ONCE;
  *is_misaligned = call->is_misaligned;
  if (failure->caller == failure->callee && group->job->needs_digests)
    *digest = hash_values(*digest, call->received, call->shape);
  if (has_matching_received_bits(call))
    return check_abi_rules(group, failure);
  find_mismatched_leaf(call, failure);
  bool passes_without_poison =
      rules.counts_vectors && !run_intercepted_call(group, failure, nullptr).fault && has_matching_received_bits(call);
  return passes_without_poison ? FAULT_VECTOR_COUNT : FAULT_WRONG_BYTES;
}

/* Two different FFI parties are never paired. vffi with a dialect is paired only with compilers of that dialect. */
static bool can_pair_endpoints(const struct endpoint *caller, const struct endpoint *callee) {
  if (!caller->caller || !callee->callee)
    return false;
  if (caller->ffi_state && callee->ffi_state)
    return caller == callee;
  const struct endpoint *ffi = caller->ffi_state ? caller : callee;
  return !ffi->ffi_state || !ffi->role.dialect || caller->role.dialect == callee->role.dialect;
}

static void report_failure(struct pairing_results *results, const struct call_failure *failure) {
  write_record(RECORD_FAILURE, failure, sizeof *failure);
  results->failed_callees[failure->caller] |= get_party_bit(failure->callee);
  results->failed_set_mask |= 1U << failure->value_set;
  results->failed_party_mask |= get_party_bit(failure->caller) | get_party_bit(failure->callee);
}

static void run_pairing(struct layout_group *group, uint8_t caller, uint8_t callee, enum value_set set,
                        struct pairing_results *results, struct call_summary *summary) {
  if (results->failed_callees[caller] & get_party_bit(callee) ||
      !can_pair_endpoints(&group->endpoints[caller], &group->endpoints[callee]))
    return;
  struct call_failure failure = {.caller = caller, .callee = callee, .value_set = set};
  bool is_misaligned = false;
  failure.fault = run_and_check_call(group, &failure, &is_misaligned, &summary->digests[caller]);
  summary->call_count++;
  summary->callee_masks[caller] |= get_party_bit(callee);
  if (failure.fault)
    report_failure(results, &failure);
  else if (is_misaligned)
    results->misaligned_callees[caller] |= get_party_bit(callee);
}

/* Reports FAULT_ARGUMENT_ALIGNMENT. A closure's handler must receive aligned pointers. An FFI `caller` must align the
 * arguments of a compiled `callee` only if they are aligned when `callee` calls itself. */
static void check_argument_alignment(const struct layout_group *group, uint8_t caller, uint8_t callee,
                                     struct pairing_results *results) {
  uint32_t callee_bit = get_party_bit(callee);
  bool is_required = group->endpoints[callee].ffi_state ||
                     (group->endpoints[caller].ffi_state && !(results->misaligned_callees[callee] & callee_bit));
  if (is_required && results->misaligned_callees[caller] & ~results->failed_callees[caller] & callee_bit)
    report_failure(results,
                   &(struct call_failure){.caller = caller, .callee = callee, .fault = FAULT_ARGUMENT_ALIGNMENT});
}

void write_value_records(struct layout_group *group, enum value_set set) {
  const struct shape *shape = group->call.shape;
  if (set != MASK_SET)
    fill_values(group->call.sent, shape, set, group->job->value_seed);
  struct value_descriptor *payload = allocate_zeroed(sizeof *payload + shape->size, 1);
  for (uint32_t i = 0; i < shape->value_count; i++) {
    const struct value_shape *value = &shape->values[i];
    *payload = (struct value_descriptor){group->party_mask, set, i, (uint32_t)value->size, (uint32_t)value->align};
    memcpy(payload + 1, (set == MASK_SET ? shape->mask : group->call.sent) + value->offset, value->size);
    write_record(RECORD_VALUE, payload, sizeof *payload + value->size);
  }
  free(payload);
}

uint32_t run_pairings(struct layout_group *group, struct call_summary *summary) {
  struct pairing_results results = {};
  size_t count = group->party_count;
  for (enum value_set set = 0; set < VALUE_SET_COUNT; set++) {
    fill_values(group->call.sent, group->call.shape, set, group->job->value_seed);
    /* Each party calls itself first, so that a fatal crash is attributed to that party alone. */
    for (size_t distance = 0; distance < count; distance++)
      for (size_t i = 0; i < count; i++)
        run_pairing(group, group->parties[i], group->parties[(i + distance) % count], set, &results, summary);
    if (set && results.failed_set_mask >> set)
      write_value_records(group, set);
  }
  for (size_t i = 0; i < count; i++)
    for (size_t k = 0; k < count; k++)
      check_argument_alignment(group, group->parties[i], group->parties[k], &results);
  return results.failed_party_mask;
}
