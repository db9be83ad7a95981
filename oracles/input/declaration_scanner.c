#include "oracles/input/declaration_scanner.h"

/* Each list of words starts and ends with a space. */

/* These attributes affect neither the layout of a type nor the calling convention. */
static const char NEUTRAL_ATTRIBUTES[] =
    " _Noreturn access acquire_handle alias align_value alloc_align alloc_size always_inline analyzer_noreturn "
    "annotate "
    "artificial assume_aligned availability btf_decl_tag btf_type_tag callback cdecl cf_consumed "
    "cf_returns_not_retained "
    "cf_returns_retained cold common const constructor convergent counted_by counted_by_or_null deprecated "
    "designated_init destructor diagnose_as_builtin diagnose_if dllexport dllimport enum_extensibility error "
    "externally_visible fastcall fd_arg fd_arg_read fd_arg_write flag_enum flatten format format_arg gnu_inline hot "
    "ifunc leaf lifetimebound malloc may_alias maybe_unused min_vector_width minsize no_address_safety_analysis no_icf "
    "no_instrument_function no_profile_instrument_function no_sanitize no_sanitize_address no_sanitize_memory "
    "no_sanitize_thread no_sanitize_undefined no_stack_protector no_thread_safety_analysis noclone nocommon nodebug "
    "noderef nodiscard noescape noinline noipa nonnull nonnull_if_nonzero nonstring noplt noreturn nothrow "
    "null_terminated_string_arg optnone ownership_holds ownership_returns ownership_takes pure release_handle "
    "reproducible retain returns_nonnull returns_twice section sentinel simd sized_by sized_by_or_null stdcall "
    "strict_flex_array swift_name symver tls_model unavailable unsequenced unused use_handle used visibility "
    "warn_if_not_aligned warn_unused warn_unused_result warning weak weakref ";
/* The queries of an inventory measure the effect of these attributes. */
static const char MEASURED_ATTRIBUTES[] =
    " aarch64_vector_pcs aligned ext_vector_type gcc_struct mode ms_abi ms_struct neon_polyvector_type "
    "neon_vector_type packed sysv_abi vector_size ";
static const char UNCHECKED_KEYWORDS[] =
    " __arm_agnostic __arm_in __arm_inout __arm_locally_streaming __arm_new __arm_out __arm_preserves __arm_streaming "
    "__arm_streaming_compatible ";
/* The parenthesized operand of these keywords declares nothing. */
static const char OPERAND_KEYWORDS[] = " _Alignas _Atomic _BitInt _Static_assert __asm __asm__ __declspec __typeof "
                                       "__typeof__ __typeof_unqual__ alignas asm static_assert typeof typeof_unqual ";
static const char TYPE_KEYWORDS[] = " _Bool _Complex _Float128 _Float16 _Float32 _Float32x _Float64 _Float64x __bf16 "
                                    "__float128 __int128 bool char double float int long short signed unsigned void ";
/* Qualifiers, storage classes and function specifiers. */
static const char IGNORED_KEYWORDS[] = " _Noreturn __const __extension__ __inline __inline__ __restrict __restrict__ "
                                       "__volatile__ const extern inline register restrict static volatile ";

struct token {
  const char *text;
  size_t length; /* 0 at the end of the text */
};

struct scanner {
  const char *position;
  bool is_clang;
  const char *path; /* interned */
  unsigned line;
  bool is_in_system_header;
  const char *active_pragma; /* the unchecked construct that a pragma applies to functions, interned; or nullptr */
  GPtrArray *saved_pragmas;  /* the stack of earlier values of `active_pragma` */
  GArray *tokens;            /* of the current declaration, without attributes, keyword operands and braces' contents */
  bool has_omitted_type;     /* `tokens` lacks the operand of a keyword, or an attribute that forms a type */
  struct scanned_declaration declaration;
};

static bool is_token(struct token token, const char *text) {
  return strlen(text) == token.length && memcmp(token.text, text, token.length) == 0;
}

static bool is_identifier_character(char character) {
  return g_ascii_isalnum(character) || character == '_' || character == '$' || (character & 0x80);
}

static bool is_identifier(struct token token) {
  return token.length && is_identifier_character(*token.text) && !g_ascii_isdigit(*token.text);
}

static bool is_listed_word(struct token token, const char *words) {
  if (!is_identifier(token))
    return false;
  for (const char *word = words; (word = memmem(word, strlen(word), token.text, token.length)); word++)
    if (word[-1] == ' ' && word[token.length] == ' ')
      return true;
  return false;
}

static bool is_tag_keyword(struct token token) {
  return is_listed_word(token, " enum struct union ");
}

