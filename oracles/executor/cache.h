/* A cache of compiled objects, keyed by the compiler's identity, the command and the source. It never stores a failure
 * or a verdict. Threads and processes may share the directory. I/O errors are treated as cache misses. */
#pragma once

#include "oracles/model/platform.h"

/* Returns the cache path for the object that `command` compiles from `source`; the caller frees it. Returns nullptr
 * without `cache->directory` or `compiler->identity`. */
char *get_cache_entry_path(const struct object_cache *cache, const struct compiler *compiler, const GPtrArray *command,
                           const char *source);
/* Copies the object at `entry_path` to `object_path`. Returns false if the entry is missing or corrupt. */
bool fetch_cached_object(const char *entry_path, const char *object_path);
/* Copies `object_path` to `entry_path`, and evicts least recently used entries to stay within `cache->max_bytes`. */
void store_cached_object(const struct object_cache *cache, const char *entry_path, const char *object_path);
