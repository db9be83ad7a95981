/* A finding is one reported failure, with the data that reports need after its test case is freed. It owns its
 * non-const strings and its lists, and borrows its class and platform. Not thread-safe. */
#pragma once

#include "oracles/model/class.h"

/* The first leaf that a call corrupted. The strings are nullptr unless the fault is FAULT_WRONG_BYTES. */
struct mismatch {
  size_t value_index;
  char *field;               /* a designator such as ".v[2]"; empty for a scalar */
  char *expected, *received; /* hexadecimal bytes */
};

struct byte_span {
  struct placement_span span;
  const char *location_kind; /* such as "gpr" */
  char location_name[24];    /* such as "rdi" or "sp+8" */
};

/* One party's placement of the result, or of all arguments, for the diagram in the HTML report. */
struct placement_view {
  const char *party; /* the party's name; nullptr if placements were not probed */
  bool is_write;
  GArray *spans; /* of struct byte_span */
};

/* The seed and iteration number that reproduce a failed check of vffi's SIMD operations, which has no signature. */
struct simd_check_round {
  bool is_set;
  uint64_t seed;
  size_t number;
};

struct finding {
  const struct class *class; /* nullptr until triage reports the finding */
  const struct platform *platform;
  char *signature;        /* as vffi_print writes it, or empty */
  size_t signature_count; /* the number of signatures assigned to the class */
  char *origin;           /* the user's file, line and function, or nullptr */
  char *sign;             /* nullptr if the sign is `class->pattern.sign` */
  int culprit;            /* the index of the first affected value, or NO_VALUE */
  bool is_cross_target;   /* a party received different values on `platform` and on another target */
  struct simd_check_round round;
  /* `parties` through `explanation` are string lists (see create_string_list). */
  GPtrArray *parties;     /* the names of the parties that disagree */
  GPtrArray *witnesses;   /* the names of the parties needed to reproduce the finding */
  GPtrArray *versions;    /* the version ranges of the parties at fault, such as "gcc 12" */
  GPtrArray *roles;       /* the get_party_role of each party at fault */
  GPtrArray *explanation; /* the lines of the finding's description */
  struct mismatch mismatch;
  struct placement_view views[2];
  /* triage_listener.on_finding sets `seconds`, `directory` and `gdb_command`. */
  double seconds;    /* since the start of the run */
  char *directory;   /* the finding's output directory, or nullptr */
  char *gdb_command; /* may be nullptr */
};

/* Creates a finding with `signature_count` 1, no culprit and empty lists. Copies `signature`; nullptr becomes "". */
struct finding *create_finding(const struct platform *platform, const char *signature);
void free_finding(struct finding *finding);
