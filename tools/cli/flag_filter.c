#include "tools/cli/flag_filter.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

enum value_kind : uint8_t {
  VALUE_DISCARDED, /* the option and its value are not allowed */
  VALUE_MACRO,
  VALUE_DIRECTORY,
  VALUE_INCLUDED_FILE, /* relative to the working directory, or else to the include path */
};

/* An option whose value is the next argument, or is joined to `name` (with `=` if `name` starts with two dashes). */
struct value_option {
  const char *name;
  enum value_kind kind;
  const char *replacement; /* nullptr to keep `name` */
};

/* The first match applies, so a name precedes its own prefixes. */
static const struct value_option value_options[] = {
    {.name = "-include-pch"},
    {.name = "-isystem-after"},
    {.name = "-D", .kind = VALUE_MACRO},
    {.name = "-U", .kind = VALUE_MACRO},
    {.name = "-I", .kind = VALUE_DIRECTORY},
    {.name = "-iquote", .kind = VALUE_DIRECTORY},
    {.name = "-isystem", .kind = VALUE_DIRECTORY},
    {.name = "-idirafter", .kind = VALUE_DIRECTORY},
    {.name = "-isysroot", .kind = VALUE_DIRECTORY},
    {.name = "-include", .kind = VALUE_INCLUDED_FILE},
    {.name = "-imacros", .kind = VALUE_INCLUDED_FILE},
    {"--define-macro", VALUE_MACRO, "-D"},
    {"--undefine-macro", VALUE_MACRO, "-U"},
    {"--include-directory", VALUE_DIRECTORY, "-I"},
    {"--include", VALUE_INCLUDED_FILE, "-include"},
    {"--imacros", VALUE_INCLUDED_FILE, "-imacros"},
    {"--sysroot", VALUE_DIRECTORY, "-isysroot"}, /* --sysroot also affects the search for the linker */
    {.name = "-o"},
    {.name = "-MF"},
    {.name = "-MQ"},
    {.name = "-MT"},
    {.name = "-Xassembler"},
    {.name = "-Xlinker"},
    {.name = "-mllvm"},
};

/* FNM_EXTMATCH patterns of flags without a separate value. The -std pattern excludes C++ standards. */
static const char *const allowed_patterns[] = {
    "?(-)-std=@(c|gnu|iso9899:)+([0-9xy])",
    "-@(ansi|pthread|trigraphs|ffreestanding|fhosted)",
    "-fpack-struct=+([0-9])",
    "-f?(no-)@(signed-char|unsigned-char|short-enums|short-wchar|pack-struct)",
    "-f?(no-)@(ms-extensions|gnu89-inline|dollars-in-identifiers|asm)",
    nullptr,
};
static const char *const ignored_patterns[] = {
    "-m*",
    "?(-)-target?(=*)",
    "-f?(no-)@(pcc-struct-return|reg-struct-return|unsigned-bitfields|plan9-extensions|sso-struct=*)",
    nullptr,
};

static bool matches_any_pattern(const char *const *patterns, const char *argument) {
  while (*patterns && fnmatch(*patterns, argument, FNM_EXTMATCH) != 0)
    patterns++;
  return *patterns;
}

bool append_shell_words(GPtrArray *words, const char *text, GError **error) {
  g_autoptr(GString) line = g_string_new(text);
  g_string_replace(line, "\r\n", "\n", 0);
  g_auto(GStrv) argv = nullptr;
  g_autoptr(GError) parse_error = nullptr;
  if (g_shell_parse_argv(line->str, nullptr, &argv, &parse_error))
    append_string_vector(words, (const char *const *)argv);
  else if (parse_error->code != G_SHELL_ERROR_EMPTY_STRING)
    return set_error(error, "unterminated quotation or trailing backslash in '%.200s'", text);
  return true;
}

char *resolve_relative_path(const char *directory, const char *path) {
  g_autofree char *joined = g_path_is_absolute(path) ? g_strdup(path) : g_build_filename(directory, path, nullptr);
  char *real_path = realpath(joined, nullptr);
  return real_path ? real_path : g_canonicalize_filename(joined, nullptr);
}

