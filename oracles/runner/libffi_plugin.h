/* Adapts libffi to the plugin interface. The adapter relies only on what the libffi manual guarantees. */
#pragma once

#include "abifuzz_plugin.h"

/* Fills `*plugin` with an adapter for the libffi at `path`. Returns nullptr on success, or the message of dlerror. */
[[nodiscard]] const char *open_libffi_plugin(struct abifuzz_plugin *plugin, const char *path);
