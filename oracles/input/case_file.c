#include "oracles/input/case_file.h"

#include "oracles/support/files.h"

const char *const case_key_names[CASE_KEY_COUNT] = {
    [KEY_FORMAT] = "abifuzz-format",
    [KEY_TARGET] = "target",
    [KEY_ISA] = "isa",
    [KEY_CLASS] = "class",
    [KEY_KIND] = "kind",
    [KEY_PARTIES] = "parties",
    [KEY_SIGN] = "sign",
    [KEY_OTHER_SIGNS] = "other-signs",
    [KEY_VICTIM_SIGNS] = "victim-signs",
    [KEY_CULPRIT] = "culprit",
    [KEY_TITLE] = "title",
    [KEY_VERSIONS] = "versions",
    [KEY_UNSTEADY] = "unsteady",
    [KEY_SEED] = "seed",
    [KEY_ROUND] = "round",
};

/* Parses the comments at the start of a file. */
struct metadata_parser {
  struct case_file *file;
  const char *start;
  const char *value_positions[CASE_KEY_COUNT];
  bool is_case_file; /* an earlier pass found a key that only a case file has */
  GError **error;
};

/* Sets the error, prefixed with the line and column of `position`, and returns false. */
[[gnu::format(printf, 3, 4)]] static bool set_syntax_error(const struct metadata_parser *parser, const char *position,
                                                           const char *format, ...) {
  unsigned line = 1;
  unsigned column = 1;
  for (const char *c = parser->start; c < position; c++) {
    bool is_line_end = *c == '\n' || (*c == '\r' && c[1] != '\n');
    line += is_line_end;
    column = is_line_end ? 1 : column + 1;
  }
  g_autofree char *message = FORMAT_ARGUMENTS(format);
  return set_error(parser->error, "%s:%u:%u: %s", parser->file->name, line, column, message);
}

static const char *skip_blanks(const char *text) {
  return text + strspn(text, " \t");
}

/* Whether a comment such as "Target: embedded boards" is documentation, and neither a key nor a mistyped one.
 * `is_exact_key` means that the comment starts with `//` and has the key in lower case. */
static bool is_prose(enum case_key key, const char *value, bool is_exact_key) {
  if ((key != KEY_TARGET && key != KEY_ISA) || (key == KEY_TARGET ? !!find_target(value) : is_isa_level_name(value)))
    return false;
  const char *mistyped_value = is_exact_key ? "(?i)^\\S*$|^(x86|aarch64|sve)\\S* \\S+$|sysv|aapcs"
                                            : "(?i)^\\S*(sysv|aapcs|win64|vectorcall)\\S*$";
  return !g_regex_match_simple(mistyped_value, value, G_REGEX_RAW, 0);
}

static bool parse_comment(struct metadata_parser *parser, const char *comment, const char *end) {
  bool is_line_comment = comment[-1] == '/';
  comment = skip_blanks(comment);
  for (size_t key = 0; key < CASE_KEY_COUNT; key++) {
    size_t length = strlen(case_key_names[key]);
    if (g_ascii_strncasecmp(comment, case_key_names[key], length) != 0 || *skip_blanks(comment + length) != ':')
      continue;
    const char *position = skip_blanks(skip_blanks(comment + length) + 1);
    while (end > position && (g_ascii_isspace(end[-1]) || end[-1] == '\v'))
      end--;
    g_autofree char *text = g_strndup(position, end - position);
    if (!parser->is_case_file && is_prose(key, text, is_line_comment && g_str_has_prefix(comment, case_key_names[key])))
      continue;
    g_autofree char *previous = parser->file->values[key];
    const char *value = parser->file->values[key] = g_steal_pointer(&text);
    parser->value_positions[key] = position;
    if (previous && !g_str_equal(previous, value) && (key == KEY_TARGET || key == KEY_ISA))
      return set_syntax_error(parser, comment, "a second, different '%s': '%.60s' conflicts with '%.60s'",
                              case_key_names[key], value, previous);
  }
  return true;
}

static bool parse_comments(struct metadata_parser *parser) {
  for (const char *next = parser->start; next;) {
    next += strspn(next, " \t\r\n\f\v");
    bool is_block = strncmp(next, "/*", 2) == 0;
    if (!is_block && strncmp(next, "//", 2) != 0)
      break;
    const char *line_end = next + strcspn(next, "\r\n");
    const char *end = is_block ? strstr(next + 2, "*/") : line_end;
    if (end && end <= line_end && !parse_comment(parser, next + 2, end))
      return false;
    next = end && is_block ? end + 2 : end;
  }
  return true;
}

static bool reject_value(const struct metadata_parser *parser, enum case_key key, const char *expected) {
  g_autofree char *choices = format_target_list();
  return set_syntax_error(parser, parser->value_positions[key], "'%.60s' is not %s; there are %s",
                          parser->file->values[key], expected, choices);
}

