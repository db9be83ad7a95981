/* Fuzzes signatures on every ABI. An input is a case file with a target and an ISA level, so `abifuzz repro` accepts a
 * crash file. `--platforms=TARGET/ISA,...` restricts the platforms of new inputs. */
#include <string.h>
#include <xxhash.h>

#include "fuzz/generator/mutator.h"
#include "fuzz/generator/prng.h"
#include "fuzz/targets/checks.h"
#include "oracles/input/case_file.h"
#include "oracles/model/traits.h"
#include "oracles/support/collections.h"

int LLVMFuzzerInitialize(const int *argc, char ***argv);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed);
size_t LLVMFuzzerCustomCrossOver(const uint8_t *first, size_t first_size, const uint8_t *second, size_t second_size,
                                 uint8_t *out, size_t max_size, unsigned seed);

constexpr size_t MAX_MUTATION_ATTEMPTS = 20;
constexpr size_t KEEP_PLATFORM_PERCENT = 85;

struct input_platform {
  const struct target *target;
  const struct isa_level *level;
};

/* The ISA levels that new inputs may have, by target index. */
static GPtrArray *allowed_levels[TARGET_COUNT];

int LLVMFuzzerInitialize(const int *argc, char ***argv) {
  const char *list = nullptr;
  for (int i = 1; i < *argc; i++)
    if (g_str_has_prefix((*argv)[i], "--platforms="))
      list = strchr((*argv)[i], '=') + 1;
  g_auto(GStrv) names = g_strsplit(list ? list : "", ",", 0);
  size_t allowed_count = 0;
  for (size_t i = 0; i < TARGET_COUNT; i++) {
    allowed_levels[i] = g_ptr_array_new();
    for (size_t k = 0; k < targets[i].level_count; k++) {
      g_autofree char *name = g_strdup_printf("%s/%s", targets[i].name, targets[i].levels[k].name);
      if (!list || g_strv_contains((const char *const *)names, name))
        g_ptr_array_add(allowed_levels[i], (void *)&targets[i].levels[k]);
    }
    allowed_count += allowed_levels[i]->len;
  }
  if (!allowed_count) {
    fprintf(stderr, "error: --platforms is '%s'; expected at least one valid TARGET/ISA\n", list);
    exit(EXIT_STATUS_USAGE);
  }
  return 0;
}

/* Parses `data` into `file` and `platform`. Returns the first signature or nullptr. The caller always clears `file`. */
static const struct vffi_signature *parse_fuzzer_input(struct case_file *file, struct input_platform *platform,
                                                       const uint8_t *data, size_t size) {
  g_autofree char *text = g_strndup(size ? (const char *)data : "", size);
  if (!parse_case_file(file, "input", text, nullptr))
    return nullptr;
  platform->target = file->target ? file->target : targets;
  const char *isa = file->values[KEY_ISA];
  platform->level = isa ? find_isa_level(platform->target, isa) : platform->target->levels;
  return platform->level ? file->functions->signature : nullptr;
}

/* ---- Coverage of ABI features that edge coverage does not distinguish ---- */

[[gnu::used, gnu::section("__libfuzzer_extra_counters")]] static uint8_t feature_counters[1 << 16];
static const struct isa_level *current_level;

static void record_feature(uint64_t context, uint64_t category, uint64_t feature) {
  feature_counters[combine_hash(combine_hash(context, category), feature) % sizeof feature_counters] = 1;
}

static void record_plan_features(const struct vffi_signature *signature, struct vffi_target target,
                                 const struct vffi_plan *plan, enum vffi_status status) {
  enum { TRAIT, SHAPE, LAST_LOCATION, CONTEST };
  for (size_t i = 0; plan && target.dialect && i <= signature->count; i++) {
    const struct placed_value *value = &plan->values[i];
    uint64_t role = i ? 1 + (i > signature->named_count) : 0;
    uint64_t context = combine_hash(target.abi, role);
    uint64_t locations = 0; /* the locations of the first two pieces, which encode the value's register classes */
    for (size_t k = 0; k < get_min_size(value->piece_count, 2); k++)
      locations = (16 * locations) + 1 + value->pieces[k].location + (value->pieces[k].by_reference ? 8 : 0);
    for (trait_set traits = get_type_traits(get_value_type(signature, i), current_level); traits; traits &= traits - 1)
      record_feature(context, TRAIT, combine_hash(__builtin_ctzl(traits), locations));
    record_feature(context, SHAPE,
                   combine_hash(combine_hash(locations, get_min_size(value->piece_count, 5)),
                                combine_hash(value->size <= 16 ? value->size : 17, value->passed_align >= 16)));
    if (!value->piece_count)
      continue;
    /* The location of the last piece encodes the number of remaining registers, or the stack padding. */
    const struct piece *last = &value->pieces[value->piece_count - 1];
    record_feature(
        context, LAST_LOCATION,
        combine_hash(locations, last->location == ON_STACK ? last->register_or_offset % 16 : last->register_or_offset));
  }
  for (size_t i = 0; !plan && status != VFFI_UNSUPPORTED && signature->count <= 3 && i <= signature->count; i++)
    for (trait_set traits = get_type_traits(get_value_type(signature, i), current_level); traits; traits &= traits - 1)
      record_feature(combine_hash(target.abi, i > 0), CONTEST, combine_hash(status, __builtin_ctzl(traits)));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  g_auto(case_file) file = {};
  struct input_platform platform;
  const struct vffi_signature *signature = parse_fuzzer_input(&file, &platform, data, size);
  if (signature) {
    current_level = platform.level;
    check_signature(signature,
                    (struct vffi_target){
                        .abi = platform.target->abi, .isa = platform.level->isa, .sve_bits = platform.level->sve_bits},
                    record_plan_features);
  }
  return signature ? 0 : -1;
}

