#include "tools/cli/inputs.h"

#include <string.h>

#include "oracles/support/files.h"
#include "tools/cli/fuzzer_input.h"

static void free_input(void *element) {
  struct input *input = element;
  clear_case_file(&input->file);
  g_free(input->parse_error);
  g_ptr_array_unref(input->flags);
  g_free(input);
}

struct input_list create_input_list(unsigned flags) {
  return (struct input_list){flags, g_ptr_array_new_with_free_func(free_input), create_string_list()};
}

void clear_input_list(struct input_list *list) {
  g_ptr_array_unref(list->inputs);
  g_ptr_array_unref(list->diagnostics);
}

static struct input *add_empty_input(struct input_list *list) {
  struct input *input = g_new0(struct input, 1);
  input->flags = create_string_list();
  g_ptr_array_add(list->inputs, input);
  return input;
}

const struct case_file *add_input_text(struct input_list *list, const char *name, const char *text) {
  struct case_file *file = &add_empty_input(list)->file;
  g_autoptr(GError) error = nullptr;
  if (!parse_case_file(file, name, text, &error))
    append_string(list->diagnostics, error->message);
  return file;
}

/* Whether `file` may have directives, function bodies or unknown attributes, which vffi's parser does not support. */
static bool needs_importer(const struct case_file *file) {
  return file->types && strlen(file->text) == file->size &&
         (vffi_types_error(file->types)->status == VFFI_UNSUPPORTED || strchr(file->text, '#') ||
          strstr(file->text, "inline"));
}

/* Whether a valid case file has variadic argument types, which are not C, or SVE types, which select ISA levels. */
static bool needs_case_file_parser(const struct case_file *file) {
  for (const struct vffi_declaration *function = file->functions; function; function = function->next)
    if (function->variadic_end > function->variadic_begin || function->signature->features & VFFI_HAS_SCALABLE)
      return true;
  return false;
}

/* Whether the text of a valid case file can contain no pointee, callback type, aggregate or attribute. */
static bool has_only_scalars(const struct case_file *file) {
  return !g_regex_match_simple("[*[#]|struct|union|enum|typeof|__attribute|__vectorcall|typedef[^;(]*\\(|\\([^()]*\\(",
                               file->text, G_REGEX_RAW, 0);
}

static void add_input_file(struct input_list *list, const char *path, bool is_in_directory) {
  struct input *input = add_empty_input(list);
  const struct case_file *file = &input->file;
  input->is_in_directory = is_in_directory;
  /* Other processes read a header again, which is impossible for a pipe or for this process's standard input. */
  bool can_be_header = list->flags & ACCEPT_HEADERS && g_file_test(path, G_FILE_TEST_IS_REGULAR) &&
                       !g_str_has_prefix(path, "/dev/fd/") && !g_str_equal(path, "/dev/stdin");
  g_autoptr(GError) error = nullptr;
  if (read_case_file(&input->file, path, &error)) {
    bool is_header = can_be_header && !has_case_file_key(file) && !needs_case_file_parser(file);
    input->has_only_scalars = is_header && !(list->flags & HAS_HEADER_FLAGS) && has_only_scalars(file);
    input->is_header = is_header && !input->has_only_scalars;
    return;
  }
  if (list->flags & ACCEPT_FUZZER_INPUTS && is_fuzzer_input(file))
    return;
  input->is_header = can_be_header &&
                     (has_case_file_key(file) ? needs_importer(file) : file->types && strlen(file->text) == file->size);
  if (input->is_header)
    input->parse_error = g_strdup(error->message);
  else
    append_string(list->diagnostics, error->message);
}

void add_input_path(struct input_list *list, const char *path) {
  g_autoptr(GPtrArray) file_paths = create_string_list();
  g_autoptr(GError) error = nullptr;
  if (!g_file_test(path, G_FILE_TEST_IS_DIR))
    append_string(file_paths, path);
  else if (!list_files(path, ".h", file_paths, &error))
    append_string(list->diagnostics, error->message);
  else if (!file_paths->len && !(list->flags & ACCEPT_EMPTY_DIRECTORIES))
    append_formatted_string(list->diagnostics, "%s: the directory contains no .h file", path);
  FOR_EACH_POINTER (const char, file_path, file_paths)
    add_input_file(list, file_path, !g_str_equal(file_path, path));
}

bool validate_inputs(const struct input_list *list, GError **error) {
  g_autofree char *message = join_strings(list->diagnostics, "\n");
  if (list->diagnostics->len)
    g_set_error_literal(error, CLI_ERROR, CLI_ERROR_DIAGNOSTICS, message);
  return !list->diagnostics->len;
}
