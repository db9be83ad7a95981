#include "oracles/model/test_case.h"

#include "oracles/support/text.h"

static void clear_recorded_value(void *value) {
  g_free(((struct recorded_value *)value)->bytes);
}

struct test_case *create_test_case_from_text(const struct platform *platform, const char *text) {
  struct vffi_types *types = require_allocation(vffi_types_new());
  const struct vffi_declaration *function = vffi_parse_for(types, platform->target->abi, text, strlen(text));
  if (!function)
    exit_with_internal_error("cannot parse a printed signature: %s\n%s", vffi_types_error(types)->message, text);
  struct test_case *test_case = g_new(struct test_case, 1);
  *test_case = (struct test_case){.platform = platform,
                                  .text = g_strdup(text),
                                  .hash = hash_text(text),
                                  .types = types,
                                  .signature = function->signature,
                                  .party_mask = get_all_parties_mask(platform),
                                  .result = {.layout_mismatches = CREATE_ARRAY(struct layout_mismatch),
                                             .failures = CREATE_ARRAY(struct call_failure),
                                             .spans = CREATE_ARRAY(struct placement_span),
                                             .values = CREATE_ARRAY(struct recorded_value)}};
  g_array_set_clear_func(test_case->result.values, clear_recorded_value);
  return test_case;
}

struct test_case *create_test_case(const struct platform *platform, const struct vffi_signature *signature) {
  g_autofree char *text = require_allocation(vffi_print(signature));
  return create_test_case_from_text(platform, text);
}

void free_test_case(struct test_case *test_case) {
  if (!test_case)
    return;
  for (size_t i = 0; i < MAX_PARTIES; i++)
    g_free(test_case->result.skip_messages[i]);
  g_array_unref(test_case->result.layout_mismatches);
  g_array_unref(test_case->result.failures);
  g_array_unref(test_case->result.spans);
  g_array_unref(test_case->result.values);
  vffi_types_free(test_case->types);
  g_free(test_case->text);
  g_free(test_case);
}

void set_skip_reason(struct test_case *test_case, size_t party_index, enum skip_reason reason, const char *message) {
  test_case->result.skip_reasons[party_index] = reason;
  g_free(test_case->result.skip_messages[party_index]);
  test_case->result.skip_messages[party_index] = g_strdup(message);
}

const struct recorded_value *find_recorded_value(const struct test_case *test_case, size_t party_index,
                                                 size_t value_set, size_t value_index) {
  FOR_EACH (const struct recorded_value, value, test_case->result.values)
    if (value->record.party_mask & get_party_bit(party_index) && value->record.value_set == value_set &&
        value->record.value_index == value_index)
      return value;
  return nullptr;
}
