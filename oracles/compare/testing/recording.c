#include "oracles/compare/testing/recording.h"

#include "testing/test.h"

static const char RECORDINGS[] = {
#embed "oracles/compare/testing/recordings.txt" suffix(, 0)
};

static const char *const skip_names[] = {"none",       "not-requested", "unsupported-type", "contested",
                                         "unreliable", "compile-error", "compiler-crash"};
static const char *const aspect_names[] = {"size", "align", "format", "stride", "offset", "bits"};
static const char *const location_names[] = {"unknown", "lost", "gpr", "vector", "x87", "predicate", "stack"};

static struct compiler gcc = {.family = "gcc", .major_version = 16, .version = "16.2.0", .dialect = VFFI_DIALECT_GCC};
static struct compiler clang = {
    .family = "clang", .major_version = 22, .version = "22.1.8", .dialect = VFFI_DIALECT_CLANG};
static struct library libffi = {.file.is_libffi = true, .product = "libffi", .version = "3.4"};
static GPtrArray *loaded_test_cases; /* keeps the test cases reachable for LeakSanitizer */

static uint8_t find_name_index(const char *const *names, size_t count, const char *name) {
  for (size_t i = 0; i < count; i++)
    if (g_strcmp0(names[i], name) == 0)
      return (uint8_t)i;
  fail_test("recordings.txt has the unknown name '%s'", name);
}

static int parse_integer(const char *text) {
  return (int)strtol(text, nullptr, 10);
}

static void parse_hex_bytes(uint8_t *bytes, const char *text) {
  for (; *text; text += 2)
    *bytes++ = (uint8_t)((g_ascii_xdigit_value(text[0]) * 16) + g_ascii_xdigit_value(text[1]));
}

static void add_party(struct platform *platform, const char *name) {
  struct party_id id = parse_party_id(name);
  struct compiler *compiler = strstr(name, "gcc") ? &gcc : &clang;
  enum vffi_dialect dialect = VFFI_DIALECT_VERSION(compiler->dialect, compiler->major_version);
  if (id.kind == PARTY_COMPILED) {
    compiler->id = id;
    compiler->id.mode = nullptr;
    compiler->profile = get_first_profile(vf_get_dialect_profiles(dialect));
    add_compiler_party(platform, compiler, id.mode);
  } else if (id.kind == PARTY_VFFI) {
    add_vffi_party(platform, id, id.version ? dialect : VFFI_DIALECT_COMMON);
  } else {
    add_library_party(platform, &libffi, 0, g_str_equal(id.mode, "closure"), 0);
  }
}

static struct call_failure parse_failure(char **fields) {
  struct call_failure failure = {(uint8_t)parse_integer(fields[0]), (uint8_t)parse_integer(fields[1]),
                                 .fault = FAULT_WRONG_BYTES};
  while (failure.fault < FAULT_ARGUMENT_CHANGED && !g_str_equal(fault_texts[failure.fault].name, fields[2]))
    failure.fault++;
  if (failure.fault == FAULT_CRASH)
    failure.signal = (uint8_t)parse_integer(fields[3]);
  if (failure.fault == FAULT_WRONG_BYTES) {
    failure.value_index = parse_integer(fields[3]);
    failure.leaf_index = parse_integer(fields[4]);
    failure.offset = parse_integer(fields[5]);
    failure.leaf_size = (uint8_t)(strlen(fields[6]) / 2);
    parse_hex_bytes(failure.expected, fields[6]);
    parse_hex_bytes(failure.received, fields[7]);
  }
  return failure;
}

static void add_spans(GArray *spans, enum access_kind access, char **fields) {
  for (const char *party = fields[0]; *party; party++) {
    for (char **span = fields + 2; *span; span++) {
      g_auto(GStrv) parts = g_strsplit_set(strchr(*span, ':') + 1, ",", -1);
      bool by_reference = parts[0][0] == '*';
      struct location location = {
          find_name_index(location_names, G_N_ELEMENTS(location_names), parts[0] + by_reference),
          (uint8_t)parse_integer(parts[1]), by_reference, .base = parse_integer(parts[2])};
      APPEND(spans, (struct placement_span){(uint8_t)(*party - '0'), access, parse_integer(fields[1]),
                                            parse_integer(*span), parse_integer(strchr(*span, '-') + 1), location});
    }
  }
}

static void add_record(struct test_case *test_case, const char *key, const char *text) {
  struct test_result *result = &test_case->result;
  g_auto(GStrv) fields = g_strsplit(text, " ", -1);
  if (g_str_equal(key, "calls")) {
    result->summary.call_count = parse_integer(text);
  } else if (g_str_equal(key, "skip")) {
    for (const char *party = fields[0]; *party; party++)
      set_skip_reason(test_case, *party - '0', find_name_index(skip_names, G_N_ELEMENTS(skip_names), fields[1]),
                      fields[1]);
  } else if (g_str_equal(key, "layout")) {
    APPEND(result->layout_mismatches,
           (struct layout_mismatch){{(uint8_t)parse_integer(fields[0]), (uint8_t)parse_integer(fields[1])},
                                    find_name_index(aspect_names, G_N_ELEMENTS(aspect_names), fields[2]),
                                    parse_integer(fields[3]),
                                    parse_integer(fields[4]),
                                    parse_integer(fields[5]),
                                    {parse_integer(fields[6]), parse_integer(fields[7])}});
  } else if (g_str_equal(key, "failure")) {
    APPEND(result->failures, parse_failure(fields));
  } else {
    add_spans(result->spans, find_name_index((const char *[]){"read", "write"}, 2, key), fields);
  }
}

static struct platform *parse_platform(const struct target *target, const char *parties) {
  struct platform *platform = create_platform(target, target->levels);
  g_auto(GStrv) names = g_strsplit(parties, ";", -1);
  for (char **name = names; *name; name++)
    add_party(platform, *name);
  return platform;
}

const struct test_case *load_recording(const char *name) {
  if (!loaded_test_cases) {
    loaded_test_cases = g_ptr_array_new();
    libffi.call_modes = create_string_list();
    APPEND_STRINGS(libffi.call_modes, "call", "closure");
  }
  g_autofree char *heading = g_strdup_printf("\n[%s]\n", name);
  const char *section = strstr(RECORDINGS, heading);
  require(section, "recordings.txt has no section [%s]", name);
  g_auto(GStrv) lines = g_strsplit(section + strlen(heading), "\n", -1);
  const struct target *target = find_target("x86_64-sysv");
  const struct platform *platform = nullptr;
  struct test_case *test_case = nullptr;
  for (char **line = lines; **line; line++) {
    g_auto(GStrv) pair = g_strsplit(*line, " ", 2);
    if (g_str_equal(pair[0], "target"))
      target = find_target(pair[1]);
    else if (g_str_equal(pair[0], "parties"))
      platform = parse_platform(target, pair[1]);
    else if (g_str_equal(pair[0], "signature"))
      test_case = create_test_case_from_text(platform, pair[1]);
    else if (test_case)
      add_record(test_case, pair[0], pair[1]);
  }
  g_ptr_array_add(loaded_test_cases, test_case);
  return test_case;
}

struct evidence load_evidence(const char *name, size_t verdict_index) {
  const struct test_case *test_case = load_recording(name);
  g_auto(owned_evaluation) evaluation = evaluate_test_case(test_case);
  require(verdict_index < evaluation.verdicts->len, "verdict_index is %zu, but recording [%s] has only %u verdicts",
          verdict_index, name, evaluation.verdicts->len);
  return collect_evidence(test_case, &g_array_index(evaluation.verdicts, struct verdict, verdict_index));
}