static bool is_unchecked_attribute(const struct scanner *scanner, struct token name) {
  /* GCC ignores `vectorcall`, and Clang's calls with it are checked on their own target. */
  return !is_listed_word(name, NEUTRAL_ATTRIBUTES) && !is_listed_word(name, MEASURED_ATTRIBUTES) &&
         !(scanner->is_clang && is_token(name, "vectorcall"));
}

static struct token remove_underscores(struct token name) {
  bool has_underscores =
      name.length > 4 && memcmp(name.text, "__", 2) == 0 && memcmp(name.text + name.length - 2, "__", 2) == 0;
  return has_underscores ? (struct token){name.text + 2, name.length - 4} : name;
}

static void process_pragma(struct scanner *scanner, const char *pragma) {
  g_auto(GStrv) groups = g_regex_split_simple("^\\s*(?:GCC\\s+(push_options|pop_options|reset_options|target)|clang\\s+"
                                              "attribute\\s*(?:\\w+\\.)?(push|pop|(?=\\()))(?:\\W*(?:__attribute__|"
                                              "\\w+::)?\\W*(\\w+))?",
                                              pragma, G_REGEX_RAW, 0);
  size_t group_count = g_strv_length(groups);
  if (group_count < 3)
    return;
  const char *action = *groups[1] ? groups[1] : groups[2];
  GPtrArray *stack = scanner->saved_pragmas;
  if (g_str_has_prefix(action, "push"))
    g_ptr_array_add(stack, (void *)scanner->active_pragma);
  if (g_str_has_prefix(action, "pop") && stack->len)
    scanner->active_pragma = g_ptr_array_remove_index(stack, stack->len - 1);
  else if (g_str_equal(action, "reset_options"))
    scanner->active_pragma = nullptr;
  else if (g_str_equal(action, "target"))
    scanner->active_pragma = "'#pragma GCC target'";
  else if (!*groups[1] && group_count > 4 &&
           is_unchecked_attribute(scanner, remove_underscores((struct token){groups[3], strlen(groups[3])})))
    scanner->active_pragma = "'#pragma clang attribute'";
}

/* `directive` is a line without its `#`: a line marker, such as `12 "path" 1 3`, or a pragma. */
static void process_directive(struct scanner *scanner, char *directive) {
  char *end = nullptr;
  unsigned long line = strtoul(directive, &end, 10);
  char *opening_quote = strchr(directive, '"');
  char *closing_quote = strrchr(directive, '"');
  if (end != directive && opening_quote != closing_quote) {
    *closing_quote = '\0';
    g_autofree char *path = g_strcompress(opening_quote + 1);
    scanner->path = g_intern_string(path);
    scanner->line = (unsigned)line - 1; /* the marker's own newline follows */
    scanner->is_in_system_header = strchr(closing_quote + 1, '3') != nullptr;
  } else if (g_str_has_prefix(g_strchug(directive), "pragma")) {
    process_pragma(scanner, directive + strlen("pragma"));
  }
}

/* In preprocessed text, a `#` outside a literal starts a directive. */
static void skip_whitespace_and_directives(struct scanner *scanner) {
  while (g_ascii_isspace(*scanner->position) || *scanner->position == '#') {
    size_t length = *scanner->position == '#' ? strcspn(scanner->position, "\n") : 1;
    scanner->line += *scanner->position == '\n';
    if (*scanner->position == '#') {
      g_autofree char *directive = g_strndup(scanner->position + 1, length - 1);
      process_directive(scanner, directive);
    }
    scanner->position += length;
  }
}

static struct token read_token(struct scanner *scanner) {
  skip_whitespace_and_directives(scanner);
  const char *start = scanner->position;
  const char *end = start;
  if (is_identifier_character(*start)) {
    while (is_identifier_character(*end) || (*end == '\'' && g_ascii_isdigit(*start)))
      end++;
  } else if (*start == '"' || *start == '\'') {
    for (end++; *end && *end != *start && *end != '\n';)
      end += *end == '\\' && end[1] ? 2 : 1;
    end += *end == *start;
  } else {
    end += *start != '\0';
  }
  scanner->position = end;
  return (struct token){start, end - start};
}

static bool accept_character(struct scanner *scanner, char character) {
  skip_whitespace_and_directives(scanner);
  bool is_match = *scanner->position == character;
  scanner->position += is_match;
  return is_match;
}

/* 1 for an opening bracket of any kind, -1 for a closing one, and otherwise 0. */
static int get_depth_change(struct token token) {
  return token.length == 1 ? (strchr("([{", *token.text) != nullptr) - (strchr(")]}", *token.text) != nullptr) : 0;
}

