#include "fuzz/generator/enumeration.h"

#include <glib.h>
#include <string.h>

#include "engine/base/arithmetic.h"

#define VECTOR(lane, count) #lane " __attribute__((ext_vector_type(" #count "))) @"

/* The declarations from which enumerated types are composed. `@` is a placeholder for the declared name. */
// clang-format off
static const char *const atoms[] = {
    /* The first TRIPLE_ATOM_COUNT entries are combined in records of up to three members. */
    "float @", "long @", "double @", "char @", "int @", VECTOR(float, 4),
    /* The first PAIR_ATOM_COUNT entries are combined in records of up to two members. */
    VECTOR(float, 2), VECTOR(int, 2), VECTOR(float, 1), VECTOR(float, 8), "long double @", "__int128 @", "_Float16 @",
    "_Complex float @", "float @[2]", "float @[3]", "char @[3]", "double @[2]", "pair @",
    "struct { float a; long b; } @", "struct { float a; double b; } @", "int @ : 3", "long long @ : 40",
    "struct { long long a : 3, b : 61; } @", "int : 8", "long long : 0", "int @[0]", "long @[]", "struct {} @",
    "long @ __attribute__((packed))", "float @ __attribute__((aligned(8)))", "long @ __attribute__((aligned(16)))",
    /* The remaining entries are used directly, or as the only member of a record. */
    "_Bool @", "unsigned char @", "short @", "void *@", "__bf16 @", "__float128 @", "_Complex _Float16 @",
    "_Complex double @", "_Complex long double @", "_BitInt(7) @", "_BitInt(65) @", "_BitInt(129) @",
    "long @ __attribute__((aligned(4)))", "char @[7]", "char @[9]", "char @[17]", "float @[4]", "float @[5]",
    "double @[4]", "double @[5]", "long double @[2]", "pair @[2]", VECTOR(char, 2), VECTOR(char, 4), VECTOR(int, 1),
    VECTOR(_Float16, 2), VECTOR(double, 1), VECTOR(long long, 1), VECTOR(char, 8), VECTOR(float, 3), VECTOR(double, 2),
    VECTOR(int, 4), VECTOR(__int128, 1), VECTOR(long double, 1), VECTOR(double, 3), VECTOR(__int128, 2),
    VECTOR(float, 16), VECTOR(float, 32), "svfloat32_t @", "svbool_t @", "svint8x3_t @",
};
// clang-format on
constexpr size_t TRIPLE_ATOM_COUNT = 6;
constexpr size_t PAIR_ATOM_COUNT = 32;

/* T is the enumerated type. G and V expand to arguments that fill all but one general (G) or vector (V) register. */
static const char *const prototypes[] = {"T f(T, long, double)",
                                         "void f(long, ..., T, long, double)",
                                         "void f(double, G T, long, double)",
                                         "void f(long, V T, long, double)",
                                         "void f(G long, long, V double, T, long, double)",
                                         "void f(T, ..., long, double)",
                                         "void f(double, G ..., T, long, double)",
                                         "void f(long, V ..., T, long, double)",
                                         "void f(G long, long, V double, ..., T, long, double)"};

enum wrapper { WRAPPER_STRUCT, WRAPPER_UNION, WRAPPER_NONE };

/* A tier is the Cartesian product of the first `wrapper_count` values of enum wrapper, the first `atom_count` entries
 * of `atoms` for each member, and a range of `prototypes`. Tiers are in order of increasing complexity. */
static const struct tier {
  size_t member_count, atom_count, wrapper_count;
  size_t first_prototype, prototype_count;
} tiers[] = {{1, COUNT_OF(atoms), 3, 0, 2},
             {2, PAIR_ATOM_COUNT, 2, 0, 1},
             {1, COUNT_OF(atoms), 3, 2, COUNT_OF(prototypes) - 2},
             {2, PAIR_ATOM_COUNT, 2, 1, 2},
             {3, TRIPLE_ATOM_COUNT, 2, 0, COUNT_OF(prototypes)},
             {2, PAIR_ATOM_COUNT, 2, 3, COUNT_OF(prototypes) - 3}};

static size_t get_tier_size(const struct tier *tier) {
  size_t size = tier->wrapper_count * tier->prototype_count;
  for (size_t i = 0; i < tier->member_count; i++)
    size *= tier->atom_count;
  return size;
}

size_t get_enumeration_size() {
  size_t size = 0;
  for (size_t i = 0; i < COUNT_OF(tiers); i++)
    size += get_tier_size(&tiers[i]);
  return size;
}

/* Removes and returns the least significant digit of the mixed-radix `number`. */
static size_t pop_digit(size_t *number, size_t radix) {
  size_t digit = *number % radix;
  *number /= radix;
  return digit;
}

static void append_declaration(GString *text, const char *prefix, const char *atom, const char *name) {
  g_string_append_printf(text, "%s%s;\n", prefix, atom);
  g_string_replace(text, "@", name, 0);
}

static void append_enumerated_typedef(GString *text, const struct tier *tier, size_t *number) {
  enum wrapper wrapper = pop_digit(number, tier->wrapper_count);
  g_autoptr(GString) type = g_string_new(wrapper == WRAPPER_NONE     ? ""
                                         : wrapper == WRAPPER_STRUCT ? "struct {"
                                                                     : "union {");
  for (size_t i = 0; i < tier->member_count; i++) {
    const char *atom = atoms[pop_digit(number, tier->atom_count)];
    char digit = (char)('0' + i);
    char typedef_atom[] = {'v', digit, ' ', '@', '\0'};
    if (strstr(atom, "ext_vector_type")) { /* ext_vector_type is valid only on a typedef. */
      append_declaration(text, "typedef ", atom, (char[]){'v', digit, '\0'});
      atom = typedef_atom;
    }
    append_declaration(type, "", atom, wrapper == WRAPPER_NONE ? "T" : (char[]){'m', digit, '\0'});
  }
  g_string_append_printf(text, "typedef %s%s", type->str, wrapper == WRAPPER_NONE ? "" : "} T;\n");
}

static void append_prototype(GString *text, const char *prototype, const struct target *target) {
  for (const char *c = prototype; *c; c++) {
    if (*c == 'G' || *c == 'V')
      for (size_t i = 1; i < (*c == 'G' ? target->argument_gpr_count : target->argument_vector_count); i++)
        g_string_append(text, *c == 'G' ? "long, " : "double, ");
    else
      g_string_append_c(text, *c);
  }
  g_string_append(text, ";\n");
}

const struct vffi_signature *get_enumerated_signature(struct vffi_types *types, const struct target *target,
                                                      uint64_t seed, size_t index) {
  constexpr size_t STRIDE = 1'000'003; /* A prime above every get_tier_size(), so `index * STRIDE` is bijective. */
  const struct tier *tier = tiers;
  while (index >= get_tier_size(tier))
    index -= get_tier_size(tier++);
  size_t number = ((index * STRIDE) + (seed % get_tier_size(tier))) % get_tier_size(tier);
  g_autoptr(GString) text = g_string_new("typedef float v4f __attribute__((vector_size(16))); typedef v4f pair[2];\n");
  append_enumerated_typedef(text, tier, &number);
  append_prototype(text, prototypes[tier->first_prototype + number], target);
  const struct vffi_declaration *function = vffi_parse_for(types, target->abi, text->str, text->len);
  return function ? function->signature : nullptr;
}
