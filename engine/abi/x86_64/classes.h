/* Eightbyte classification (x86-64 psABI 3.2.3). The psABI leaves many types unspecified, and a compiler's quirks
 * follow from its algorithm, so GCC and Clang each have a classifier. With no quirks, the two classifiers agree. */
#pragma once

#include "engine/abi/placement.h"

enum eightbyte_class : uint8_t { NO_CLASS, INTEGER, SSE, SSEUP, X87, X87UP, COMPLEX_X87, MEMORY };

constexpr size_t MAX_EIGHTBYTES = 8;

/* A type that is passed in memory has MEMORY in its first eightbyte. */
struct classes {
  enum eightbyte_class eightbytes[MAX_EIGHTBYTES];
};
constexpr struct classes IN_MEMORY = {{MEMORY}};

struct classifier {
  struct abi_rules *rules;
  bool is_named;         /* psABI 3.5.7: an unnamed vector of more than 16 bytes has class MEMORY */
  bool drops_upper_half; /* classify only the first eightbyte of 1 x __int128, as GCC does in a record */
};

struct classes vf_classify_as_gcc(struct classifier classifier, const struct vffi_type *type, size_t offset);
struct classes vf_classify_as_clang(struct classifier classifier, const struct vffi_type *type);
/* Whether `type` is a record that contains a vector of one __int128, and GCC omits the record's second eightbyte. */
bool vf_does_gcc_drop_upper_half(const struct vffi_type *type, struct abi_rules *rules);
/* The eightbyte classes of the record `type` after Clang coerces each eightbyte in `classes` to an LLVM type. */
struct classes vf_coerce_classes(const struct vffi_type *type, struct classes classes);
/* Whether Clang coerces the SSE eightbyte at `offset` to a vector type, such as <2 x float>. */
bool vf_is_coerced_to_vector(const struct vffi_type *type, size_t offset);

static inline size_t get_type_size(struct classifier classifier, const struct vffi_type *type) {
  return get_layout(type, classifier.rules->model)->size;
}

static inline bool can_use_vector_register(struct classifier classifier, size_t size) {
  return size <= 16 || (classifier.is_named && can_fit_vector_register(classifier.rules, size));
}

static inline bool is_x87_class(enum eightbyte_class class) {
  return class >= X87 && class <= COMPLEX_X87;
}

/* psABI 3.2.3, aggregate rule 4 (a) to (f): the class of an eightbyte that contains fields of classes `a` and `b`. */
static inline enum eightbyte_class merge_classes(enum eightbyte_class a, enum eightbyte_class b) {
  if (a == b || b == NO_CLASS)
    return a;
  if (a == NO_CLASS)
    return b;
  if (a == MEMORY || b == MEMORY)
    return MEMORY;
  if (a == INTEGER || b == INTEGER)
    return INTEGER;
  return is_x87_class(a) || is_x87_class(b) ? MEMORY : SSE;
}

/* psABI 3.2.3, aggregate rule 5 (a) to (d): the post-merger cleanup of the first `count` eightbytes of `classes`. GCC
 * and Clang apply it at every nesting level. */
static inline struct classes apply_post_merger(struct classes classes, size_t count) {
  for (size_t i = 0; i < count; i++) {
    enum eightbyte_class previous = i ? classes.eightbytes[i - 1] : NO_CLASS;
    if (classes.eightbytes[i] == MEMORY || (classes.eightbytes[i] == X87UP && previous != X87) ||
        (count > 2 && classes.eightbytes[i] != (i ? SSEUP : SSE)))
      return IN_MEMORY;
    if (classes.eightbytes[i] == SSEUP && previous != SSE && previous != SSEUP)
      classes.eightbytes[i] = SSE;
  }
  return classes;
}
