#include "reports/storage/signature_log.h"

#include <fcntl.h>
#include <inttypes.h>
#include <sys/stat.h>
#include <unistd.h>

#include "engine/base/hash.h"
#include "oracles/support/text.h"

/* The tab-separated fields of a `#` header line. HEADER_ROLES and HEADER_CLASSES have a space around each item. */
enum header_field {
  HEADER_MARKER,
  HEADER_TARGET,
  HEADER_ISA,
  HEADER_COUNTED,
  HEADER_ROLES,
  HEADER_CLASSES,
  HEADER_FIELD_COUNT
};

static constexpr size_t HASH_DIGIT_COUNT = 16;

bool create_signature_log(struct signature_log *log, const char *path, GError **error) {
  *log = (struct signature_log){.file = fopen(path, "wxe")};
  return log->file || set_system_error(error, "cannot create the signature log %s", path);
}

void append_signature_log_entry(struct signature_log *log, const struct signature_log_entry *entry) {
  if (g_strcmp0(log->last_header, entry->header) != 0) {
    g_free(log->last_header);
    log->last_header = g_strdup(entry->header);
    fputs(entry->header, log->file);
  }
  fprintf(log->file, "%016" PRIx64 "\n", entry->hash);
}

void append_triage_outcome(struct signature_log *log, const struct triage_outcome *outcome) {
  if (!log->file)
    return;
  const struct platform *platform = outcome->platform;
  g_autoptr(GPtrArray) passed_roles = create_string_list();
  for (uint32_t mask = outcome->passed_mask; mask; mask &= mask - 1)
    add_party_role(passed_roles, &platform->parties[__builtin_ctz(mask)]);
  g_autofree char *roles = join_strings(passed_roles, " ");
  g_autofree char *class_ids = join_strings(outcome->class_ids, " ");
  g_autofree char *header =
      g_strdup_printf("#\t%s\t%s\t%s\t %s \t %s \n", platform->target->name, platform->level->name,
                      outcome->is_counted ? "counted" : "extra", roles, class_ids);
  append_signature_log_entry(log, &(struct signature_log_entry){.hash = outcome->hash, .header = header});
}

void close_signature_log(struct signature_log *log) {
  if (log->file)
    fclose(log->file);
  g_free(log->last_header);
  *log = (struct signature_log){};
}

/* Returns nullptr unless `path` is a regular file: a symbolic link could point to any file, and a FIFO would block. */
static FILE *open_regular_file(const char *path, bool is_writable) {
  int descriptor = open(path, (is_writable ? O_RDWR : O_RDONLY) | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
  if (descriptor < 0)
    return nullptr;
  struct stat status;
  if (fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode))
    return require_allocation(fdopen(descriptor, is_writable ? "r+" : "r"));
  close(descriptor);
  return nullptr;
}

static void replace_tokens(GPtrArray *list, const char *text, const char *separators) {
  g_ptr_array_set_size(list, 0);
  append_tokens(list, text, separators);
}

/* Calls `visit` for each entry in the first `byte_count` bytes of `file`. Returns whether all are well formed. */
static bool visit_log_entries(FILE *file, size_t byte_count, signature_log_visitor *visit, void *context) {
  g_autoptr(GString) header = g_string_new("");
  g_autoptr(GPtrArray) fields = create_string_list();
  g_autoptr(GPtrArray) roles = create_string_list();
  g_autoptr(GPtrArray) class_ids = create_string_list();
  char line[4096];
  size_t offset = 0;
  for (; offset < byte_count && fgets(line, sizeof line, file); offset += strlen(line)) {
    if (*line == '#') {
      g_string_assign(header, line);
      replace_tokens(fields, line, "\t\n");
      if (fields->len != HEADER_FIELD_COUNT)
        return false;
      replace_tokens(roles, get_string(fields, HEADER_ROLES), " ");
      replace_tokens(class_ids, get_string(fields, HEADER_CLASSES), " ");
      continue;
    }
    char *end = nullptr;
    uint64_t hash = strtoull(line, &end, 16);
    if (!header->len || end != line + HASH_DIGIT_COUNT || *end != '\n')
      return false;
    if (visit)
      visit(context, &(struct signature_log_entry){hash, header->str, get_string(fields, HEADER_TARGET),
                                                   get_string(fields, HEADER_ISA),
                                                   *get_string(fields, HEADER_COUNTED) == 'c', roles, class_ids});
  }
  return offset == byte_count;
}

bool read_signature_log(const char *path, size_t byte_count, signature_log_visitor *visit, void *context,
                        GError **error) {
  FILE *file = open_regular_file(path, false);
  bool was_opened = file;
  bool is_valid = was_opened && visit_log_entries(file, byte_count, visit, context);
  if (file)
    fclose(file);
  return is_valid || set_error(error, "%s: the signature log %s; expected a regular file with %zu bytes of entries",
                               path, was_opened ? "is truncated or malformed" : "cannot be opened", byte_count);
}

bool reopen_signature_log(struct signature_log *log, const char *path, size_t byte_count, GError **error) {
  if (!read_signature_log(path, byte_count, nullptr, nullptr, error))
    return false;
  *log = (struct signature_log){.file = open_regular_file(path, true)};
  if (log->file && fseeko(log->file, (off_t)byte_count, SEEK_SET) == 0 &&
      ftruncate(fileno(log->file), (off_t)byte_count) == 0)
    return true;
  set_system_error(error, "cannot reopen the signature log %s for writing at offset %zu", path, byte_count);
  close_signature_log(log);
  return false;
}

uint64_t hash_signature_log_entry(const struct signature_log_entry *entry) {
  return combine_hash(combine_hash(entry->hash, hash_text(entry->target)), hash_text(entry->isa));
}
