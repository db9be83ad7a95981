#include "oracles/support/scratch_directory.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "oracles/support/files.h"

struct scratch_directory {
  struct cancellation *cancellation;
  char *path;
  int lock_descriptor; /* -1 if the directory is not locked */
  atomic_size_t file_count;
};

/* The owning process locks its directory and then creates this marker file. An unlocked directory is therefore stale if
 * it has the marker, and may still be under construction if it does not. */
static constexpr char MARKER_NAME[] = "in-use";

static int lock_directory(const char *path) {
  int descriptor = open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
  if (descriptor < 0 || flock(descriptor, LOCK_EX | LOCK_NB) == 0)
    return descriptor;
  close(descriptor);
  return -1;
}

static void remove_orphaned_directories() {
  g_autoptr(GPtrArray) paths = list_matching_paths(g_get_tmp_dir(), "abifuzz.??????");
  FOR_EACH_POINTER (const char, path, paths) {
    g_autofree char *marker_path = g_build_filename(path, MARKER_NAME, nullptr);
    struct stat status;
    int descriptor = lstat(marker_path, &status) == 0 && status.st_uid == geteuid() ? lock_directory(path) : -1;
    if (descriptor >= 0) {
      remove_tree(path);
      close(descriptor);
    }
  }
}

struct scratch_directory *create_scratch_directory(struct cancellation *cancellation) {
  struct scratch_directory *directory = g_new0(struct scratch_directory, 1);
  directory->cancellation = cancellation;
  directory->path = g_build_filename(g_get_tmp_dir(), "abifuzz.XXXXXX", nullptr);
  if (!g_mkdtemp(directory->path))
    cancel_run(cancellation, "cannot create a directory in %s: %s", g_get_tmp_dir(), g_strerror(errno));
  directory->lock_descriptor = lock_directory(directory->path);
  g_autofree char *marker_path = g_build_filename(directory->path, MARKER_NAME, nullptr);
  if (directory->lock_descriptor >= 0 && write_file(marker_path, "", 0, nullptr))
    remove_orphaned_directories();
  return directory;
}

void remove_scratch_directory(struct scratch_directory *directory) {
  remove_tree(directory->path);
  if (directory->lock_descriptor >= 0)
    close(directory->lock_descriptor);
  g_free(directory->path);
  g_free(directory);
}

const char *get_scratch_directory_path(const struct scratch_directory *directory) {
  return directory->path;
}

scratch_file *create_scratch_path(struct scratch_directory *directory, const char *suffix) {
  return g_strdup_printf("%s/%zu%s", directory->path, directory->file_count++, suffix);
}

scratch_file *create_scratch_file(struct scratch_directory *directory, const char *suffix, const void *bytes,
                                  gssize size) {
  scratch_file *path = create_scratch_path(directory, suffix);
  g_autoptr(GError) error = nullptr;
  if (!write_file(path, bytes, size, &error))
    cancel_run(directory->cancellation, "%s", error->message);
  return path;
}

void delete_scratch_file(scratch_file *path) {
  unlink(path);
  g_free(path);
}
