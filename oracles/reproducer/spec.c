#include "oracles/reproducer/spec.h"

bool has_recorded_values(const struct reproducer_spec *spec) {
  return find_recorded_value(spec->test_case, spec->caller, spec->value_set, 0) &&
         find_recorded_value(spec->test_case, spec->caller, MASK_SET, 0);
}

static bool has_location_overlap(const struct placement_span *a, const struct placement_span *b) {
  if (a->location.kind != b->location.kind || a->location.kind != LOCATION_STACK)
    return a->location.kind == b->location.kind && a->location.register_number == b->location.register_number;
  return get_span_stack_offset(a) < get_span_stack_offset(b) + get_span_stack_size(b) &&
         get_span_stack_offset(b) < get_span_stack_offset(a) + get_span_stack_size(a);
}

static bool is_location_written(const struct test_case *test_case, size_t writer, const struct placement_span *read) {
  FOR_EACH (const struct placement_span, span, test_case->result.spans)
    if (span->party == writer && span->access == ACCESS_WRITE && !span->value_index == !read->value_index &&
        has_location_overlap(span, read))
      return true;
  return false;
}

static void add_poisoned_spans(struct reproducer_spec *spec, size_t writer, size_t reader, int culprit) {
  spec->caller = culprit ? writer : reader;
  spec->callee = culprit ? reader : writer;
  FOR_EACH (const struct placement_span, span, spec->test_case->result.spans) {
    enum location_kind kind = span->location.kind;
    if (span->party == reader && span->access == ACCESS_READ && (int)span->value_index == culprit &&
        (kind == LOCATION_GPR || kind == LOCATION_VECTOR || kind == LOCATION_STACK) &&
        !is_location_written(spec->test_case, writer, span))
      g_array_append_vals(spec->poisoned_spans, span, 1);
  }
}

static bool can_report_layout(const struct party *party) {
  return party->compiler || is_libffi_party(party);
}

bool init_reproducer_spec(struct reproducer_spec *spec, const struct evidence *evidence) {
  const struct verdict *verdict = &evidence->verdict;
  *spec = (struct reproducer_spec){.test_case = evidence->test_case,
                                   .caller = verdict->parties[0],
                                   .callee = verdict->parties[1],
                                   .layout = verdict->layout,
                                   .poisoned_spans = CREATE_ARRAY(struct placement_span)};
  const struct party *caller = get_caller_or_callee(spec, false);
  const struct party *callee = get_caller_or_callee(spec, true);
  if (verdict->kind == KIND_WRONG_REFUSAL)
    return false;
  if (verdict->kind == KIND_COMPILER_CRASH || verdict->layout) {
    spec->kind = verdict->layout ? REPRODUCER_LAYOUT : REPRODUCER_COMPILATION;
    return can_report_layout(caller) && can_report_layout(callee);
  }
  if ((!caller->compiler && !callee->compiler) || !has_recorded_values(spec))
    return false;
  if (verdict->failure) {
    spec->fault = verdict->failure->fault;
    spec->value_set = verdict->failure->value_set;
    spec->register_failure = verdict->failure->register_kind ? verdict->failure : nullptr;
    return true;
  }
  const struct symptom *symptom = &evidence->symptom;
  for (size_t i = 0; symptom->has_placement_mismatch && i < 2 && !spec->poisoned_spans->len; i++)
    add_poisoned_spans(spec, symptom->accesses[i].party, symptom->accesses[!i].party, symptom->culprit);
  return spec->poisoned_spans->len;
}

static bool has_passed_self_call(const struct test_case *test_case, size_t party) {
  FOR_EACH (const struct call_failure, failure, test_case->result.failures)
    if (failure->caller == party && failure->callee == party)
      return false;
  return test_case->result.is_complete && test_case->platform->parties[party].compiler &&
         was_party_executed(test_case, party);
}

size_t find_control_party(const struct reproducer_spec *spec, const struct test_case *complete) {
  /* With `poisoned_spans`, the control must be the writing party, which does not read the poisoned locations. */
  bool is_poisoned = spec->poisoned_spans->len;
  bool is_result_poisoned = is_poisoned && !g_array_index(spec->poisoned_spans, struct placement_span, 0).value_index;
  size_t first = is_result_poisoned ? spec->callee : spec->caller;
  const struct party *parties = complete->platform->parties;
  size_t count = complete->platform->party_count;
  /* The `failing` compiler may pass at another optimization level by coincidence, so its parties are accepted only
   * after all others were tried (i >= count). */
  const struct compiler *failing = has_passed_self_call(complete, first) ? nullptr : parties[first].compiler;
  for (size_t i = 0; i < (is_poisoned ? 1 : 2 * count); i++) {
    size_t party = (first + i) % count;
    if (has_passed_self_call(complete, party) && (i >= count || parties[party].compiler != failing) &&
        (spec->kind != REPRODUCER_CALL || find_recorded_value(complete, party, spec->value_set, 0)))
      return party;
  }
  return NO_PARTY;
}

static void write_hex_table(FILE *out, const struct reproducer_spec *spec, const char *name, size_t value_set) {
  fprintf(out, "const char *const %s[] = {\n", name);
  for (size_t value_index = 0; value_index <= spec->test_case->signature->count; value_index++) {
    const struct recorded_value *value = find_recorded_value(spec->test_case, spec->caller, value_set, value_index);
    fputs("  \"", out);
    for (size_t i = 0; i < value->record.size; i++)
      fprintf(out, "%s%02x", i && i % 48 == 0 ? "\"\n  \"" : "", value->bytes[i]);
    fputs("\",\n", out);
  }
  fputs("};\n", out);
}

void write_values_source(FILE *out, const struct reproducer_spec *spec) {
  size_t count = spec->test_case->signature->count + 1;
  fprintf(out, "const char fault_name[] = \"%s\";\nconst unsigned value_count = %zu, alignments[] = {",
          spec->fault ? fault_texts[spec->fault].name : "", count);
  for (size_t i = 0; i < count; i++)
    fprintf(out, "%s%u", i ? ", " : "", find_recorded_value(spec->test_case, spec->caller, MASK_SET, i)->record.align);
  const struct call_failure *failure = spec->register_failure ? spec->register_failure : &(struct call_failure){};
  fprintf(
      out,
      "};\nconst unsigned register_size = %u, faulty_value_index = %u, extended_value = %#x, shim_wraps_caller = %d;\n",
      failure->register_bytes, failure->value_index, failure->extended_value, failure->is_caller_fault);
  write_hex_table(out, spec, "values", spec->value_set);
  write_hex_table(out, spec, "masks", MASK_SET);
}