/* Replaces `-Wp,A,B` by `A B`, and removes -Xpreprocessor and -Xclang, so that the allowlist applies to their values.
 */
static GPtrArray *unwrap_forwarded_arguments(const GPtrArray *arguments) {
  GPtrArray *unwrapped = create_string_list();
  FOR_EACH_POINTER (const char, argument, arguments) {
    if (g_str_has_prefix(argument, "-Wp,"))
      append_tokens(unwrapped, argument + strlen("-Wp,"), ",");
    else if (!g_str_equal(argument, "-Xpreprocessor") && !g_str_equal(argument, "-Xclang"))
      append_string(unwrapped, argument);
  }
  return unwrapped;
}

/* Sets `*joined_value` to nullptr if the value is the next argument. Returns nullptr if no option matches. */
static const struct value_option *find_value_option(const char *argument, const char **joined_value) {
  for (const struct value_option *option = value_options; option < value_options + G_N_ELEMENTS(value_options);
       option++) {
    if (!g_str_has_prefix(argument, option->name))
      continue;
    const char *suffix = argument + strlen(option->name);
    bool is_long = option->name[1] == '-';
    if (is_long && *suffix && *suffix != '=')
      continue;
    *joined_value = *suffix ? suffix + is_long : nullptr;
    return option;
  }
  return nullptr;
}

static bool has_precompiled_header(const char *path) {
  g_autofree char *pch_path = g_strconcat(path, ".pch", nullptr);
  g_autofree char *gch_path = g_strconcat(path, ".gch", nullptr);
  return g_file_test(pch_path, G_FILE_TEST_EXISTS) || g_file_test(gch_path, G_FILE_TEST_EXISTS);
}

static bool append_value_option(GPtrArray *flags, const struct value_option *option, const char *value,
                                const char *directory, GError **error) {
  if (!value || !*value)
    return set_error(error, "%s has no value", option->name);
  g_autofree char *path = option->kind == VALUE_MACRO ? nullptr : resolve_relative_path(directory, value);
  bool is_in_sysroot = value[0] == '=' || g_str_has_prefix(value, "$SYSROOT");
  if (option->kind == VALUE_DIRECTORY ? !is_in_sysroot : path && g_file_test(path, G_FILE_TEST_EXISTS))
    value = path;
  /* A compiler driver passes the value to its front end as a separate argument, where @FILE is a response file. */
  if (value[0] == '@' || value[0] == '-')
    return set_error(error, "the value of %s is '%s'; expected one that does not start with '%c'", option->name, value,
                     value[0]);
  const char *name = option->replacement ? option->replacement : option->name;
  /* For a plain -include, Clang's driver substitutes the precompiled header, which is valid only for the target and the
   * flags of the project's build. */
  if (g_str_equal(name, "-include") && has_precompiled_header(value))
    APPEND_STRINGS(flags, "-Xpreprocessor", name, "-Xpreprocessor", value);
  else if (strlen(name) == 2)
    append_formatted_string(flags, "%s%s", name, value);
  else
    APPEND_STRINGS(flags, name, value);
  return true;
}

bool filter_flags(const GPtrArray *arguments, const char *directory, GPtrArray *flags, GPtrArray *ignored_flags,
                  GError **error) {
  g_autoptr(GPtrArray) unwrapped = unwrap_forwarded_arguments(arguments);
  for (size_t i = 0; i < unwrapped->len; i++) {
    const char *argument = get_string(unwrapped, i);
    const char *value = nullptr;
    const struct value_option *option = find_value_option(argument, &value);
    if (option && !value && i + 1 < unwrapped->len)
      value = get_string(unwrapped, ++i);
    if (option && option->kind != VALUE_DISCARDED && !append_value_option(flags, option, value, directory, error))
      return false;
    if (!option && matches_any_pattern(allowed_patterns, argument))
      append_string(flags, argument + g_str_has_prefix(argument, "--"));
    else if (!option && matches_any_pattern(ignored_patterns, argument))
      append_unique_string(ignored_flags, argument);
  }
  return true;
}
