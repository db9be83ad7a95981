/* Class ids are hashes of the signs that this file formats, so their text must not change. */
#include "oracles/compare/symptom.h"

const struct fault_text fault_texts[] = {
    [FAULT_WRONG_BYTES] = {"wrong-bytes", "a value was corrupted"},
    [FAULT_CRASH] = {"crash", "the call crashed"},
    [FAULT_HANG] = {"hang", "the call timed out"},
    [FAULT_RUNNER_DIED] = {"death", "the call terminated the process"},
    [FAULT_NOT_CALLED_ONCE] = {"call-count", "the callee's body did not run exactly once"},
    [FAULT_STACK_ALIGNMENT] = {"stack-alignment", "the stack was not 16-byte aligned at the call"},
    [FAULT_CALLEE_SAVED] = {"callee-saved", "a callee-saved register was changed"},
    [FAULT_X87_BALANCE] = {"x87-balance", "the x87 stack was left unbalanced"},
    [FAULT_ARGUMENT_ALIGNMENT] = {"argument-alignment", "the address of a value was misaligned for its type"},
    [FAULT_VECTOR_COUNT] = {"vector-count", "al was not an upper bound on the number of vector registers used"},
    [FAULT_NOT_EXTENDED] = {"extension", "a narrow integer was not extended to 32 bits"},
    [FAULT_OUT_OF_BOUNDS] = {"out-of-bounds", "an argument or the result was accessed out of bounds"},
    [FAULT_ARRAY_CHANGED] = {"changed-array", "the argument array was modified"},
    [FAULT_ARGUMENT_CHANGED] = {"changed-argument", "the callee's write to a parameter modified the caller's object"}};

struct sign_collector {
  GPtrArray *signs;
  const char *families[2];
  bool is_writer_foreign;
};

/* If party `a` or `b` is PARTY_FOREIGN, signs say "compiler" for a compiler's family, which is not the cause. */
static struct sign_collector create_sign_collector(const struct evidence *evidence, size_t a, size_t b) {
  const struct party *first = &evidence->test_case->platform->parties[a];
  const struct party *second = &evidence->test_case->platform->parties[b];
  return (struct sign_collector){evidence->symptom.signs,
                                 {second->library && first->compiler ? "compiler" : first->family,
                                  first->library && second->compiler ? "compiler" : second->family},
                                 first->library != nullptr};
}

/* Adds the sign `families[0]:a families[1]:b`, with sorted terms so that it is independent of the call direction. */
static void add_paired_sign(const struct sign_collector *collector, const char *a, const char *b) {
  g_autofree char *first = g_strdup_printf("%s:%s", collector->families[0], a);
  g_autofree char *second = g_strdup_printf("%s:%s", collector->families[1], b);
  g_autofree char *sign =
      strcmp(first, second) <= 0 ? g_strjoin(" ", first, second, nullptr) : g_strjoin(" ", second, first, nullptr);
  append_unique_string(collector->signs, sign);
}

static void add_read_mismatch_sign(void *collector, struct location a, struct location b) {
  add_paired_sign(collector, get_location_name(a), get_location_name(b));
}

/* Adds a sign without the written location, which may be a temporary copy that varies with -O and other arguments. */
static void add_write_read_mismatch_sign(void *context, struct location, struct location read) {
  const struct sign_collector *collector = context;
  g_autofree char *sign = collector->is_writer_foreign
                              ? g_strdup_printf("%s:misses-%s", collector->families[0], get_location_name(read))
                              : g_strdup_printf("%s:misreads", collector->families[1]);
  append_unique_string(collector->signs, sign);
}

/* Sets `evidence->symptom` if `a` and `b` have different placements for the value at `value_index`. */
static bool compare_placements(struct evidence *evidence, struct party_access a, struct party_access b,
                               size_t value_index) {
  struct sign_collector collector = create_sign_collector(evidence, a.party, b.party);
  if (!has_placement_difference(evidence->test_case, a, b, value_index,
                                a.access == b.access ? add_read_mismatch_sign : add_write_read_mismatch_sign,
                                &collector))
    return false;
  evidence->symptom = (struct symptom){(int)value_index, collector.signs, true, {a, b}};
  return true;
}

static bool find_placement_mismatch(struct evidence *evidence) {
  const size_t *parties = evidence->verdict.parties;
  const struct platform *platform = evidence->test_case->platform;
  bool is_same_compiler = platform->parties[parties[0]].compiler == platform->parties[parties[1]].compiler;
  for (size_t i = 0; i <= evidence->test_case->signature->count; i++) {
    if (!is_same_compiler && compare_placements(evidence, (struct party_access){parties[0], ACCESS_READ},
                                                (struct party_access){parties[1], ACCESS_READ}, i))
      return true;
    /* The callee writes the result, and the caller writes the arguments. */
    if (compare_placements(evidence, (struct party_access){parties[i == 0], ACCESS_WRITE},
                           (struct party_access){parties[i != 0], ACCESS_READ}, i))
      return true;
  }
  return false;
}

struct evidence collect_evidence(const struct test_case *test_case, const struct verdict *verdict) {
  /* A different member offset can also change the size, alignment and later offsets, so all use the sign "layout". */
  static const char *const aspects[] = {[ASPECT_SIZE] = "layout",   [ASPECT_ALIGN] = "layout",
                                        [ASPECT_FORMAT] = "format", [ASPECT_STRIDE] = "lane-stride",
                                        [ASPECT_OFFSET] = "layout", [ASPECT_BITS] = "layout"};
  struct evidence evidence = {test_case, *verdict, {.culprit = NO_VALUE, .signs = create_string_list()}};
  struct sign_collector collector = create_sign_collector(&evidence, verdict->parties[0], verdict->parties[1]);
  const struct call_failure *failure = verdict->failure;
  if (verdict->kind == KIND_COMPILER_CRASH) {
    bool has_timed_out = test_case->result.skip_reasons[verdict->parties[0]] == SKIP_COMPILER_TIMEOUT;
    append_formatted_string(collector.signs, "%s:%s", collector.families[0], has_timed_out ? "hang" : "crash");
  } else if (verdict->layout) {
    add_paired_sign(&collector, aspects[verdict->layout->aspect], aspects[verdict->layout->aspect]);
  } else if (verdict->kind != KIND_CONVENTION && find_placement_mismatch(&evidence)) {
    return evidence;
  } else if (failure && failure->fault == FAULT_WRONG_BYTES && verdict->kind == KIND_SELF) {
    /* The probe can miss a KIND_SELF placement mismatch, so use the same "misreads" sign as if it had been observed. */
    evidence.symptom.culprit = (int)failure->value_index;
    append_formatted_string(collector.signs, "%s:misreads", collector.families[0]);
  } else if (failure) {
    evidence.symptom.culprit = failure->fault == FAULT_WRONG_BYTES ? (int)failure->value_index : NO_VALUE;
    add_paired_sign(&collector, fault_texts[failure->fault].name, fault_texts[failure->fault].name);
  } else {
    add_paired_sign(&collector, "alike", "alike");
  }
  return evidence;
}

struct class *create_evidence_class(const struct evidence *minimal) {
  const struct platform *platform = minimal->test_case->platform;
  return create_class(platform->target, platform->level, minimal->verdict.kind, get_first_sign(minimal),
                      minimal->symptom.culprit, minimal->test_case->signature);
}
