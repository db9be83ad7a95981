#include "engine/introspection.h"
#include "fuzz/generator/enumeration.h"
#include "fuzz/generator/mutator.h"
#include "oracles/compare/cross_target.h"
#include "oracles/support/collections.h"
#include "oracles/support/text.h"
#include "testing/test.h"

constexpr size_t SAMPLE_COUNT = 20'000;

TEST(printing_then_parsing_gives_the_same_signature) {
  for (uint64_t seed = 0; seed < SAMPLE_COUNT; seed++) {
    struct vffi_types *types = vffi_types_new();
    const struct vffi_signature *signature = generate_signature(types, seed, (struct grammar){});
    require(signature, "cannot generate a signature from seed %ju: %s", (uintmax_t)seed,
            vffi_types_error(types)->message);
    g_autofree char *text = require_allocation(vffi_print(signature));
    const struct vffi_declaration *parsed = vffi_parse(types, text, strlen(text));
    require(parsed, "cannot parse the printed signature:\n%s%s", text, vffi_types_error(types)->message);
    assert_int_equal(parsed->signature->features, signature->features);
    assert_int_equal(parsed->signature->count, signature->count);
    assert_int_equal(parsed->signature->named_count, signature->named_count);
    assert_int_equal(parsed->signature->variadic, signature->variadic);
    for (size_t i = 0; i <= signature->count; i++)
      assert_true(vf_is_same_type(get_value_type(parsed->signature, i), get_value_type(signature, i)));
    vffi_types_free(types);
  }
}

TEST(a_portable_signature_is_comparable_across_targets) {
  size_t nonportable_count = 0;
  for (uint64_t seed = 0; seed < SAMPLE_COUNT; seed++) {
    struct vffi_types *types = vffi_types_new();
    assert_true(
        is_portable_signature(generate_signature(types, seed, (struct grammar){.is_portable_signature = true})));
    nonportable_count += !is_portable_signature(generate_signature(types, seed, (struct grammar){}));
    vffi_types_free(types);
  }
  assert_true(nonportable_count > SAMPLE_COUNT / 4);
}

static char *describe_plan(const struct vffi_signature *signature, struct vffi_target target,
                           enum vffi_dialect dialect) {
  target.dialect = dialect;
  struct vffi_plan *plan = vffi_plan_new(signature, target, nullptr);
  char *text = vffi_plan_describe(plan);
  vffi_plan_free(plan);
  return text;
}

/* The harness tests the GCC and Clang dialects only if VFFI_DIALECT_COMMON refuses a signature, so all three dialects
 * must have the same plan for a signature that VFFI_DIALECT_COMMON accepts. */
TEST(an_accepted_signature_has_the_same_plan_in_all_dialects_except_for_padding) {
  size_t compared_count = 0;
  for (uint64_t seed = 0; seed < SAMPLE_COUNT; seed++) {
    const struct target *target = &targets[seed % TARGET_COUNT];
    const struct isa_level *level = &target->levels[seed / TARGET_COUNT % target->level_count];
    struct vffi_types *types = vffi_types_new();
    const struct vffi_signature *signature = generate_signature(
        types, seed, (struct grammar){.unsupported_features = get_unsupported_features(target, level)});
    char *texts[3];
    for (enum vffi_dialect dialect = 0; dialect < 3; dialect++)
      texts[dialect] = describe_plan(
          signature, (struct vffi_target){.abi = target->abi, .isa = level->isa, .sve_bits = level->sve_bits}, dialect);
    g_autofree char *source = require_allocation(vffi_print(signature));
    bool may_have_padding = signature->features & (VFFI_HAS_BIT_FIELD | VFFI_HAS_ATTRIBUTES) || strstr(source, "[0]") ||
                            strstr(source, "{ }") || strstr(source, "long double");
    for (size_t i = 1; texts[0] && i < 3; i++) {
      require(may_have_padding || !texts[i] || strcmp(texts[0], texts[i]) == 0,
              "%sVFFI_DIALECT_COMMON has the plan:\n%sdialect %zu has a different plan:\n%s", source, texts[0], i,
              texts[i]);
      compared_count += texts[i] && !may_have_padding;
    }
    assert_true(!texts[0] || texts[1] || texts[2]);
    for (size_t i = 0; i < 3; i++)
      free(texts[i]);
    vffi_types_free(types);
  }
  assert_true(compared_count > SAMPLE_COUNT / 4);
}

