/* The identity of a party, with the only parser and printer of the names that reports and case files contain:
 *
 *   PARTY_COMPILED   PRODUCT[-VERSION][ FLAGS][ #ORDINAL] -MODE     gcc-12 -O2, clang-22 -fpack-struct #2 -O0
 *   PARTY_VFFI       vffi[-VERSION][-MODE]                          vffi, vffi-gcc-12, vffi-clang-interpreter
 *   PARTY_FOREIGN    PRODUCT-VERSION MODE[ #ORDINAL]                libffi-3.4.4 call
 *
 * An id is a plain value. Every string that these functions return is interned: it is never freed. All functions are
 * thread-safe. */
#pragma once

#include "oracles/model/observation.h"

struct party_id {
  enum party_kind kind;
  const char *product; /* "gcc", "libffi", "vffi" */
  /* `version`, `flags` and `mode` may be nullptr. */
  const char *version; /* a compiler's major version, a library's full version, or vffi's dialect ("gcc", "gcc-12") */
  const char *flags;   /* the user's compiler flags */
  const char *mode;    /* the optimization level ("O2"), a library's call mode ("call"), or INTERPRETER_MODE */
  size_t ordinal;      /* the 1-based index of its --cc or --ffi option if its name is a duplicate, or else 0 */
};

#define INTERPRETER_MODE "interpreter"

/* Parses any `name`, ignoring leading spaces. A name in neither compiler nor vffi syntax has kind PARTY_FOREIGN. */
struct party_id parse_party_id(const char *name);
/* Returns the party name for `id`, such as "gcc-12 -O2", or "gcc-12" if `id.mode` is nullptr. */
const char *get_party_name(struct party_id id);

/* get_party_family returns a version-independent name, such as "clang", "vffi" or "libffi-call". get_party_role returns
 * the same name, followed for a compiler by its optimization level, as in "clang/O2". */
const char *get_party_family(struct party_id id);
const char *get_party_role(struct party_id id);

/* Whether `party` can replay a finding of `recorded`, as "gcc-13 -O2" can for "gcc-12 -O2": `product` and `mode` are
 * equal, and for PARTY_FOREIGN so is `ordinal`. Always false for PARTY_VFFI. */
bool can_substitute_party(struct party_id party, struct party_id recorded);
/* The --cc value that selects the compiler of `id` by name: "tcc", or "gcc" or "clang" with an optional "-N". Otherwise
 * nullptr, as for a compiler with flags, so that a case file cannot make abifuzz execute an arbitrary command. */
const char *get_compiler_request(struct party_id id);
bool is_vffi_interpreter(struct party_id id);