static bool validate_metadata(const struct metadata_parser *parser) {
  struct case_file *file = parser->file;
  const char *version = file->values[KEY_FORMAT];
  const char *target_name = file->values[KEY_TARGET];
  const char *isa = file->values[KEY_ISA];
  if (version && strtol(version, nullptr, 10) > CASE_FORMAT_VERSION)
    return set_syntax_error(parser, parser->value_positions[KEY_FORMAT],
                            "format %.20s needs a newer abifuzz; this one reads format %d", version,
                            CASE_FORMAT_VERSION);
  file->target = target_name ? find_target(target_name) : nullptr;
  if (target_name && !file->target)
    return reject_value(parser, KEY_TARGET, "a target");
  if (isa && !(file->target ? find_isa_level(file->target, isa) != nullptr : is_isa_level_name(isa)))
    return reject_value(parser, KEY_ISA, file->target ? "an ISA level of this target" : "an ISA level");
  return true;
}

const struct vffi_declaration *parse_case_functions(const struct case_file *file, const struct target *target) {
  if (file->functions && target == (file->target ? file->target : targets))
    return file->functions;
  return vffi_parse_for(file->types, target->abi, file->text, file->size);
}

/* Returns the first character from `text` on that is neither whitespace nor in a comment. */
static char *skip_whitespace_and_comments(char *text) {
  for (;;) {
    text += strspn(text, " \t\r\n\f\v");
    char *block_end = strncmp(text, "/*", 2) == 0 ? strstr(text + 2, "*/") : nullptr;
    if (!block_end && strncmp(text, "//", 2) != 0)
      return text;
    text = block_end ? block_end + 2 : text + strcspn(text, "\r\n");
  }
}

/* If the line at `text` starts with a match of `pattern`, sets `*length` to the length of the match and returns its
 * first group, which the caller frees. Otherwise returns nullptr. */
static char *match_directive(const char *text, const char *pattern, size_t *length) {
  g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, nullptr);
  g_autoptr(GMatchInfo) match = nullptr;
  int end = 0;
  if (!g_regex_match_full(regex, text, (gssize)strcspn(text, "\r\n"), 0, G_REGEX_MATCH_ANCHORED, &match, nullptr))
    return nullptr;
  g_match_info_fetch_pos(match, 0, nullptr, &end);
  *length = end;
  return g_match_info_fetch(match, 1);
}

/* Replaces the three directives of an include guard with spaces, which keeps all lines and columns. */
static void erase_include_guard(char *text) {
  size_t lengths[3] = {};
  char *condition = skip_whitespace_and_comments(text);
  g_autofree char *tested_name = match_directive(
      condition, "#\\s*(?|ifndef\\s+(\\w+)|if\\s*!\\s*defined(?|\\s+(\\w+)|\\s*\\(\\s*(\\w+)\\s*\\)))", &lengths[0]);
  if (!tested_name)
    return;
  char *definition = skip_whitespace_and_comments(condition + lengths[0]);
  char *end = strrchr(text, '#');
  g_autofree char *defined_name =
      match_directive(definition, "#\\s*define\\s+(\\w+)(\\s+1\\b)?(?=\\s*($|/[*/]))", &lengths[1]);
  g_autofree char *end_keyword = match_directive(end, "#\\s*(endif)\\b", &lengths[2]);
  char *directives[] = {condition, definition, end};
  for (size_t i = 0; end_keyword && g_strcmp0(tested_name, defined_name) == 0 && i < G_N_ELEMENTS(directives); i++)
    memset(directives[i], ' ', lengths[i]);
}

static bool parse_contents(struct case_file *file, GError **error) {
  struct metadata_parser parser = {.file = file, .start = file->text, .error = error};
  if (g_str_has_prefix(file->text, UTF8_BYTE_ORDER_MARK))
    parser.start += strlen(UTF8_BYTE_ORDER_MARK);
  erase_include_guard(file->text + (parser.start - file->text));
  if (!parse_comments(&parser))
    return false;
  parser.is_case_file = has_case_file_key(file);
  if ((parser.is_case_file && !parse_comments(&parser)) || !validate_metadata(&parser))
    return false;
  file->types = require_allocation(vffi_types_new());
  file->functions = parse_case_functions(file, file->target ? file->target : targets);
  const struct vffi_error *cause = vffi_types_error(file->types);
  return file->functions || set_error(error, "%s:%u:%u: %s", file->name, cause->line, cause->column, cause->message);
}

bool read_case_file(struct case_file *file, const char *path, GError **error) {
  *file = (struct case_file){.name = g_strdup(path)};
  file->text = read_file(path, VFFI_MAX_TEXT, &file->size, error);
  return file->text && parse_contents(file, error);
}

bool parse_case_file(struct case_file *file, const char *name, const char *text, GError **error) {
  *file = (struct case_file){.name = g_strdup(name), .text = g_strdup(text), .size = strlen(text)};
  return parse_contents(file, error);
}

void clear_case_file(struct case_file *file) {
  for (size_t key = 0; key < CASE_KEY_COUNT; key++)
    g_free(file->values[key]);
  vffi_types_free(file->types);
  g_free(file->name);
  g_free(file->text);
  *file = (struct case_file){};
}
