#include "oracles/runner/signature.h"

#include "oracles/runner/layout.h"
#include "oracles/runner/memory.h"
#include "oracles/runner/output.h"
#include "oracles/runner/pairings.h"
#include "oracles/runner/probe.h"
#include "oracles/runner/rules.h"

static const struct ffi_party *const ffi_parties[] = {[PARTY_VFFI] = &vffi_party, [PARTY_FOREIGN] = &foreign_party};

static void report_skip(size_t party, enum skip_reason reason, const char *message) {
  struct skip_record record = {.party = (uint8_t)party, .skip_reason = reason};
  snprintf(record.message, sizeof record.message, "%s", message);
  write_record(RECORD_SKIP, &record, offsetof(struct skip_record, message) + strlen(record.message) + 1);
}

static void probe_layout_group(struct layout_group *group, uint32_t failed_mask) {
  write_value_records(group, VALUES_POSITION);
  write_value_records(group, MASK_SET);
  const struct endpoint *first = &group->endpoints[group->parties[0]];
  for (size_t i = 0; i < group->party_count; i++) {
    const struct endpoint *endpoint = &group->endpoints[group->parties[i]];
    bool can_probe = (endpoint->caller && endpoint->callee) || !first->ffi_state;
    bool has_failed = failed_mask & get_party_bit(group->parties[i]);
    if (can_probe && (!endpoint->ffi_state || has_failed || group->job->needs_placements))
      probe_party(&group->call, endpoint, first, group->parties[i]);
  }
}

static void run_layout_group(const struct test_signature *test, struct layout_group *group, bool should_probe,
                             struct call_summary *summary) {
  static uint8_t sent[MAX_CALL_BYTES];
  static uint8_t received[MAX_CALL_BYTES];
  struct shape shape;
  if (init_shape(&shape, test, &group->endpoints[group->parties[0]])) {
    allocate_call_objects(&shape);
    group->call = (struct call_state){.shape = &shape, .sent = sent, .received = received};
    uint32_t failed_mask = run_pairings(group, summary);
    if (failed_mask || should_probe)
      probe_layout_group(group, failed_mask);
    group->call.shape = nullptr;
  } else {
    for (size_t i = 0; i < group->party_count; i++)
      report_skip(group->parties[i], SKIP_TOO_LARGE,
                  shape.size > MAX_CALL_BYTES ? "the result and arguments exceed the limit of 1 MiB"
                                              : "the result and arguments exceed the limit of 1048576 leaves");
  }
  free_shape(&shape);
}

/* Moves the lowest party in `*remaining_mask`, and every party with the same layout, into `group`. Writes a
 * RECORD_LAYOUT for each pair of a party in `group` and a party that remains in the mask. */
static void extract_layout_group(const struct test_signature *test, uint32_t *remaining_mask,
                                 struct layout_group *group) {
  const struct endpoint *first = &group->endpoints[__builtin_ctz(*remaining_mask)];
  struct layout_mismatch mismatches[MAX_PARTIES] = {};
  for (uint32_t mask = *remaining_mask; mask; mask &= mask - 1) {
    uint8_t party = (uint8_t)__builtin_ctz(mask);
    const struct endpoint *endpoint = &group->endpoints[party];
    if (endpoint == first || !find_layout_mismatch(test, first, endpoint, &mismatches[party])) {
      group->parties[group->party_count++] = party;
      group->party_mask |= get_party_bit(party);
    }
  }
  *remaining_mask &= ~group->party_mask;
  for (size_t i = 0; i < group->party_count; i++) {
    for (uint32_t mask = *remaining_mask; mask; mask &= mask - 1) {
      struct layout_mismatch *mismatch = &mismatches[__builtin_ctz(mask)];
      mismatch->parties[0] = group->parties[i];
      mismatch->parties[1] = (uint8_t)__builtin_ctz(mask);
      write_record(RECORD_LAYOUT, mismatch, sizeof *mismatch);
    }
  }
}

/* Prepares `endpoint`, or writes a RECORD_SKIP for `party`. `was_refused`: an earlier vffi party refused `test`. */
static enum skip_reason prepare_party(struct test_signature *test, size_t party, struct endpoint *endpoint,
                                      bool was_refused) {
  const struct ffi_party *ffi = ffi_parties[endpoint->role.kind];
  enum skip_reason reason = SKIP_NONE;
  struct vffi_error error = {};
  if (ffi) {
    set_running_parties(party, party);
    reason = endpoint->role.dialect && !was_refused ? SKIP_NOT_REQUESTED : ffi->prepare(test, endpoint, &error);
    set_running_parties(NO_PARTY, NO_PARTY);
  } else if (has_miscompiled_sample(test, endpoint)) {
    reason = SKIP_COMPILE_ERROR;
    strcpy(error.message, "the static initializer for a bit-field's mask is miscompiled");
  } else if (!test->compiled) {
    test->compiled = endpoint;
  }
  if (reason != SKIP_NONE)
    report_skip(party, reason, error.message);
  return reason;
}

static void run_signature_parties(const struct job_header *header, const struct job_signature *job,
                                  struct test_signature *test, struct endpoint *endpoints) {
  uint32_t party_mask = 0;
  bool was_refused = false; /* a vffi refusal forces a placement probe, since calls may pass by coincidence */
  for (size_t party = 0; party < header->party_count; party++) {
    if (!(job->party_mask & get_party_bit(party)))
      continue;
    endpoints[party].role = header->roles[party];
    enum skip_reason reason = prepare_party(test, party, &endpoints[party], was_refused);
    party_mask |= reason == SKIP_NONE ? get_party_bit(party) : 0;
    was_refused |= reason == SKIP_CONTESTED || reason == SKIP_UNRELIABLE;
  }
  struct call_summary summary = {};
  while (party_mask) {
    struct layout_group group = {.job = job, .endpoints = endpoints};
    extract_layout_group(test, &party_mask, &group);
    run_layout_group(test, &group, was_refused || job->needs_placements, &summary);
  }
  for (size_t party = 0; party < header->party_count; party++)
    if (endpoints[party].ffi_state)
      ffi_parties[header->roles[party].kind]->release(endpoints[party].ffi_state);
  write_record(RECORD_SUMMARY, &summary, sizeof summary);
}

void run_signature(const struct job_header *header, const struct job_signature *job, const char *text,
                   struct endpoint *endpoints) {
  struct vffi_types *types = vffi_types_new();
  const struct vffi_declaration *declaration = vffi_parse_for(types, header->target.abi, text, job->text_size);
  if (!declaration)
    exit_with_error("cannot parse signature '%.*s': %s", (int)job->text_size, text, vffi_types_error(types)->message);
  for (size_t party = 0; party < header->party_count; party++)
    if (job->party_mask & get_party_bit(party) && !ffi_parties[header->roles[party].kind] && !endpoints[party].caller)
      exit_with_error("the units of party %zu define no caller for '%.*s'", party, (int)job->text_size, text);
  struct test_signature test = {.signature = declaration->signature, .target = header->target};
  if (!vf_init_type_table(&test.table, test.signature, ""))
    exit_with_error("cannot create the type table: out of memory");
  test.cursors = create_layout_cursors(&test.table);
  select_convention_rules(&test);
  run_signature_parties(header, job, &test, endpoints);
  free(test.cursors);
  vf_free_type_table(&test.table);
  vffi_types_free(types);
}
