#include "oracles/compare/explanation.h"

#include "oracles/model/leaves.h"
#include "oracles/model/type_table.h"
#include "oracles/support/text.h"

constexpr size_t MAX_VIEW_SPANS = 64;

static char *format_hex_bytes(const uint8_t *bytes, size_t size) {
  GString *text = g_string_new("");
  for (size_t i = 0; i < size; i++)
    g_string_append_printf(text, "%s%02x", i ? " " : "", bytes[i]);
  return g_string_free(text, false);
}

static struct mismatch describe_mismatch(const struct call_failure *failure, const struct vffi_signature *signature) {
  struct text_stream field;
  print_leaf_path(open_text_stream(&field), get_value_type(signature, failure->value_index), failure->leaf_index);
  return (struct mismatch){.value_index = failure->value_index,
                           .field = close_text_stream(&field),
                           .expected = format_hex_bytes(failure->expected, failure->leaf_size),
                           .received = format_hex_bytes(failure->received, failure->leaf_size)};
}

static void print_call_failure(FILE *out, const struct finding *finding, const struct call_failure *failure,
                               const struct vffi_signature *signature) {
  const struct mismatch *mismatch = &finding->mismatch;
  if (mismatch->field) {
    g_autofree char *label = format_value_label(signature, mismatch->value_index);
    fprintf(out, "%s%s%s: expected %s, received %s", label, *mismatch->field ? ", field " : "", mismatch->field,
            mismatch->expected, mismatch->received);
  } else {
    fputs(fault_texts[failure->fault].description, out);
  }
  if (failure->fault == FAULT_CRASH)
    fprintf(out, " (%s)", strsignal(failure->signal));
  if (failure->register_kind) {
    struct location location = {.kind = failure->register_kind, .register_number = failure->register_number};
    fputs(": ", out);
    finding->platform->target->print_register(out, location, failure->register_bytes - 1U);
  }
}

static void print_layout_mismatch(FILE *out, const struct party *parties, const struct layout_mismatch *layout,
                                  const struct vffi_signature *signature) {
  static const char *const aspects[] = {[ASPECT_SIZE] = "size",        [ASPECT_ALIGN] = "alignment",
                                        [ASPECT_FORMAT] = "precision", [ASPECT_STRIDE] = "lane stride",
                                        [ASPECT_OFFSET] = "offset",    [ASPECT_BITS] = "first bit"};
  g_auto(type_table) table = create_type_table(signature, "");
  // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): a non-scalar mismatch implies a non-empty table
  const struct vffi_type *type = layout->is_scalar ? vffi_scalar(layout->type_index) : table.types[layout->type_index];
  fprintf(out, "the %s of %s", aspects[layout->aspect], vf_get_type_label(type));
  if (layout->aspect >= ASPECT_OFFSET) {
    fputs(", field ", out);
    print_member_name(out, type, layout->member_index);
  }
  fprintf(out, ": %u for %s, %u for %s", layout->values[0], parties[layout->parties[0]].name, layout->values[1],
          parties[layout->parties[1]].name);
}

static void print_verdict_summary(FILE *out, const struct finding *finding, const struct evidence *evidence,
                                  const struct vffi_signature *signature) {
  const struct verdict *verdict = &evidence->verdict;
  const struct party *parties = finding->platform->parties;
  const char *first = parties[verdict->parties[0]].name;
  const char *second = parties[verdict->parties[1]].name;
  if (verdict->kind == KIND_COMPILER_CRASH) {
    fprintf(out, "%s cannot compile the signature: %s", first,
            evidence->test_case->result.skip_messages[verdict->parties[0]]);
  } else if (verdict->layout) {
    print_layout_mismatch(out, parties, verdict->layout, signature);
  } else if (verdict->failure) {
    fprintf(out, "%s calls %s: ", first, second);
    print_call_failure(out, finding, verdict->failure, signature);
  } else if (verdict->parties[0] == verdict->parties[1]) {
    fprintf(out, "%s calls its own code correctly", first);
  } else if (verdict->ffi_party != NO_PARTY && !was_party_executed(evidence->test_case, verdict->ffi_party)) {
    fprintf(out, "%s and %s use the same placement", first, second);
  } else {
    fprintf(out, "%s and %s use different placements; the calls passed only because of scratch copies", first, second);
  }
}

