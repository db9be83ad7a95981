/* Reads the case files and headers of a command, and collects all their errors in one list. Not thread-safe. */
#pragma once

#include "oracles/input/case_file.h"
#include "oracles/support/collections.h"

struct input {
  struct case_file file;
  bool is_header;        /* the importer and the compilers read it */
  bool has_only_scalars; /* it is a header without `is_header`, because the parser's reading is complete */
  bool is_in_directory;  /* the user named its directory */
  char *parse_error;     /* why a header is not also a valid case file, or nullptr */
  GPtrArray *flags;      /* a string list: the flags with which a header is read; initially empty */
};

/* The kinds of input that an input_list accepts in addition to case files. */
enum input_flag : uint8_t {
  ACCEPT_HEADERS = 1,
  ACCEPT_FUZZER_INPUTS = 2,
  ACCEPT_EMPTY_DIRECTORIES = 4,
  HAS_HEADER_FLAGS = 8, /* with ACCEPT_HEADERS: the user gave compiler flags for headers */
};

/* An input_list owns `inputs`, `diagnostics` and their elements. */
struct input_list {
  unsigned flags;
  GPtrArray *inputs;      /* of struct input */
  GPtrArray *diagnostics; /* a string list */
};

struct input_list create_input_list(unsigned flags);
void clear_input_list(struct input_list *list);
typedef struct input_list owned_input_list; /* for g_auto */
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(owned_input_list, clear_input_list)

/* Adds the file `path` to `list`, or if `path` is a directory, its .h files at any depth. */
void add_input_path(struct input_list *list, const char *path);
const struct case_file *add_input_text(struct input_list *list, const char *name, const char *text);
/* Fails with CLI_ERROR_DIAGNOSTICS if `list->diagnostics` is not empty. */
[[nodiscard]] bool validate_inputs(const struct input_list *list, GError **error);
