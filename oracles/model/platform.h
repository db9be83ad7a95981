/* A platform is a target at one ISA level, with its parties and the commands that link and run code for it. This is
 * data only: oracles/toolchains fills it in, and a unit test can build one without a compiler. A platform borrows its
 * compilers and libraries. Once built it is read-only, so threads can share it. */
#pragma once

#include "engine/introspection.h"
#include "oracles/model/party_id.h"
#include "oracles/model/target.h"
#include "oracles/support/collections.h"

constexpr size_t MAX_PLATFORMS = TARGET_COUNT * MAX_ISA_LEVELS;

/* A compiler for one target. It owns its non-const strings and its string lists. */
struct compiler {
  GPtrArray *program; /* the executable, and the flag that selects the target */
  GPtrArray *flags;   /* the user's flags from --cc */
  struct party_id id; /* `id.mode` is nullptr */
  const char *name;   /* get_party_name(id), such as "gcc-12"; nullptr if the compiler is unusable */
  const char *family; /* "gcc", "clang", "tcc" or "cc" */
  long major_version;
  char *version;             /* such as "12.2.0" */
  char *identity;            /* see compute_compiler_identity; nullptr if its objects cannot be cached */
  char *runtime_archive;     /* an archive that its code needs in addition to libgcc, or nullptr */
  unsigned features;         /* the vffi_features that it supports */
  enum vffi_dialect dialect; /* the dialect of `family`, without a version */
  /* The profile of `major_version`, or the family's newest profile if `major_version` exceeds all profiles.
   * nullptr for any other compiler, and if a flag may change the ABI. */
  const struct profile *profile;
  char *profile_note;         /* why `profile` does not match `major_version`, or nullptr */
  size_t default_vector_size; /* x86-64: the size in bytes of the widest register that it uses without ISA flags */
  bool has_default_sanitizer; /* it enables UBSan by default, as `zig cc` does */
  char *error_message;        /* why it is unusable for the target, or nullptr */
  bool lacks_abi;             /* `error_message` is set because `family` does not support the ABI */
  bool is_broken;             /* `error_message` is set because it cannot preprocess C */
};

/* A libffi build or a plugin for one target. It owns its strings and `call_modes`. */
struct library {
  struct library_file file;
  char *product, *version; /* such as "libffi" and "3.8.0"; nullptr if the library is unusable */
  GPtrArray *call_modes;   /* such as "call" and "closure" */
  char *error_message;     /* why it is unusable for the target, or nullptr */
};

/* A party: a compiler at one optimization level, vffi in one dialect, or one call mode of libffi or a plugin. */
struct party {
  struct party_id id;
  const char *name, *family; /* from get_party_name(id) and get_party_family(id) */
  struct party_role role;
  const struct compiler *compiler; /* nullptr unless `id.kind` is PARTY_COMPILED */
  const struct library *library;   /* nullptr unless it is PARTY_FOREIGN */
  const char *version;             /* matched against the version ranges of known classes; nullptr for vffi */
  /* Set for a vffi party that follows the profile of the second or a later GCC or Clang of a run. The --cc options
   * imply it, so the stored settings of the run omit it. */
  bool is_implied;
};

struct object_cache {
  const char *directory; /* nullptr disables the cache */
  size_t max_bytes;
};

struct platform {
  const struct target *target;
  const struct isa_level *level;
  GPtrArray *emulator_command; /* QEMU and its options; empty unless `is_emulated` */
  GPtrArray *linker_command;
  char *runner_path;
  bool is_emulated;
  unsigned missing_features; /* the vffi_features that no signature can use on this platform */
  struct object_cache cache;
  size_t party_count;
  struct party parties[MAX_PARTIES]; /* compilers first, each with its optimization levels adjacent */
};

/* The new platform has no parties and empty command lists. */
struct platform *create_platform(const struct target *target, const struct isa_level *level);
void free_platform(struct platform *platform);
typedef struct platform owned_platform; /* for g_autoptr */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(owned_platform, free_platform)

/* Each add_*_party function appends a party to `platform` and returns it. `platform` borrows all string arguments. */
struct party *add_compiler_party(struct platform *platform, const struct compiler *compiler,
                                 const char *optimization_level);
struct party *add_vffi_party(struct platform *platform, struct party_id id, enum vffi_dialect dialect);
/* Appends the party for `library->call_modes[mode_index]`. `library_index` is the index of `library` among the run's
 * libffi builds and plugins. `ordinal` becomes party_id.ordinal. */
struct party *add_library_party(struct platform *platform, const struct library *library, size_t library_index,
                                size_t mode_index, size_t ordinal);

/* A new string list with the command that compiles for `party`. The caller appends the source file and `-o`. */
GPtrArray *create_compile_command(const struct platform *platform, const struct party *party);
/* A new string list with the command that runs `program`, which is built for the platform. */
GPtrArray *create_launch_command(const struct platform *platform, const char *program);
/* Appends libgcc and the compilers' other runtime archives to the string list `link_command`. */
void add_runtime_archives(GPtrArray *link_command, const struct platform *platform);

/* Appends get_party_role(party->id) to the string list `roles`, unless it is already there. */
static inline void add_party_role(GPtrArray *roles, const struct party *party) {
  append_unique_string(roles, get_party_role(party->id));
}

static inline uint32_t get_all_parties_mask(const struct platform *platform) {
  return (uint32_t)(((uint64_t)1 << platform->party_count) - 1);
}

/* Returns a unique index below MAX_PLATFORMS for the pair of `target` and `level`. */
static inline size_t get_level_index(const struct target *target, const struct isa_level *level) {
  return ((target - targets) * MAX_ISA_LEVELS) + (level - target->levels);
}

static inline size_t get_platform_index(const struct platform *platform) {
  return get_level_index(platform->target, platform->level);
}

static inline struct vffi_target get_engine_target(const struct platform *platform) {
  return (struct vffi_target){
      .abi = platform->target->abi, .isa = platform->level->isa, .sve_bits = platform->level->sve_bits};
}
