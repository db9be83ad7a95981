/* The ranges of compiler and library versions for which a class is known. All functions are thread-safe. */
#pragma once

#include "oracles/model/platform.h"

constexpr size_t MAX_VERSION_RANGES = 4;

struct version_range {
  char product[MAX_PRODUCT_NAME]; /* empty in an unused range */
  uint64_t first, last;           /* inclusive; major, minor and patch numbers packed into one integer */
};

/* Parses a list such as "gcc 12-, clang 14-19" or "libffi 3.4-3.7.1" into the zero-initialized `ranges`. */
[[nodiscard]] bool parse_version_ranges(const char *text, struct version_range ranges[MAX_VERSION_RANGES],
                                        GError **error);
bool is_party_in_ranges(const struct version_range ranges[MAX_VERSION_RANGES], const struct party *party);
/* Adds to the string list `ranges` the range that contains only the release of `party`, such as "gcc 12". */
void add_party_version_range(GPtrArray *ranges, const struct party *party);
