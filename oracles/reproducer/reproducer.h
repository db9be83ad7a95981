/* Generates the sources and the script that reproduce a finding without abifuzz, and a control variant that passes. A
 * reproducer owns all of its members. Not thread-safe. */
#pragma once

#include "oracles/compare/placement_table.h"
#include "oracles/compare/symptom.h"
#include "oracles/toolchains/registry.h"

struct reproducer_file {
  char *name; /* relative to the finding's directory */
  char *text;
};

struct reproducer {
  GArray *files;                 /* of struct reproducer_file; empty if only abifuzz can reproduce the finding */
  char *control;                 /* describes what the control variant changes; nullptr if there is none */
  char *gdb_command;             /* to run in the finding's directory; nullptr unless the reproducer makes a call */
  struct placement_table *table; /* the placements of all parties */
};

/* Generates the reproducer of `evidence`, which may execute test cases. If `evidence` is nullptr, `files` is empty and
 * the other members are nullptr. */
struct reproducer *create_reproducer(struct toolchain_registry *registry, const struct evidence *evidence);
void free_reproducer(struct reproducer *reproducer);
typedef struct reproducer owned_reproducer; /* for g_autoptr */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(owned_reproducer, free_reproducer)

/* Like g_shell_quote, but returns `text` unquoted if it has no special characters. The caller frees the result. */
char *quote_shell_word(const char *text);
