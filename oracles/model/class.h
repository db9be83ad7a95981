/* A class groups the findings that have one cause. It is derived from a minimal failing signature, and matches larger
 * signatures that fail with the same sign and have at least the same traits (see oracles/triage/class_registry.h).
 * A form is a further minimal signature of a class: it has its own pattern and shares the id. A class owns its strings
 * and lists, and is not thread-safe. */
#pragma once

#include "oracles/model/traits.h"
#include "oracles/model/version_range.h"

constexpr int NO_VALUE = -1; /* as a value index, where 0 is the result and arguments start at 1 */
constexpr size_t CLASS_ID_SIZE = 16;

/* The sign of a layout difference in a header is this prefix and the declaration's name. Such a class has no signature
 * that reproduces it. */
#define HEADER_LAYOUT_SIGN_PREFIX "header-layout: "

enum finding_kind {
  KIND_COMPILER_CRASH, /* a compiler crashes or times out */
  KIND_LAYOUT,         /* two parties disagree on a size, alignment or offset */
  KIND_SELF,           /* a compiler fails to call its own code */
  KIND_DIVERGENCE,     /* two compilers disagree on the placement of a value */
  KIND_CONVENTION,     /* a party violates an ABI rule other than placement */
  KIND_SUBJECT,        /* an FFI party disagrees with its oracles */
  KIND_WRONG_REFUSAL,  /* vffi refuses a signature on which the compilers agree, or the reverse */
  FINDING_KIND_COUNT,
};

extern const char *const finding_kind_names[FINDING_KIND_COUNT];

/* Returns FINDING_KIND_COUNT for an unknown `name`. */
enum finding_kind parse_finding_kind(const char *name);

/* The conditions under which a failure belongs to the class. */
struct class_pattern {
  const struct target *target;
  enum finding_kind kind;
  char *sign;
  trait_set culprit_traits; /* the traits of the culprit; 0 if there is no culprit */
  trait_set other_traits;   /* the traits of the non-culprit values, ignoring those that have only ROLE_TRAITS */
  /* The first sign (get_first_sign) of each finding that was shrunk to this class. The class id does not hash them. */
  GPtrArray *other_signs;     /* from findings whose culprit had `culprit_traits` */
  GPtrArray *displaced_signs; /* from findings whose culprit was shifted by an earlier value with `culprit_traits` */
};

/* The metadata of a class, from its case file in a known list. */
struct known_entry {
  bool is_form;        /* the case file's `class` key differs from the id computed from the class_pattern */
  bool is_unsteady;    /* the failure is not deterministic */
  char *title;         /* may be nullptr */
  GPtrArray *parties;  /* the names of the parties needed to reproduce the failure */
  char *versions_text; /* the source text of `versions` */
  struct version_range versions[MAX_VERSION_RANGES];
};

struct class {
  char id[CLASS_ID_SIZE]; /* a version number, and a hash of the target, the kind and `cause` */
  struct class_pattern pattern;
  char *cause;                   /* the sign and the traits as text */
  char *signature;               /* the minimal signature */
  const struct isa_level *level; /* the lowest ISA level at which `signature` fails */
  const struct class *primary;   /* the class of which this is a form, or the class itself */
  struct known_entry *known;     /* nullptr unless it is in a known list */
};

/* Copies `sign`. `minimal` is nullptr, and `culprit` is NO_VALUE, for a failure that involves no signature. */
struct class *create_class(const struct target *target, const struct isa_level *level, enum finding_kind kind,
                           const char *sign, int culprit, const struct vffi_signature *minimal);
/* Returns `class->known`, after creating an empty entry if it is nullptr. */
struct known_entry *add_known_entry(struct class *class);
/* Gives `class` the id, the primary and the known versions of `original`. */
void convert_class_to_form(struct class *class, const struct class *original);
/* `class` may be nullptr. */
void free_class(struct class *class);
typedef struct class owned_class; /* for g_autoptr */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(owned_class, free_class)

/* The union of the traits of all values but `culprit`, ignoring values that have only ROLE_TRAITS. */
trait_set get_non_culprit_traits(const struct vffi_signature *signature, const struct isa_level *level, int culprit);

/* Returns the title of `class` from the known list, or nullptr if it has none. */
static inline const char *get_class_title(const struct class *class) {
  return class->known ? class->known->title : nullptr;
}
