/* The directory for one command's temporary files. Creating paths and files in it is thread-safe. */
#pragma once

#include "oracles/support/cancellation.h"

struct scratch_directory;

/* The path of a temporary file. `g_autoptr(scratch_file) path = ...` deletes the file at the end of the scope. */
typedef char scratch_file;
void delete_scratch_file(scratch_file *path);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(scratch_file, delete_scratch_file)

/* Creates a scratch directory under $TMPDIR, or cancels the run. Also removes this user's orphaned ones. */
struct scratch_directory *create_scratch_directory(struct cancellation *cancellation);
void remove_scratch_directory(struct scratch_directory *directory);
const char *get_scratch_directory_path(const struct scratch_directory *directory);

/* An unused path that ends with `suffix`. The file is not created. */
scratch_file *create_scratch_path(struct scratch_directory *directory, const char *suffix);
/* Creates a file that contains `bytes`; a `size` of -1 means strlen(bytes). Cancels the run if the write fails. */
scratch_file *create_scratch_file(struct scratch_directory *directory, const char *suffix, const void *bytes,
                                  gssize size);
