#include "tools/cli/header_comparison.h"

#include <inttypes.h>

#include "engine/base/hash.h"
#include "oracles/support/text.h"

constexpr size_t MAX_NOTES_PER_SEVERITY = 200;

struct header_notes create_header_notes(struct job *job) {
  return (struct header_notes){.job = job, .reported_hashes = create_hash_set()};
}

void finish_header_notes(struct header_notes *notes) {
  for (size_t i = 0; i < NOTE_SEVERITY_COUNT; i++)
    if (notes->counts[i] > MAX_NOTES_PER_SEVERITY)
      add_skip_message(notes->job->registry, "%zu more %s", notes->counts[i] - MAX_NOTES_PER_SEVERITY,
                       i == NOTE_UNCHECKED ? "declarations or headers that could not be checked"
                                           : "notes on headers, which do not affect the exit status");
  g_hash_table_unref(notes->reported_hashes);
}

void add_header_note(struct header_notes *notes, enum note_severity severity, const char *format, ...) {
  g_autofree char *message = FORMAT_ARGUMENTS(format);
  notes->job->has_unmet_request |= severity == NOTE_UNCHECKED;
  if (add_hash(notes->reported_hashes, hash_text(message)) && notes->counts[severity]++ < MAX_NOTES_PER_SEVERITY)
    add_skip_message(notes->job->registry, "%s", message);
}

uint64_t hash_declaration_location(const struct header_declaration *declaration) {
  const char *slash = strrchr(declaration->path, '/');
  uint64_t path_hash = combine_hash(hash_text(slash ? slash + 1 : declaration->path), declaration->line);
  return combine_hash(path_hash, hash_text(declaration->name));
}

/* One declaration, and the readings of the compilers that see it. */
struct comparison {
  struct header_notes *notes;
  const struct header_declaration *declaration;
  size_t index;
  char *origin;
  size_t count;
  const struct header_reading *readings[MAX_PARTIES];
};

static const struct declaration_reading *get_reading(const struct comparison *comparison, size_t compiler_index) {
  return &comparison->readings[compiler_index]->declarations[comparison->index];
}

static const char *get_compiler_name(const struct header_reading *reading) {
  return reading->party->compiler->name;
}

static char *format_property_value(enum layout_property property, uint64_t value) {
  static const char *const formats[] = {[FORMAT_UNKNOWN] = "not floating",
                                        [FORMAT_INTEGER] = "integer or pointer",
                                        [FORMAT_FLOATING] = "floating",
                                        [FORMAT_X87] = "x87 extended",
                                        [FORMAT_BFLOAT16] = "__bf16",
                                        [FORMAT_COMPLEX] = "complex",
                                        [FORMAT_COMPLEX_X87] = "complex x87 extended",
                                        [FORMAT_RECORD] = "struct or union",
                                        [FORMAT_SIGNED_NARROW] = "signed",
                                        [FORMAT_UNSIGNED_NARROW] = "unsigned"};
  if (property == PROPERTY_IS_VECTOR)
    return g_strdup(value ? "vector" : "array");
  return property == PROPERTY_FORMAT ? g_strdup(formats[value]) : g_strdup_printf("%" PRIu64, value);
}

static bool is_floating_format(uint64_t format) {
  return format == FORMAT_FLOATING || format == FORMAT_X87 || format == FORMAT_BFLOAT16;
}

static bool are_formats_equivalent(const uint64_t *first, const uint64_t *second) {
  uint64_t low = MIN(first[PROPERTY_FORMAT], second[PROPERTY_FORMAT]);
  uint64_t high = MAX(first[PROPERTY_FORMAT], second[PROPERTY_FORMAT]);
  if (low == FORMAT_UNKNOWN)
    return !is_floating_format(high);
  return low == high || (low == FORMAT_INTEGER && high >= FORMAT_SIGNED_NARROW); /* such as _Bool and unsigned char */
}

/* The first property that differs, or PROPERTY_COUNT. */
static enum layout_property find_different_property(const struct header_reading *first_reading,
                                                    const struct measurement *first,
                                                    const struct header_reading *second_reading,
                                                    const struct measurement *second) {
  bool can_detect_vectors = first_reading->party->compiler->dialect && second_reading->party->compiler->dialect;
  for (enum layout_property i = 0; first->is_valid && second->is_valid && i < PROPERTY_IS_COMPATIBLE; i++)
    if (i == PROPERTY_FORMAT
            ? !are_formats_equivalent(first->properties, second->properties)
            : first->properties[i] != second->properties[i] && (i != PROPERTY_IS_VECTOR || can_detect_vectors))
      return i;
  return PROPERTY_COUNT;
}