/* Adds the hash of each signature enumerated with `seed` to `hashes`. Returns the sum of the distinct hashes. */
static uint64_t sum_enumeration_hashes(uint64_t seed, GHashTable *hashes) {
  uint64_t sum = 0;
  for (size_t i = 0; i < get_enumeration_size(); i++) {
    struct vffi_types *types = vffi_types_new();
    g_autofree char *text = vffi_print(get_enumerated_signature(types, targets, seed, i));
    sum += text && add_hash(hashes, hash_text(text)) ? hash_text(text) : 0;
    vffi_types_free(types);
  }
  return sum;
}

TEST(the_enumerated_set_is_independent_of_the_seed_and_covers_the_last_argument_register) {
  g_autoptr(GHashTable) hashes = create_hash_set();
  g_autoptr(GHashTable) other_hashes = create_hash_set();
  assert_int_equal(sum_enumeration_hashes(1, hashes), sum_enumeration_hashes(123456789, other_hashes));
  assert_true(g_hash_table_size(hashes) > 20000);
  assert_true(has_hash(hashes, hash_text("struct s0 { long m0; double m1; };\n"
                                         "void f(double, long, long, long, long, long, struct s0, long, double);\n")));
}

TEST(most_mutations_and_crossovers_are_valid_and_differ_from_the_parent) {
  size_t changed_counts[2] = {};
  for (uint64_t seed = 0; seed < SAMPLE_COUNT / 10; seed++) {
    struct vffi_types *types = vffi_types_new();
    const struct vffi_signature *parent = generate_signature(types, seed, (struct grammar){});
    const struct vffi_signature *donor = generate_signature(types, ~seed, (struct grammar){});
    char *texts[] = {vffi_print(mutate_signature(types, seed, (struct grammar){}, parent)),
                     vffi_print(cross_over_signatures(types, seed, parent, donor)), vffi_print(parent)};
    for (size_t i = 0; i < 2; i++)
      changed_counts[i] += texts[i] && strcmp(texts[i], texts[2]) != 0;
    for (size_t i = 0; i < 3; i++)
      free(texts[i]);
    vffi_types_free(types);
  }
  assert_true(changed_counts[0] > SAMPLE_COUNT / 15 && changed_counts[1] > SAMPLE_COUNT / 15);
}

/* The expected hashes come from release d1fc3dc, built with GCC. Stored runs resume by seed, so the generated
 * signatures must not change. */
TEST(a_seed_generates_the_same_signatures_as_in_release_d1fc3dc) {
  uint64_t hashes[3] = {};
  for (uint64_t seed = 0; seed < SAMPLE_COUNT; seed++) {
    struct vffi_types *types = vffi_types_new();
    const struct vffi_signature *parent = generate_signature(types, seed, (struct grammar){});
    const struct vffi_signature *donor = generate_signature(types, ~seed, (struct grammar){});
    const struct vffi_signature *signatures[] = {parent, mutate_signature(types, seed, (struct grammar){}, parent),
                                                 cross_over_signatures(types, seed, parent, donor)};
    for (size_t i = 0; i < COUNT_OF(signatures); i++) {
      g_autofree char *text = vffi_print(signatures[i]);
      hashes[i] += text ? hash_text(text) : 0;
    }
    vffi_types_free(types);
  }
  assert_int_equal(hashes[0], 0x41837d1153b1d1c4);
  assert_int_equal(hashes[1], 0x46da36f072e64df0);
  assert_int_equal(hashes[2], 0x52327d311d4a2c4);
}
