#include "engine/syntax/keywords.h"

#include "engine/base/arithmetic.h"

struct keyword_entry {
  const char *text;
  struct keyword keyword;
};

#define KEYWORD_LIST(...)                                                                                              \
  (const struct keyword_entry[]) {                                                                                     \
    __VA_ARGS__, {}                                                                                                    \
  }

/* The index is the length of the keyword. */
static const struct keyword_entry *const keywords_by_length[] = {
    [3] = KEYWORD_LIST({"int", {.kind = KEYWORD_TYPE, .value = INT}}),
    [4] = KEYWORD_LIST({"void", {.kind = KEYWORD_TYPE, .value = VOID}}, {"char", {.kind = KEYWORD_TYPE, .value = CHAR}},
                       {"long", {.kind = KEYWORD_TYPE, .value = LONG}},
                       {"enum", {.kind = KEYWORD_TAG, .value = VFFI_ENUM}},
                       {"auto", {.kind = KEYWORD_AUTO, .is_contextual = true}}),
    [5] = KEYWORD_LIST({"_Bool", {.kind = KEYWORD_TYPE, .value = BOOL}},
                       {"short", {.kind = KEYWORD_TYPE, .value = SHORT}},
                       {"float", {.kind = KEYWORD_TYPE, .value = FLOAT}},
                       {"union", {.kind = KEYWORD_TAG, .value = VFFI_UNION}}, {"const", {.kind = KEYWORD_IGNORED}}),
    [6] = KEYWORD_LIST(
        {"double", {.kind = KEYWORD_TYPE, .value = DOUBLE}}, {"signed", {.kind = KEYWORD_TYPE, .value = SIGNED}},
        {"__bf16", {.kind = KEYWORD_TYPE, .value = BF16}}, {"struct", {.kind = KEYWORD_TAG, .value = VFFI_STRUCT}},
        {"extern", {.kind = KEYWORD_IGNORED}}, {"static", {.kind = KEYWORD_IGNORED}},
        {"inline", {.kind = KEYWORD_IGNORED}}, {"typeof", {.kind = KEYWORD_TYPEOF, .is_contextual = true}}),
    [7] = KEYWORD_LIST({"_BitInt", {.kind = KEYWORD_TYPE, .value = BIT_INT}}, {"__const", {.kind = KEYWORD_IGNORED}},
                       {"_Atomic", {.kind = KEYWORD_ATOMIC}}, {"typedef", {.kind = KEYWORD_TYPEDEF}},
                       {"alignas", {.kind = KEYWORD_ALIGNAS, .is_contextual = true}}),
    [8] = KEYWORD_LIST({"__int128", {.kind = KEYWORD_TYPE, .value = INT128}},
                       {"unsigned", {.kind = KEYWORD_TYPE, .value = UNSIGNED}},
                       {"_Float16", {.kind = KEYWORD_TYPE, .value = FLOAT16}}, {"volatile", {.kind = KEYWORD_IGNORED}},
                       {"restrict", {.kind = KEYWORD_IGNORED}}, {"__inline", {.kind = KEYWORD_IGNORED}},
                       {"register", {.kind = KEYWORD_IGNORED}}, {"__thread", {.kind = KEYWORD_IGNORED}},
                       {"_Complex", {.kind = KEYWORD_COMPLEX}}, {"_Alignas", {.kind = KEYWORD_ALIGNAS}},
                       {"__typeof", {.kind = KEYWORD_TYPEOF}}),
    [9] =
        KEYWORD_LIST({"_Float128", {.kind = KEYWORD_TYPE, .value = FLOAT128}}, {"_Noreturn", {.kind = KEYWORD_IGNORED}},
                     {"constexpr", {.kind = KEYWORD_CONSTEXPR, .is_contextual = true}}),
    [10] = KEYWORD_LIST({"__signed__", {.kind = KEYWORD_TYPE, .value = SIGNED}},
                        {"__float128", {.kind = KEYWORD_TYPE, .value = FLOAT128}},
                        {"__restrict", {.kind = KEYWORD_IGNORED}}, {"__inline__", {.kind = KEYWORD_IGNORED}},
                        {"__typeof__", {.kind = KEYWORD_TYPEOF}}),
    [11] = KEYWORD_LIST({"__complex__", {.kind = KEYWORD_COMPLEX}}),
    [12] = KEYWORD_LIST({"__restrict__", {.kind = KEYWORD_IGNORED}}, {"__volatile__", {.kind = KEYWORD_IGNORED}},
                        {"thread_local", {.kind = KEYWORD_THREAD_LOCAL, .is_contextual = true}}),
    [13] = KEYWORD_LIST({"__extension__", {.kind = KEYWORD_IGNORED}}, {"_Thread_local", {.kind = KEYWORD_IGNORED}},
                        {"typeof_unqual", {.kind = KEYWORD_TYPEOF_UNQUAL, .is_contextual = true}}),

    [17] = KEYWORD_LIST({"__typeof_unqual__", {.kind = KEYWORD_TYPEOF_UNQUAL}}),
};

struct keyword vf_find_keyword(struct token token) {
  const struct keyword_entry *entry =
      token.size < COUNT_OF(keywords_by_length) ? keywords_by_length[token.size] : nullptr;
  for (; entry && entry->text; entry++)
    if (entry->text[0] == token.text[0] && memcmp(entry->text, token.text, token.size) == 0)
      return entry->keyword;
  return (struct keyword){};
}