/* Consumes the tokens up to and including the bracket that closes the last one read. */
static void skip_balanced_tokens(struct scanner *scanner) {
  for (int depth = 1; depth && *scanner->position;)
    depth += get_depth_change(read_token(scanner));
}

static void add_unchecked_construct(struct scanner *scanner, const char *kind, struct token name) {
  g_autofree char *construct = g_strdup_printf("%s '%.*s'", kind, (int)name.length, name.text);
  append_unique_string(scanner->declaration.unchecked_constructs, construct);
}

/* Starts after `__attribute__((` or `[[`, and consumes both closing brackets. */
static void scan_attribute_list(struct scanner *scanner) {
  for (struct token token; (token = read_token(scanner)).length && get_depth_change(token) >= 0;) {
    if (get_depth_change(token)) {
      skip_balanced_tokens(scanner);
    } else if (is_identifier(token) && !is_token(token, "__extension__") && !accept_character(scanner, ':')) {
      token = remove_underscores(token);
      scanner->has_omitted_type |= is_listed_word(token, MEASURED_ATTRIBUTES);
      if (is_unchecked_attribute(scanner, token))
        add_unchecked_construct(scanner, "attribute", token);
    }
  }
  read_token(scanner);
}

/* The next token that is not part of an attribute or of the operand of a keyword. */
static struct token read_declaration_token(struct scanner *scanner) {
  for (;;) {
    struct token token = read_token(scanner);
    if (is_token(token, "[") ? accept_character(scanner, '[')
                             : is_listed_word(token, " __attribute __attribute__ ") && accept_character(scanner, '(') &&
                                   accept_character(scanner, '(')) {
      scan_attribute_list(scanner);
    } else if (is_listed_word(token, UNCHECKED_KEYWORDS)) {
      add_unchecked_construct(scanner, "keyword", token);
      if (accept_character(scanner, '('))
        skip_balanced_tokens(scanner);
    } else if (is_listed_word(token, OPERAND_KEYWORDS) && accept_character(scanner, '(')) {
      skip_balanced_tokens(scanner);
      scanner->has_omitted_type |= !is_listed_word(token, " __asm __asm__ asm ");
    } else if (!is_listed_word(token, IGNORED_KEYWORDS)) {
      return token;
    }
  }
}

static void append_token(GPtrArray *list, struct token token) {
  g_ptr_array_add(list, g_strndup(token.text, token.length));
}

/* An empty token if `index` is out of range. */
static struct token get_token(const struct scanner *scanner, size_t index) {
  return index < scanner->tokens->len ? g_array_index(scanner->tokens, struct token, index) : (struct token){"", 0};
}

/* Fills `tokens`, `member_count` and the tags in `names`. Ends after a semicolon or a function body. */
static void read_declaration(struct scanner *scanner) {
  struct token previous[2] = {{"", 0}, {"", 0}}; /* the last token, and the one before it */
  int brace_depth = 0;
  int bracket_depth = 0; /* of all three kinds */
  bool is_in_enum = false;
  for (struct token token; (token = read_declaration_token(scanner)).length;) {
    if (!previous[0].length) {
      scanner->declaration.path = scanner->path;
      scanner->declaration.line = scanner->line;
      scanner->declaration.is_in_system_header = scanner->is_in_system_header;
    }
    if (!bracket_depth && is_token(token, ";"))
      return;
    if (!bracket_depth && is_token(token, "{") && (!previous[0].length || is_token(previous[0], ")"))) {
      scanner->declaration.body_begin = scanner->position;
      skip_balanced_tokens(scanner);
      scanner->declaration.body_end = MAX(scanner->position - 1, scanner->declaration.body_begin);
      return;
    }
    if ((is_token(token, "{") || is_token(token, ":")) && is_tag_keyword(previous[1]) && is_identifier(previous[0]))
      append_token(scanner->declaration.names, previous[0]);
    is_in_enum = is_token(token, "enum") || (is_in_enum && !is_token(token, "}") && !is_token(token, ";"));
    scanner->declaration.member_count +=
        brace_depth && brace_depth == bracket_depth &&
        (is_token(token, ";") ? !is_token(previous[0], ";") && !is_token(previous[0], "{")
                              : is_token(token, ",") && !is_in_enum);
    if (!brace_depth)
      APPEND(scanner->tokens, token);
    brace_depth += is_token(token, "{") - is_token(token, "}");
    bracket_depth = MAX(bracket_depth + get_depth_change(token), 0);
    previous[1] = previous[0];
    previous[0] = token;
  }
}