struct difference {
  const struct header_reading *readings[2];
  const struct measurement *measurements[2];
  enum layout_property property;
  const char *subject; /* such as "struct s, field .a" */
  bool is_byte_order;
};

static void publish_difference(const struct comparison *comparison, const struct difference *difference) {
  static const char *const property_names[] = {
      [PROPERTY_BYTE_SIZE] = "size",        [PROPERTY_ALIGNMENT] = "alignment",      [PROPERTY_OFFSET] = "offset",
      [PROPERTY_FORMAT] = "representation", [PROPERTY_SCALAR_SIZE] = "element size", [PROPERTY_IS_VECTOR] = "kind",
      [PROPERTY_FIRST_BIT] = "first bit",   [PROPERTY_BIT_COUNT] = "width"};
  struct job *job = comparison->notes->job;
  uint64_t hash = combine_hash(hash_declaration_location(comparison->declaration),
                               get_platform_index(difference->readings[0]->platform));
  /* Every shard compares every declaration, and several headers of a directory may compare the same one. */
  if (job->options->shard_index || !add_hash(comparison->notes->reported_hashes, hash))
    return;
  struct finding *finding = create_finding(difference->readings[0]->platform, nullptr);
  finding->origin = g_strdup(comparison->origin);
  g_autoptr(GString) text = g_string_new(nullptr);
  g_string_printf(
      text, "the %s of %s:", difference->is_byte_order ? "least significant bit" : property_names[difference->property],
      difference->subject);
  for (size_t i = 0; i < 2; i++) {
    const struct party *party = difference->readings[i]->party;
    g_autofree char *value =
        format_property_value(difference->property, difference->measurements[i]->properties[difference->property]);
    g_string_append_printf(text, "%s %s for %s", i ? "," : "", value, party->compiler->name);
    append_string(finding->parties, party->name);
    append_string(finding->witnesses, party->name);
    add_party_version_range(finding->versions, party);
    add_party_role(finding->roles, party);
  }
  append_string(finding->explanation, text->str);
  g_autofree char *sign = g_strconcat(HEADER_LAYOUT_SIGN_PREFIX, comparison->declaration->name, nullptr);
  publish_layout_finding(job->queue, finding, sign);
}

/* `measurements` has one element for each compiler of `comparison`. Returns whether two of them differ. */
static bool compare_measurements(const struct comparison *comparison, const struct measurement *const *measurements,
                                 const char *subject, bool is_byte_order) {
  for (size_t k = 1; k < comparison->count; k++) {
    for (size_t i = 0; i < k; i++) {
      struct difference difference = {{comparison->readings[i], comparison->readings[k]},
                                      {measurements[i], measurements[k]},
                                      .subject = subject,
                                      .is_byte_order = is_byte_order};
      difference.property =
          find_different_property(difference.readings[0], measurements[i], difference.readings[1], measurements[k]);
      if (difference.property != PROPERTY_COUNT) {
        publish_difference(comparison, &difference);
        return true;
      }
    }
  }
  return false;
}

static bool compare_layouts(const struct comparison *comparison) {
  const struct header_declaration *declaration = comparison->declaration;
  for (size_t k = 1; k < declaration->queries->len; k++) {
    const struct query *query = &g_array_index(declaration->queries, struct query, k);
    const struct measurement *measurements[MAX_PARTIES];
    for (size_t i = 0; i < comparison->count; i++)
      measurements[i] = &get_reading(comparison, i)->measurements[k];
    g_autofree char *subject =
        g_strconcat(declaration->name, *query->member ? ", field ." : "", query->member, nullptr);
    if (compare_measurements(comparison, measurements, subject, query->kind == QUERY_BYTE_ORDER))
      return true;
  }
  return false;
}

static bool compare_function_values(const struct comparison *comparison) {
  size_t value_count = SIZE_MAX;
  for (size_t i = 0; i < comparison->count; i++)
    value_count = MIN(value_count, get_reading(comparison, i)->values ? get_reading(comparison, i)->values->len : 0);
  for (size_t k = 0; k < value_count; k++) {
    const struct measurement *measurements[MAX_PARTIES];
    for (size_t i = 0; i < comparison->count; i++)
      measurements[i] = &g_array_index(get_reading(comparison, i)->values, struct measurement, k);
    g_autofree char *subject = k ? g_strdup_printf("argument %zu", k) : g_strdup("the result");
    if (compare_measurements(comparison, measurements, subject, false))
      return true;
  }
  return false;
}

