#include "oracles/compare/cross_target.h"

#include "oracles/compare/evaluation.h"

bool is_portable_signature(const struct vffi_signature *signature) {
  return !(get_signature_traits(signature, targets[0].levels) &
           (TRAIT_LONG_DOUBLE | TRAIT_UNION | TRAIT_BIT_FIELD | TRAIT_SCALABLE));
}

bool can_compare_digests(const struct test_case *a, const struct test_case *b) {
  return a->needs_digests && b->needs_digests && a->hash == b->hash &&
         is_host_target(a->platform->target) != is_host_target(b->platform->target) && a->platform->target->is_lp64 &&
         b->platform->target->is_lp64 && was_signature_called(a) && was_signature_called(b);
}

static struct finding *create_cross_target_finding(const struct test_case *a, const struct test_case *b,
                                                   const char *party) {
  struct finding *finding = create_finding(a->platform, a->text);
  finding->is_cross_target = true;
  append_formatted_string(finding->explanation, "%s received different values on %s and %s", party,
                          a->platform->target->name, b->platform->target->name);
  append_string(finding->parties, party);
  for (size_t i = 0; i < a->platform->party_count; i++)
    append_string(finding->witnesses, a->platform->parties[i].name);
  return finding;
}

struct finding *compare_digests_across_targets(const struct test_case *a, const struct test_case *b) {
  for (size_t i = 0; i < a->platform->party_count; i++) {
    const char *party = a->platform->parties[i].name;
    for (size_t k = 0; was_party_executed(a, i) && k < b->platform->party_count; k++)
      if (was_party_executed(b, k) && g_str_equal(party, b->platform->parties[k].name) &&
          a->result.summary.digests[i] != b->result.summary.digests[k])
        return create_cross_target_finding(a, b, party);
  }
  return nullptr;
}