/* ---- Mutation ---- */

/* Returns `current` with a probability of KEEP_PLATFORM_PERCENT, if `allowed_levels` contains its level. */
static struct input_platform choose_platform(struct prng *prng, struct input_platform current) {
  if (current.level && g_ptr_array_find(allowed_levels[current.target - targets], current.level, nullptr) &&
      get_random_bool(prng, KEEP_PLATFORM_PERCENT))
    return current;
  size_t index = get_random_index(prng, TARGET_COUNT);
  while (!allowed_levels[index]->len)
    index = get_random_index(prng, TARGET_COUNT);
  const GPtrArray *levels = allowed_levels[index];
  return (struct input_platform){&targets[index], levels->pdata[get_random_index(prng, levels->len)]};
}

/* Writes a case file to `out`. Returns its size, or 0 if it exceeds `max_size` or `signature` is unsupported. */
static size_t serialize_fuzzer_input(uint8_t *out, size_t max_size, struct input_platform platform,
                                     const struct vffi_signature *signature) {
  if (!signature || signature->features & get_unsupported_features(platform.target, platform.level))
    return 0;
  g_autofree char *declarations = require_allocation(vffi_print(signature));
  g_autofree char *text =
      g_strdup_printf("// target: %s\n// isa: %s\n%s", platform.target->name, platform.level->name, declarations);
  size_t size = strlen(text) < max_size ? strlen(text) : 0;
  if (size)
    memcpy(out, text, size + 1);
  return size;
}

/* libFuzzer mutates each mutant several more times. Caching the last mutant avoids parsing it again. */
static struct mutant_cache {
  GArray *parsed_files; /* of struct case_file; they own types that `signature` shares */
  struct vffi_types *types;
  const struct vffi_signature *signature;
  struct input_platform platform;
  uint64_t input_hash;
} cache;

static const struct vffi_signature *parse_and_cache_input(struct input_platform *platform, const uint8_t *data,
                                                          size_t size) {
  struct case_file file;
  const struct vffi_signature *signature = parse_fuzzer_input(&file, platform, data, size);
  g_array_append_val(cache.parsed_files, file);
  return signature;
}

static void reset_mutant_cache(const uint8_t *data, size_t size) {
  g_clear_pointer(&cache.parsed_files, g_array_unref);
  vffi_types_free(cache.types);
  cache = (struct mutant_cache){.parsed_files = CREATE_ARRAY(struct case_file),
                                .types = require_allocation(vffi_types_new())};
  g_array_set_clear_func(cache.parsed_files, (GDestroyNotify)clear_case_file);
  cache.signature = parse_and_cache_input(&cache.platform, data, size);
  if (!cache.signature)
    cache.signature = vffi_function(cache.types, vffi_scalar(VFFI_VOID), nullptr, 0);
}

/* Mutates `data`, or crosses it over with `donor_data` if that is non-null. Returns the size written to `out`. */
static size_t write_mutant(const uint8_t *data, size_t size, const uint8_t *donor_data, size_t donor_size, uint8_t *out,
                           size_t max_size, unsigned seed) {
  if (!cache.types || XXH3_64bits(data, size) != cache.input_hash)
    reset_mutant_cache(data, size);
  const struct vffi_signature *donor =
      donor_data ? parse_and_cache_input(&(struct input_platform){}, donor_data, donor_size) : nullptr;
  struct prng prng = {seed};
  for (size_t attempt = 0; attempt < MAX_MUTATION_ATTEMPTS; attempt++) {
    struct input_platform platform = choose_platform(&prng, cache.platform);
    struct grammar grammar = {.unsupported_features = get_unsupported_features(platform.target, platform.level)};
    uint64_t attempt_seed = combine_hash(seed, attempt);
    const struct vffi_signature *mutant = donor
                                              ? cross_over_signatures(cache.types, attempt_seed, cache.signature, donor)
                                              : mutate_signature(cache.types, attempt_seed, grammar, cache.signature);
    size_t out_size = serialize_fuzzer_input(out, max_size, platform, mutant);
    if (out_size) {
      cache.signature = mutant;
      cache.platform = platform;
      cache.input_hash = XXH3_64bits(out, out_size);
      return out_size;
    }
  }
  cache.input_hash = 0;
  return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed) {
  return write_mutant(data, size, nullptr, 0, data, max_size, seed);
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t *first, size_t first_size, const uint8_t *second, size_t second_size,
                                 uint8_t *out, size_t max_size, unsigned seed) {
  return write_mutant(first, first_size, second, second_size, out, max_size, seed);
}