static void add_explanation(struct finding *finding, const struct evidence *evidence,
                            const struct vffi_signature *signature) {
  const struct test_case *test_case = evidence->test_case;
  const struct symptom *symptom = &evidence->symptom;
  const struct party *parties = test_case->platform->parties;
  struct text_stream stream;
  FILE *out = open_text_stream(&stream);
  print_verdict_summary(out, finding, evidence, signature);
  for (size_t i = 0; symptom->has_placement_mismatch && i < 2; i++) {
    struct party_access access = symptom->accesses[i];
    g_autofree char *label = format_value_label(signature, symptom->culprit);
    fprintf(out, "\n%s %s %s: ", parties[access.party].name, access.access == ACCESS_READ ? "reads" : "writes", label);
    print_placement(out, test_case, access, symptom->culprit);
  }
  size_t subject = evidence->verdict.kind == KIND_WRONG_REFUSAL ? evidence->verdict.ffi_party : NO_PARTY;
  if (subject < MAX_PARTIES && was_party_executed(test_case, subject))
    fprintf(out, "\nbut %s accepts the signature", parties[subject].name);
  else if (subject < MAX_PARTIES)
    fprintf(out, "\nbut %s refuses the signature: %s", parties[subject].name, test_case->result.skip_messages[subject]);
  g_autofree char *text = close_text_stream(&stream);
  append_tokens(finding->explanation, text, "\n");
}

static void fill_placement_view(struct placement_view *view, const struct test_case *test_case,
                                struct party_access access, bool is_result) {
  view->party = test_case->platform->parties[access.party].name;
  view->is_write = access.access == ACCESS_WRITE;
  FOR_EACH (const struct placement_span, span, test_case->result.spans) {
    if (span->party != access.party || span->access != access.access || (span->value_index == 0) != is_result ||
        view->spans->len == MAX_VIEW_SPANS)
      continue;
    struct byte_span entry = {*span,
                              .location_kind = get_location_name((struct location){.kind = span->location.kind})};
    FILE *out = require_allocation(fmemopen(entry.location_name, sizeof entry.location_name, "w"));
    if (span->location.kind == LOCATION_STACK)
      fprintf(out, "sp+%d", get_span_stack_offset(span) & ~7);
    else if (span->location.kind <= LOCATION_LOST)
      fputs(entry.location_kind, out);
    else
      test_case->platform->target->print_register(out, span->location, 0);
    fclose(out);
    g_array_append_val(view->spans, entry);
  }
}

/* Adds the parties of `verdict` to `finding`. If `ffi_party` is set, `versions` and `roles` receive only that party. */
static void add_finding_parties(struct finding *finding, const struct verdict *verdict) {
  const struct party *parties = finding->platform->parties;
  const size_t indices[] = {verdict->parties[0], verdict->parties[1], verdict->ffi_party};
  for (size_t i = 0; i < G_N_ELEMENTS(indices) && indices[i] < MAX_PARTIES; i++) {
    append_unique_string(finding->parties, parties[indices[i]].name);
    if (verdict->ffi_party == NO_PARTY || verdict->ffi_party == indices[i]) {
      add_party_version_range(finding->versions, &parties[indices[i]]);
      add_party_role(finding->roles, &parties[indices[i]]);
    }
  }
  for (uint32_t mask = verdict->witness_mask; mask; mask &= mask - 1)
    append_string(finding->witnesses, parties[__builtin_ctz(mask)].name);
}

struct finding *explain_verdict(const struct evidence *evidence, const struct vffi_signature *named_signature) {
  const struct test_case *test_case = evidence->test_case;
  const struct verdict *verdict = &evidence->verdict;
  const struct symptom *symptom = &evidence->symptom;
  const struct vffi_signature *signature = named_signature ? named_signature : test_case->signature;
  struct finding *finding = create_finding(test_case->platform, test_case->text);
  finding->sign = g_strdup(get_first_sign(evidence));
  finding->culprit = symptom->culprit;
  if (verdict->failure && verdict->failure->fault == FAULT_WRONG_BYTES)
    finding->mismatch = describe_mismatch(verdict->failure, signature);
  add_explanation(finding, evidence, signature);
  add_finding_parties(finding, verdict);
  bool is_result = symptom->culprit == 0;
  for (size_t i = 0; i < 2 && test_case->result.spans->len; i++) {
    struct party_access call_access = {verdict->parties[i], (i == 1) == is_result ? ACCESS_WRITE : ACCESS_READ};
    fill_placement_view(&finding->views[i], test_case,
                        symptom->has_placement_mismatch ? symptom->accesses[i] : call_access, is_result);
  }
  return finding;
}
