/* Runs oracles/input/importer, which converts a C header to a case file for one target and ISA level. */
#pragma once

#include "oracles/input/inventory.h"
#include "tools/cli/job.h"

struct import {
  /* The input fields, which are borrowed. */
  const struct options *options;
  const char *header_path;
  const GPtrArray *flags; /* a string list */
  const struct target *target;
  const struct isa_level *level;
  const struct platform *platform; /* nullptr, or the one whose compilers add their preprocessor flags */

  /* The output fields, which clear_import frees. All are nullptr if the run was cancelled before the import. */
  char *text;                  /* the case file, or nullptr */
  char *error_message;         /* set if `text` is nullptr */
  struct inventory *inventory; /* if there is `text` */
};

void clear_import(struct import *import);
typedef struct import owned_import; /* for g_auto */
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(owned_import, clear_import)

/* An error other than an invalid header cancels the run. Thread-safe. */
void run_import(struct run_context *context, struct import *import);
/* `import->error_message`, and a second line that names the options which may help. The caller frees it. */
char *describe_import_error(const struct import *import);
