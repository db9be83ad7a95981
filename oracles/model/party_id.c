#include "oracles/model/party_id.h"

#include "oracles/support/error.h"

/* Returns nullptr for a null `separator`. Otherwise writes a NUL there and interns the text at `separator + length`. */
static const char *split_at_separator(char *separator, size_t length) {
  if (!separator)
    return nullptr;
  *separator = '\0';
  return g_intern_string(separator + length);
}

/* Removes a final " #N" from `text` and returns N, or 0 if there is none. */
static size_t remove_ordinal(char *text) {
  char *separator = strrchr(text, ' ');
  guint64 ordinal = 0;
  if (separator && separator[1] == '#' && separator[2] != '0' &&
      g_ascii_string_to_unsigned(separator + 2, 10, 1, MAX_PARTIES, &ordinal, nullptr))
    *separator = '\0';
  return ordinal;
}

struct party_id parse_party_id(const char *name) {
  g_autofree char *text = g_strdup(name + strspn(name, " "));
  char *last_space = strrchr(text, ' ');
  struct party_id id = {.kind = PARTY_FOREIGN};
  if (last_space && g_str_has_prefix(last_space, " -O")) {
    id.kind = PARTY_COMPILED;
    id.mode = split_at_separator(last_space, strlen(" -"));
    id.ordinal = remove_ordinal(text);
    id.flags = split_at_separator(strchr(text, ' '), 1);
  } else if (last_space) {
    id.ordinal = remove_ordinal(text);
    id.mode = split_at_separator(strchr(text, ' '), 1);
  } else if (g_str_equal(text, "vffi") || g_str_has_prefix(text, "vffi-")) {
    id.kind = PARTY_VFFI;
    if (g_str_has_suffix(text, "-" INTERPRETER_MODE))
      id.mode = split_at_separator(strrchr(text, '-'), 1);
  }
  id.version = split_at_separator(strchr(text, '-'), 1);
  id.product = g_intern_string(text);
  return id;
}

static void append_name_part(GString *name, const char *separator, const char *part) {
  if (part)
    g_string_append_printf(name, "%s%s", separator, part);
}

const char *get_party_name(struct party_id id) {
  g_autoptr(GString) name = g_string_new(id.product);
  append_name_part(name, "-", id.version);
  append_name_part(name, " ", id.kind == PARTY_FOREIGN ? id.mode : id.flags);
  if (id.ordinal)
    g_string_append_printf(name, " #%zu", id.ordinal);
  if (id.kind != PARTY_FOREIGN)
    append_name_part(name, id.kind == PARTY_COMPILED ? " -" : "-", id.mode);
  return g_intern_string(name->str);
}

static const char *join_product_and_mode(struct party_id id, const char *separator) {
  g_autofree char *text = g_strjoin(separator, id.product, id.mode, nullptr);
  return g_intern_string(text);
}

const char *get_party_family(struct party_id id) {
  return id.kind == PARTY_FOREIGN ? join_product_and_mode(id, "-") : g_intern_string(id.product);
}

const char *get_party_role(struct party_id id) {
  return id.kind == PARTY_COMPILED ? join_product_and_mode(id, "/") : get_party_family(id);
}

bool can_substitute_party(struct party_id party, struct party_id recorded) {
  return party.kind != PARTY_VFFI && party.kind == recorded.kind && g_str_equal(party.product, recorded.product) &&
         g_strcmp0(party.mode, recorded.mode) == 0 &&
         (party.kind == PARTY_COMPILED || party.ordinal == recorded.ordinal);
}

const char *get_compiler_request(struct party_id id) {
  id.mode = nullptr;
  const char *name = get_party_name(id);
  bool is_known_name = g_regex_match_simple("^((gcc|clang)(-[0-9]+)?|tcc)\\z", name, G_REGEX_RAW, 0);
  return id.kind == PARTY_COMPILED && is_known_name ? name : nullptr;
}

bool is_vffi_interpreter(struct party_id id) {
  return id.kind == PARTY_VFFI && id.mode;
}