/* The calls use libclang's layout, so they are valid only for a compiler that has the same one. */
static bool has_expected_layout(const struct query *query, const struct measurement *measurement) {
  const uint64_t *properties = measurement->properties;
  return (query->kind != QUERY_TYPE && query->kind != QUERY_MEMBER) ||
         (properties[PROPERTY_BYTE_SIZE] == query->expected_size &&
          (query->kind != QUERY_TYPE || properties[PROPERTY_ALIGNMENT] == query->expected_align) &&
          is_floating_format(properties[PROPERTY_FORMAT]) == (bool)query->is_floating);
}

/* Whether two compilers declare a function with the same types, except for arithmetic types of equal layout, such as
 * `_Complex _Float32` and `_Complex float`. compare_function_values must have found no difference. */
static bool are_value_types_equivalent(const struct declaration_reading *first,
                                       const struct declaration_reading *second) {
  if (!first->values || !second->values || first->values->len != second->values->len)
    return false;
  for (size_t i = 0; i < first->values->len; i++) {
    const char *types[] = {get_string(first->value_types, i), get_string(second->value_types, i)};
    const struct measurement *values[] = {&g_array_index(first->values, struct measurement, i),
                                          &g_array_index(second->values, struct measurement, i)};
    for (size_t k = 0; k < 2 && !g_str_equal(types[0], types[1]); k++) {
      uint64_t format = values[k]->properties[PROPERTY_FORMAT];
      bool is_arithmetic = (format >= FORMAT_FLOATING && format <= FORMAT_COMPLEX_X87) ||
                           g_regex_match_simple("^((un)?signed|char|short|int|long)\\b", types[k], G_REGEX_RAW, 0);
      if (!values[k]->is_valid || !is_arithmetic)
        return false;
    }
  }
  return true;
}

/* Whether the function type of one compiler is equivalent to that of another which is compatible with libclang's. */
static bool has_equivalent_signature(const struct comparison *comparison, size_t compiler_index) {
  for (size_t i = 0; i < comparison->count; i++)
    if (get_reading(comparison, i)->measurements[1].properties[PROPERTY_IS_COMPATIBLE] &&
        are_value_types_equivalent(get_reading(comparison, i), get_reading(comparison, compiler_index)))
      return true;
  return false;
}

/* Why one compiler's reading leaves the declaration undecided, or nullptr. The caller frees it. */
static char *describe_undecided_reading(const struct comparison *comparison, size_t compiler_index) {
  const struct header_declaration *declaration = comparison->declaration;
  const struct declaration_reading *reading = get_reading(comparison, compiler_index);
  const char *compiler = get_compiler_name(comparison->readings[compiler_index]);
  for (size_t i = 0; reading->unchecked_constructs && i < reading->unchecked_constructs->len; i++) {
    const char *construct = get_string(reading->unchecked_constructs, i);
    if (!declaration->is_scalar_union || !g_str_equal(construct, "attribute 'transparent_union'"))
      return g_strdup_printf("%s may affect the ABI, and is not checked", construct);
  }
  for (size_t k = 1; k < declaration->queries->len; k++) {
    const struct query *query = &g_array_index(declaration->queries, struct query, k);
    const struct measurement *measurement = &reading->measurements[k];
    g_autofree char *subject = *query->member ? g_strconcat("field .", query->member, nullptr) : g_strdup("it");
    if (!measurement->is_valid)
      return g_strdup_printf("%s rejects the query that compares %s with libclang's reading", compiler, subject);
    if (query->kind == QUERY_COMPATIBILITY && !measurement->properties[PROPERTY_IS_COMPATIBLE] &&
        !has_equivalent_signature(comparison, compiler_index))
      return g_strdup_printf("%s and libclang declare %s with incompatible types", compiler, subject);
    if (declaration->is_passed_by_value && !has_expected_layout(query, measurement))
      return g_strdup_printf("%s and libclang lay %s out differently, and the calls use libclang's layout", compiler,
                             subject);
  }
  if (declaration->queries->len > 2 && reading->member_count != get_reading(comparison, 0)->member_count)
    return g_strdup_printf("it has %u members for %s and %u for %s", get_reading(comparison, 0)->member_count,
                           get_compiler_name(comparison->readings[0]), reading->member_count, compiler);
  return nullptr;
}

