#include "fuzz/campaign/feature_support_stats.h"

/* A trait counts as unsupported once all subjects have skipped this many test cases with it, and have run none. */
constexpr size_t MIN_SAMPLE_COUNT = 24;

void record_feature_support(struct feature_support_stats *stats, const struct test_case *test_case) {
  const struct platform *platform = test_case->platform;
  bool has_subject = false;
  bool is_supported = false;
  for (size_t i = 0; i < platform->party_count; i++) {
    const struct party *party = &platform->parties[i];
    bool is_subject = party->library || (party->compiler && !party->compiler->dialect);
    has_subject |= is_subject;
    is_supported |= is_subject && test_case->result.skip_reasons[i] != SKIP_UNSUPPORTED_TYPE;
  }
  trait_set traits = has_subject ? get_signature_traits(test_case->signature, platform->level) : 0;
  stats->supported_traits |= is_supported ? traits : 0;
  for (; traits; traits &= traits - 1)
    if (++stats->tested_counts[__builtin_ctzl(traits)] == MIN_SAMPLE_COUNT)
      stats->sampled_traits |= traits & -traits;
}

bool has_supported_traits(const struct feature_support_stats *stats, const struct vffi_signature *signature,
                          const struct isa_level *level) {
  return !(get_signature_traits(signature, level) & stats->sampled_traits & ~stats->supported_traits);
}
