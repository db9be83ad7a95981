/* The keywords that can occur among declaration specifiers. Lookup is thread-safe. */
#pragma once

#include "engine/syntax/lexer.h"

enum keyword_kind : uint8_t {
  KEYWORD_NONE,
  KEYWORD_TYPE,
  KEYWORD_TAG,
  KEYWORD_COMPLEX,
  KEYWORD_IGNORED, /* a qualifier, storage class or function specifier that does not affect the ABI */
  KEYWORD_ATOMIC,
  KEYWORD_TYPEDEF,
  KEYWORD_ALIGNAS,
  KEYWORD_TYPEOF,
  KEYWORD_TYPEOF_UNQUAL,
  KEYWORD_CONSTEXPR,
  KEYWORD_AUTO,
  KEYWORD_THREAD_LOCAL,
};

/* Each type keyword has a two-bit counter, so the sum of the keywords identifies their combination in any order. */
enum type_keyword {
  VOID = 1 << 0,
  BOOL = 1 << 2,
  CHAR = 1 << 4,
  SHORT = 1 << 6,
  INT = 1 << 8,
  LONG = 1 << 10,
  INT128 = 1 << 12,
  FLOAT = 1 << 14,
  DOUBLE = 1 << 16,
  SIGNED = 1 << 18,
  UNSIGNED = 1 << 20,
  FLOAT16 = 1 << 22,
  BF16 = 1 << 24,
  FLOAT128 = 1 << 26,
  BIT_INT = 1 << 28,
};

struct keyword {
  enum keyword_kind kind;
  bool is_contextual; /* the text may also use it as an identifier */
  unsigned value;     /* a type_keyword, or the vffi_kind of a tag keyword */
};

struct keyword vf_find_keyword(struct token token);