bool compare_declaration(struct header_notes *notes, const struct reading_set *set, size_t index, bool *has_finding) {
  const struct header_declaration *declaration = get_declaration(set->inventory, index);
  g_autofree char *origin = g_strdup_printf("%s:%u: %s", declaration->path, declaration->line, declaration->name);
  struct comparison comparison = {notes, declaration, index, .origin = origin};
  for (size_t i = 0; i < set->count; i++) {
    if (set->readings[i]->declarations[index].measurements->is_valid)
      comparison.readings[comparison.count++] = set->readings[i];
    else if (*declaration->identifier && !declaration->is_foreign)
      add_header_note(notes, NOTE_INFORMATION, "%s: not declared for %s", origin, get_compiler_name(set->readings[i]));
  }
  if (comparison.count < MIN(set->count, 2))
    return false;
  if (*declaration->skip_reason)
    add_header_note(notes, NOTE_UNCHECKED, "%s: %s", origin, declaration->skip_reason);
  if (!comparison.count)
    return true;
  has_finding[index] =
      (declaration->underlying_index != NO_DECLARATION && has_finding[declaration->underlying_index]) ||
      compare_layouts(&comparison) || compare_function_values(&comparison);
  for (size_t i = 0; !has_finding[index] && i < comparison.count; i++) {
    g_autofree char *reason = describe_undecided_reading(&comparison, i);
    if (reason)
      add_header_note(notes, NOTE_UNCHECKED, "%s: %s", origin, reason);
  }
  return true;
}

void measure_incompatible_functions(struct run_context *context, const struct reading_set *set) {
  g_autoptr(GArray) indices = CREATE_ARRAY(size_t);
  for (size_t index = 0; set->count > 1 && index < set->inventory->declarations->len; index++) {
    if (get_declaration(set->inventory, index)->kind != DECLARATION_FUNCTION)
      continue;
    bool is_incompatible = false;
    for (size_t i = 0; i < set->count; i++) {
      const struct measurement *measurements = set->readings[i]->declarations[index].measurements;
      is_incompatible |=
          measurements && measurements[0].is_valid && !measurements[1].properties[PROPERTY_IS_COMPATIBLE];
    }
    if (is_incompatible)
      APPEND(indices, index);
  }
  for (size_t i = 0; i < set->count; i++)
    measure_function_values(context, set->readings[i], indices);
}

/* `compiler_counts` maps the name of each extra function to the number of compilers that see it. Consecutive functions
 * of one file share a note. */
static void list_extra_functions(struct header_notes *notes, const struct header_reading *reading,
                                 GHashTable *compiler_counts) {
  g_autoptr(GString) names = g_string_new(nullptr);
  FOR_EACH (const struct extra_function, function, reading->extra_functions) {
    bool is_waived = waive_function(notes->job, function->name);
    bool is_shared = GPOINTER_TO_SIZE(g_hash_table_lookup(compiler_counts, function->name)) > 1;
    if (!is_waived && is_shared)
      add_header_note(notes, NOTE_UNCHECKED, "%s:%u: %s: several compilers see it, but libclang does not",
                      function->path, function->line, function->name);
    else if (!is_waived && names->len)
      g_string_append_printf(names, ", %s", function->name);
    else if (!is_waived)
      g_string_printf(names, "%s:%u: %s", function->path, function->line, function->name);
    if (names->len && (function + 1 == function_end || !g_str_equal(function[1].path, function->path))) {
      add_header_note(notes, NOTE_INFORMATION, "%s: declared only for %s", names->str, get_compiler_name(reading));
      g_string_truncate(names, 0);
    }
  }
}

void report_extra_functions(struct header_notes *notes, const struct reading_set *set) {
  g_autoptr(GHashTable) compiler_counts = g_hash_table_new(g_str_hash, g_str_equal);
  for (size_t i = 0; i < set->count; i++)
    FOR_EACH (const struct extra_function, function, set->readings[i]->extra_functions)
      g_hash_table_insert(compiler_counts, function->name,
                          GSIZE_TO_POINTER(GPOINTER_TO_SIZE(g_hash_table_lookup(compiler_counts, function->name)) + 1));
  for (size_t i = 0; i < set->count; i++)
    list_extra_functions(notes, set->readings[i], compiler_counts);
}
