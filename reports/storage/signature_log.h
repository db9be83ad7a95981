/* The file `tried-ID` of a stored run: the outcome of every signature, by the hash of its text. It is append-only. A
 * line that starts with `#` is a header, and applies to the hashes after it. A log is not thread-safe. */
#pragma once

#include <stdio.h>

#include "oracles/triage/queue.h"

/* A zero-initialized log is closed. */
struct signature_log {
  FILE *file;
  char *last_header;
};

/* One signature's outcome. Its pointers are valid only during the call of the signature_log_visitor. */
struct signature_log_entry {
  uint64_t hash;
  const char *header;
  const char *target, *isa;
  bool is_counted; /* whether the report's `signature_count` includes this entry */
  const GPtrArray *passed_roles, *class_ids;
};

typedef void signature_log_visitor(void *context, const struct signature_log_entry *entry);

/* Creates the file `path` and opens it as `log`. Fails if `path` exists. */
[[nodiscard]] bool create_signature_log(struct signature_log *log, const char *path, GError **error);
/* Opens `path` as `log`, truncated to `byte_count`. Changes nothing unless read_signature_log would succeed. */
[[nodiscard]] bool reopen_signature_log(struct signature_log *log, const char *path, size_t byte_count, GError **error);
/* Appends `outcome` to `log`, unless `log` is closed. The caller detects write errors with ferror. */
void append_triage_outcome(struct signature_log *log, const struct triage_outcome *outcome);
void append_signature_log_entry(struct signature_log *log, const struct signature_log_entry *entry);
void close_signature_log(struct signature_log *log);

/* Calls `visit`, which may be nullptr, for each entry in the first `byte_count` bytes of `path`. Fails unless the
 * entries are complete and well formed, and `path` is a regular file and not a symbolic link. */
[[nodiscard]] bool read_signature_log(const char *path, size_t byte_count, signature_log_visitor *visit, void *context,
                                      GError **error);
/* Returns a hash of the signature `hash`, `target` and `isa` of `entry`. */
uint64_t hash_signature_log_entry(const struct signature_log_entry *entry);