/* The index of the first comma or unmatched closing bracket from `index` on, or the token count. */
static size_t find_list_element_end(const struct scanner *scanner, size_t index) {
  for (int depth = 0; index < scanner->tokens->len; index++) {
    struct token token = get_token(scanner, index);
    depth += is_token(token, "{") ? 0 : get_depth_change(token); /* `tokens` has no closing braces */
    if (depth < 0 || (!depth && is_token(token, ",")))
      break;
  }
  return index;
}

/* Appends to `value_types` the type that the tokens from `begin` to `end` declare. */
static void add_value_type(struct scanner *scanner, size_t begin, size_t end) {
  g_autoptr(GString) type = g_string_new(nullptr);
  g_autoptr(GString) source = g_string_new(nullptr);
  bool is_pointer = false;
  for (size_t i = begin; i < end; i++) {
    struct token token = get_token(scanner, i);
    is_pointer |= !is_identifier(token);
    g_string_append_printf(source, "%.*s ", (int)token.length, token.text);
    if (i == begin || is_listed_word(token, TYPE_KEYWORDS) || is_tag_keyword(get_token(scanner, i - 1)))
      g_string_append_printf(type, "%s%.*s", i == begin ? "" : " ", (int)token.length, token.text);
  }
  if (is_pointer)
    g_string_printf(type, *source->str == '.' ? "..." : "void * /* %s*/", source->str);
  append_string(scanner->declaration.value_types, type->str);
}

/* `name_index` is that of the function's name, which its parameter list follows. */
static void split_function_declarator(struct scanner *scanner, size_t name_index) {
  add_value_type(scanner, 0, name_index);
  size_t end = name_index + 1;
  do {
    size_t begin = end + 1;
    end = find_list_element_end(scanner, begin);
    if (end > begin && !(end == begin + 1 && is_token(get_token(scanner, begin), "void")))
      add_value_type(scanner, begin, end);
  } while (is_token(get_token(scanner, end), ","));
  if (end + 1 != scanner->tokens->len || scanner->has_omitted_type)
    g_ptr_array_set_size(scanner->declaration.value_types, 0);
}

/* The name of a declarator is the first identifier that neither another identifier nor a pointer declarator follows. */
static void find_declared_names(struct scanner *scanner) {
  bool is_typedef = false;
  size_t declarator_begin = 0;
  for (size_t i = 0; i < scanner->tokens->len; i++) {
    struct token token = get_token(scanner, i);
    struct token next = get_token(scanner, i + 1);
    is_typedef |= is_token(token, "typedef");
    bool is_before_declarator =
        is_identifier(next) || is_token(next, "*") || is_token(next, "{") || is_token(next, ":") ||
        (is_token(next, "(") &&
         (is_token(get_token(scanner, i + 2), "*") ||
          (is_token(get_token(scanner, i + 3), ")") && is_token(get_token(scanner, i + 4), "("))));
    if (!is_identifier(token) || is_before_declarator || is_listed_word(token, TYPE_KEYWORDS) ||
        is_tag_keyword(get_token(scanner, i - 1)))
      continue;
    append_token(scanner->declaration.names, token);
    if (is_token(next, "(") && !is_typedef) {
      append_token(scanner->declaration.function_names, token);
      if (!declarator_begin)
        split_function_declarator(scanner, i);
    }
    i = find_list_element_end(scanner, declarator_begin);
    declarator_begin = i + 1;
  }
}

void scan_declarations(const char *text, bool is_clang,
                       void (*visit)(void *context, const struct scanned_declaration *declaration), void *context) {
  g_autoptr(GPtrArray) saved_pragmas = g_ptr_array_new();
  g_autoptr(GArray) tokens = CREATE_ARRAY(struct token);
  struct scanner scanner = {text, is_clang, "", .saved_pragmas = saved_pragmas, .tokens = tokens};
  while (*scanner.position) {
    g_autoptr(GPtrArray) names = create_string_list();
    g_autoptr(GPtrArray) function_names = create_string_list();
    g_autoptr(GPtrArray) unchecked_constructs = create_string_list();
    g_autoptr(GPtrArray) value_types = create_string_list();
    scanner.declaration = (struct scanned_declaration){.names = names,
                                                       .function_names = function_names,
                                                       .unchecked_constructs = unchecked_constructs,
                                                       .value_types = value_types};
    scanner.has_omitted_type = false;
    g_array_set_size(tokens, 0);
    read_declaration(&scanner);
    find_declared_names(&scanner);
    if (scanner.active_pragma && function_names->len)
      append_string(unchecked_constructs, scanner.active_pragma);
    if (names->len)
      visit(context, &scanner.declaration);
  }
}
