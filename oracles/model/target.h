/* The table of targets (an architecture with an ABI) and their ISA levels. The table is constant. */
#pragma once

#include <stdio.h>

#include "oracles/model/observation.h"

constexpr size_t TARGET_COUNT = 5;
constexpr size_t MAX_ISA_LEVELS = 6;

struct isa_level {
  const char *name;
  enum vffi_isa isa;
  const char *flag; /* the compiler flag that enables it, or nullptr */
  size_t vector_bytes;
  bool is_supported_by_qemu;
  unsigned sve_bits;
  const char *limit_flag; /* the compiler flag that disables wider vector registers, or nullptr */
};

struct target {
  const char *name;
  enum vffi_abi abi;
  const char *architecture;    /* as spelled in triples, QEMU's program names and predefined macros */
  const char *debian_packages; /* the package names of the cross compiler and its libc */
  /* Clang's target triple and flags for a non-Linux ABI, else nullptr. Only Clang emits ELF objects for such an ABI. */
  const char *triple, *flags;
  const char *prelude;           /* C code that defines the macro CONVENTION, or nullptr for the default convention */
  unsigned unsupported_features; /* vffi_features that no compiler supports, at any ISA level */
  unsigned optional_features;    /* vffi_features that are available only if a selected compiler supports them */
  bool is_lp64;
  bool has_simd_checks; /* campaigns test vffi's lane operations, array maps and vector function names */
  size_t argument_gpr_count, argument_vector_count;
  /* Prints the name of the register in `location`. `last_byte`, its highest byte with data, selects the width. */
  void (*print_register)(FILE *out, struct location location, size_t last_byte);
  size_t level_count;
  struct isa_level levels[MAX_ISA_LEVELS]; /* in ascending order */
};

extern const struct target targets[TARGET_COUNT];

/* find_target and find_isa_level ignore case, and return nullptr for an unknown `name`. */
const struct target *find_target(const char *name);
const struct isa_level *find_isa_level(const struct target *target, const char *name);
bool is_isa_level_name(const char *name);
/* Returns all targets and their ISA levels, as in "x86_64-sysv (sse2, avx, avx512), ...". The caller frees it. */
char *format_target_list();

/* Whether `target` has the host's architecture. */
bool is_host_target(const struct target *target);

/* The vffi_features that no signature can use at `level`. */
static inline unsigned get_unsupported_features(const struct target *target, const struct isa_level *level) {
  return target->unsupported_features | (level->sve_bits ? 0 : VFFI_HAS_SCALABLE);
}
