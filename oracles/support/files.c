#include "oracles/support/files.h"

#include <errno.h>
#include <fnmatch.h>
#include <fts.h>
#include <ftw.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FTS, fts_close)

char *read_file(const char *path, size_t size_limit, size_t *size, GError **error) {
  FILE *stream = fopen(path, "rbe");
  g_autoptr(GString) contents = g_string_new(nullptr);
  char block[1 << 16];
  while (stream && contents->len <= size_limit && !feof(stream) && !ferror(stream))
    g_string_append_len(contents, block, (gssize)fread(block, 1, sizeof block, stream));
  bool was_read = (stream && !ferror(stream)) || set_system_error(error, "cannot read %s", path);
  if (stream)
    fclose(stream);
  if (!was_read)
    return nullptr;
  if (contents->len > size_limit) {
    g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_NOMEM, "%s exceeds the limit of %zu bytes", path, size_limit);
    return nullptr;
  }
  if (size)
    *size = contents->len;
  return g_string_free(g_steal_pointer(&contents), false);
}

bool write_file(const char *path, const void *bytes, gssize size, GError **error) {
  if (g_file_set_contents(path, bytes, size, error))
    return true;
  g_prefix_error(error, "cannot write %s: ", path);
  return false;
}

bool create_directories(const char *path, GError **error) {
  return (g_mkdir_with_parents(path, 0777) == 0 && access(path, W_OK) == 0) ||
         set_system_error(error, "cannot write to the directory %s", path);
}

static int compare_entry_names(const FTSENT **left, const FTSENT **right) {
  return strcmp((*left)->fts_name, (*right)->fts_name);
}

static bool collect_files(const char *directory, const char *extension, int link_option, GPtrArray *paths,
                          GError **error) {
  g_autoptr(FTS) traversal =
      fts_open((char *[]){(char *)directory, nullptr}, FTS_NOCHDIR | link_option, compare_entry_names);
  if (!traversal)
    return set_system_error(error, "cannot list the directory %s", directory);
  for (FTSENT *entry = fts_read(traversal); entry; entry = fts_read(traversal)) {
    const char *dot = strrchr(entry->fts_name, '.');
    if (entry->fts_level > 0 && entry->fts_name[0] == '.') {
      fts_set(traversal, entry, FTS_SKIP);
    } else if (entry->fts_info == FTS_DNR || entry->fts_info == FTS_NS || entry->fts_info == FTS_ERR) {
      errno = entry->fts_errno;
      return set_system_error(error, "cannot read %s", entry->fts_path);
    } else if ((entry->fts_info == FTS_F || entry->fts_info == FTS_SLNONE) &&
               (!extension || strcasecmp(dot ? dot : "", extension) == 0)) {
      append_string(paths, entry->fts_path);
    }
  }
  return true;
}

bool list_files(const char *directory, const char *extension, GPtrArray *paths, GError **error) {
  return collect_files(directory, extension, FTS_LOGICAL, paths, error);
}

GPtrArray *list_matching_paths(const char *directory, const char *pattern) {
  GPtrArray *paths = create_string_list();
  g_autoptr(GDir) entries = g_dir_open(directory, 0, nullptr);
  for (const char *name; entries && (name = g_dir_read_name(entries));)
    if (fnmatch(pattern, name, FNM_EXTMATCH) == 0)
      append_formatted_string(paths, "%s/%s", directory, name);
  return paths;
}

static bool copy_file(const char *source, const char *destination, GError **error) {
  struct stat status;
  if (lstat(source, &status) != 0)
    return set_system_error(error, "cannot stat %s to copy it to %s", source, destination);
  size_t size = 0;
  g_autofree char *bytes = read_file(source, SIZE_MAX, &size, error);
  g_autofree char *parent = g_path_get_dirname(destination);
  return bytes && create_directories(parent, error) && write_file(destination, bytes, (gssize)size, error) &&
         (chmod(destination, status.st_mode & 0777) == 0 ||
          set_system_error(error, "cannot set the mode of %s to %03o", destination, status.st_mode & 0777));
}

bool copy_tree(const char *source, const char *destination, GError **error) {
  g_autoptr(GPtrArray) paths = create_string_list();
  if (!collect_files(source, nullptr, FTS_PHYSICAL, paths, error))
    return false;
  FOR_EACH_POINTER (const char, path, paths) {
    g_autofree char *copy_path = g_strconcat(destination, path + strlen(source), nullptr);
    if (!copy_file(path, copy_path, error))
      return false;
  }
  return true;
}

static int remove_entry(const char *path, const struct stat *, int, struct FTW *) {
  remove(path);
  return 0;
}

void remove_tree(const char *path) {
  nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

void remove_matching_paths(const char *directory, const char *pattern) {
  g_autoptr(GPtrArray) paths = list_matching_paths(directory, pattern);
  FOR_EACH_POINTER (const char, path, paths)
    remove_tree(path);
}
