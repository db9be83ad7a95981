/* Allocates executable memory for stubs, loops and trampolines. The functions are thread-safe and may be used after
 * fork. */
#pragma once

#include "engine/jit/code.h"

struct installed_code {
  const void *entry;
  struct code_chunk *chunk; /* a reference, to be released with vf_release_code */
};

enum install_status {
  INSTALL_OK,
  INSTALL_FAILED,    /* `error` is set */
  INSTALL_FORBIDDEN, /* the system denies executable memory permanently */
};

typedef void code_generator(struct code *code, void *context);

[[nodiscard]] enum install_status vf_install_code(const struct code *code, struct installed_code *installed,
                                                  struct vffi_error *error);
/* Installs the code that `generate` emits for `context`. Calls `generate` again if the code overflows a buffer. */
[[nodiscard]] enum install_status vf_generate_code(code_generator *generate, void *context,
                                                   struct installed_code *installed, struct vffi_error *error);
/* Releases one reference to `chunk`, which may be null. */
void vf_release_code(struct code_chunk *chunk);
