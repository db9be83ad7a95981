#include "oracles/model/version_range.h"

constexpr size_t VERSION_COMPONENT_COUNT = 3;
constexpr uint64_t COMPONENT_LIMIT = 1 << 20;

/* Parses "MAJOR.MINOR.PATCH" into one integer and advances `*text`. An omitted component is `default_component`. */
static uint64_t parse_version(const char **text, uint64_t default_component) {
  uint64_t version = 0;
  for (size_t i = 0; i < VERSION_COMPONENT_COUNT; i++) {
    const char *digits = *text + (i && **text == '.');
    char *end = (char *)*text;
    uint64_t component = g_ascii_isdigit(*digits) ? g_ascii_strtoull(digits, &end, 10) : default_component;
    version = (version * COMPONENT_LIMIT) + MIN(component, COMPONENT_LIMIT - 1);
    *text = end;
  }
  return version;
}

bool parse_version_ranges(const char *text, struct version_range ranges[MAX_VERSION_RANGES], GError **error) {
  g_autoptr(GPtrArray) tokens = create_string_list();
  append_tokens(tokens, text, ", ");
  size_t range_count = tokens->len / 2;
  bool is_valid = tokens->len % 2 == 0 && range_count && range_count <= MAX_VERSION_RANGES;
  for (size_t i = 0; is_valid && i < range_count; i++) {
    const char *start = get_string(tokens, (2 * i) + 1);
    const char *cursor = start;
    g_strlcpy(ranges[i].product, get_string(tokens, 2 * i), sizeof ranges[i].product);
    ranges[i].first = parse_version(&cursor, 0);
    is_valid = cursor != start;
    cursor = *cursor == '-' ? cursor + 1 : start;
    ranges[i].last = parse_version(&cursor, COMPONENT_LIMIT - 1);
    is_valid &= !*cursor;
  }
  return is_valid || set_error(error, "'versions' is '%.80s'; expected 1 to %zu ranges, such as 'gcc 12-, clang 14-19'",
                               text, MAX_VERSION_RANGES);
}

bool is_party_in_ranges(const struct version_range ranges[MAX_VERSION_RANGES], const struct party *party) {
  const char *text = party->version;
  uint64_t version = text ? parse_version(&text, 0) : 0;
  for (size_t i = 0; party->version && i < MAX_VERSION_RANGES; i++)
    if (g_str_equal(ranges[i].product, party->id.product) && version >= ranges[i].first && version <= ranges[i].last)
      return true;
  return false;
}

void add_party_version_range(GPtrArray *ranges, const struct party *party) {
  if (!party->version)
    return;
  g_autofree char *range = party->compiler && party->compiler->dialect
                               ? g_strdup_printf("%s %ld", party->id.product, party->compiler->major_version)
                               : g_strdup_printf("%s %s", party->id.product, party->version);
  append_unique_string(ranges, range);
}
