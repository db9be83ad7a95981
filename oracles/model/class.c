#include "oracles/model/class.h"

#include <inttypes.h>

#include "oracles/support/text.h"

/* The prefix of every class id. Increment it if the `cause` string of any existing class would change. */
constexpr int ID_VERSION = 1;

/* The `signature` of a class whose failure involves no signature, as report format 1 shows it. */
static const char PLACEHOLDER_SIGNATURE[] = "void f(void);\n";

const char *const finding_kind_names[FINDING_KIND_COUNT] = {
    [KIND_COMPILER_CRASH] = "compiler-crash", [KIND_LAYOUT] = "layout",         [KIND_SELF] = "self",
    [KIND_DIVERGENCE] = "divergence",         [KIND_CONVENTION] = "convention", [KIND_SUBJECT] = "subject",
    [KIND_WRONG_REFUSAL] = "wrong-refusal",
};

enum finding_kind parse_finding_kind(const char *name) {
  enum finding_kind kind = 0;
  while (kind < FINDING_KIND_COUNT && !g_str_equal(finding_kind_names[kind], name))
    kind++;
  return kind;
}

static trait_set collect_non_culprit_traits(const struct vffi_signature *signature, const struct isa_level *level,
                                            int culprit, bool is_minimal) {
  trait_set ignored_traits = ROLE_TRAITS;
  /* If `culprit` has UNUSUAL_TRAITS, ignore the values that have none: they only occupy registers. */
  if (is_minimal && culprit != NO_VALUE && get_value_traits(signature, culprit, level) & UNUSUAL_TRAITS)
    ignored_traits = ~UNUSUAL_TRAITS;
  trait_set other_traits = 0;
  for (size_t i = 0; i <= signature->count; i++) {
    trait_set traits = (is_minimal ? get_minimal_signature_traits : get_value_traits)(signature, i, level);
    if ((int)i != culprit && (traits & ~ignored_traits))
      other_traits |= traits;
  }
  return other_traits;
}

trait_set get_non_culprit_traits(const struct vffi_signature *signature, const struct isa_level *level, int culprit) {
  return collect_non_culprit_traits(signature, level, culprit, false);
}

struct class *create_class(const struct target *target, const struct isa_level *level, enum finding_kind kind,
                           const char *sign, int culprit, const struct vffi_signature *minimal) {
  struct class *class = g_new(struct class, 1);
  *class =
      (struct class){.pattern = {target, kind, g_strdup(sign), .other_signs = create_string_list(),
                                 .displaced_signs = create_string_list()},
                     .signature = minimal ? require_allocation(vffi_print(minimal)) : g_strdup(PLACEHOLDER_SIGNATURE),
                     .level = level,
                     .primary = class};
  if (culprit != NO_VALUE)
    class->pattern.culprit_traits = get_minimal_signature_traits(minimal, culprit, level);
  if (minimal)
    class->pattern.other_traits =
        collect_non_culprit_traits(minimal, level, culprit, true) & ~(kind == KIND_LAYOUT ? ROLE_TRAITS : 0);
  GString *cause = g_string_new(sign);
  append_trait_names(cause, " on ", class->pattern.culprit_traits);
  append_trait_names(cause, " with ", class->pattern.other_traits);
  class->cause = g_string_free(cause, false);
  g_autofree char *key = g_strdup_printf("%s %s %s", target->name, finding_kind_names[kind], class->cause);
  snprintf(class->id, sizeof class->id, "%d-%010" PRIx64, ID_VERSION, hash_text(key) >> 24);
  return class;
}

struct known_entry *add_known_entry(struct class *class) {
  if (!class->known) {
    class->known = g_new0(struct known_entry, 1);
    class->known->parties = create_string_list();
  }
  return class->known;
}

void convert_class_to_form(struct class *class, const struct class *original) {
  class->primary = original->primary;
  memcpy(class->id, original->id, sizeof class->id);
  if (original->known)
    memcpy(add_known_entry(class)->versions, original->known->versions, sizeof original->known->versions);
}

void free_class(struct class *class) {
  if (!class)
    return;
  if (class->known) {
    g_free(class->known->title);
    g_ptr_array_unref(class->known->parties);
    g_free(class->known->versions_text);
    g_free(class->known);
  }
  g_free(class->pattern.sign);
  g_ptr_array_unref(class->pattern.other_signs);
  g_ptr_array_unref(class->pattern.displaced_signs);
  g_free(class->cause);
  g_free(class->signature);
  g_free(class);
}
