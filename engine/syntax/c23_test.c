/* C23 in the parser. Expected values come from GCC 16 and Clang 22 with -std=gnu23, and for other ABIs from Clang. */
#include <stdarg.h>

#include "engine/base/arithmetic.h"
#include "engine/base/hash.h"
#include "engine/base/text.h"
#include "testing/test.h"
#include "vffi.h"

/* Returns the canonical text of the last function of `text`, or the error as "invalid: MESSAGE" and the like. */
static char *describe_parse_result(enum vffi_abi abi, const char *text) {
  static const char *const statuses[] = {
      [VFFI_INVALID] = "invalid", [VFFI_UNSUPPORTED] = "unsupported", [VFFI_TOO_LARGE] = "too large"};
  struct vffi_types *types = vffi_types_new();
  const struct vffi_declaration *function = vffi_parse_for(types, abi, text, strlen(text));
  const struct vffi_error *error = vffi_types_error(types);
  while (function && function->next)
    function = function->next;
  char *result = function ? vffi_print(function->signature) : nullptr;
  require(function ? result != nullptr : asprintf(&result, "%s: %s", statuses[error->status], error->message) >= 0,
          "out of memory");
  vffi_types_free(types);
  return result;
}

static void assert_signature_for(enum vffi_abi abi, const char *text, const char *expected) {
  char *result = describe_parse_result(abi, text);
  require(strcmp(result, expected) == 0, "%s\ngot: %s\nexpected: %s", text, result, expected);
  free(result);
}

static void assert_signature(const char *text, const char *expected) {
  assert_signature_for(VFFI_X86_64_SYSV, text, expected);
}

static void assert_error(const char *text, const char *status, const char *substring) {
  char *result = describe_parse_result(VFFI_X86_64_SYSV, text);
  require(strncmp(result, status, strlen(status)) == 0 && strstr(result, substring),
          "%.200s\ngot: %s\nexpected: %s: %s", text, result, status, substring);
  free(result);
}

/* After `declarations`, the constant expression `condition` is true and its negation is false. */
static void assert_condition_for(enum vffi_abi abi, const char *declarations, const char *condition) {
  char text[1024];
  snprintf(text, sizeof text, "%s static_assert(%s); void f();", declarations, condition);
  assert_signature_for(abi, text, "void f(void);\n");
  snprintf(text, sizeof text, "%s static_assert(!(%s)); void f();", declarations, condition);
  assert_signature_for(abi, text, "invalid: static assertion failed");
}

static void assert_condition(const char *declarations, const char *condition) {
  assert_condition_for(VFFI_X86_64_SYSV, declarations, condition);
}

/* Whether the first function of `text`, parsed for x86-64 System V, has a plan for `abi`. */
static bool has_plan_for_abi(const char *text, enum vffi_abi abi) {
  struct vffi_types *types = vffi_types_new();
  const struct vffi_declaration *function = vffi_parse_for(types, VFFI_X86_64_SYSV, text, strlen(text));
  require(function, "%s: %s", text, vffi_types_error(types)->message);
  struct vffi_error error;
  struct vffi_plan *plan = vffi_plan_new(function->signature, (struct vffi_target){.abi = abi}, &error);
  bool has_plan = plan;
  if (!plan)
    assert_contains(error.message, "vffi_parse_for");
  vffi_plan_free(plan);
  vffi_types_free(types);
  return has_plan;
}

TEST(literals_have_their_c23_values_and_types) {
  assert_condition("", "1'000'000 == 1000000 && 0b1010'1010 == 170 && 0xff'ff == 65535 && 0'17 == 15");
  assert_condition("", "sizeof 2147483648 == 8 && sizeof 0x80000000 == 4 && sizeof 1L == 8 && sizeof 127wb == 1");
  assert_condition("", "true == 1 && false == 0 && sizeof true == 1 && sizeof nullptr == 8");
  assert_condition("", "'\\n' == 10 && '\\'' == 39 && '\\101' == 'A' && '\\xff' == -1 && sizeof 'a' == 4");
  assert_condition("", "u8'a' == 97 && sizeof u8'a' == 1 && u'\\xffff' == 65535 && sizeof U'a' == 4");
  assert_condition("", "sizeof \"a\\n\" \"\\x41\" == 4 && sizeof 1.0f == 4 && sizeof 1e+3 == 8 && sizeof 1.L == 16");
}

TEST(casts_truncate_to_the_target_type) {
  assert_condition("", "(unsigned char)257 == 1 && (signed char)200 == -56 && (bool)256 == 1");
  assert_condition("typedef unsigned short u16;", "(u16)-1 == 65535 && (const u16)1 - 2 < 0 && sizeof((u16)1) == 2");
  assert_condition("", "(unsigned __int128)-1 >> 127 == 1 && (__int128)1 << 100 > 0 && (unsigned _BitInt(3))9 == 1");
  assert_condition(
      "", "(int)2.9 == 2 && (int)0x1.8p3 == 12 && (int)25e-1 == 2 && (bool).5 && (int)16777217.0f == 16777216");
}

TEST(operators_apply_the_usual_arithmetic_conversions) {
  assert_condition("", "-1 < 0 && !(-1 < 0u) && -1L < 0u && !(-1LL < 0UL) && 2 >= 2 && 1 <= 2 && 1 != 2");
  assert_condition("", "(1 ? -1 : 0u) > 0 && sizeof(1 ? 1 : 1L) == 8 && (0 ? 1 : 0 ? 2 : 3) == 3 && (4 ?: 5) == 4");
  assert_condition("",
                   "sizeof(+(char)1) == 4 && sizeof(1wb + 1wb) == 1 && sizeof(1L < 2L) == 4 && sizeof(1 << 1L) == 4");
  assert_condition("", "(1 | 2 == 2) == 1 && (1 || 0 && 0) && -7 / 2 == -3 && -7 % 2 == -1 && -8 >> 1 == -4");
}

TEST(unevaluated_operands_may_be_undefined) {
  assert_condition("int x;", "!(0 && 1 / 0) && (1 || 1 << 40) && (1 ? 2 : 1 / 0) == 2 && sizeof(x / 0) == 4");
  assert_error("static_assert(1 && 1 / 0);", "invalid", "'/' divides by zero");
  assert_error("const int n = 4; char a[n];", "invalid", "'n' is not a constant");
}

TEST(constexpr_objects_are_constants_of_their_declared_type) {
  assert_condition(
      "constexpr int a = 4; constexpr int b = {a * 2}; constexpr int c = {}; static constexpr unsigned char d = 255;"
      "long constexpr e = 1; constexpr auto g = 1u; constexpr double pi = 3.14;",
      "b == 8 && c == 0 && d + 1 == 256 && sizeof d == 1 && sizeof e == 8 && g - 2 > 0 && sizeof pi == 8");
}

TEST(enumerator_types_follow_c23) {
  assert_condition("enum { A = 0x80000000, B = 1, C = B - 2 < 0 };", "sizeof A == 4 && -A > 0 && B - 2 > 0 && C == 1");
  assert_condition("enum { A = 0x7fffffff, B, C = sizeof B };", "C == 8 && sizeof B == 4");
  assert_condition("enum { A = 1L, B = sizeof A }; enum e { N = -1, M = 0x100000000 };", "B == 4 && sizeof N == 8");
  assert_condition_for(VFFI_X86_64_VECTORCALL, "enum { A = 0x80000000 };", "A < 0");
}

TEST(an_enum_with_a_fixed_type_is_described_as_that_type) {
  assert_signature(
      "#include <stdint.h>\nenum e : uint8_t { A, B }; struct s { enum e a : 2; enum e : 3; }; enum w : long;"
      "typedef enum : bool { NO, YES } flag; struct s f(enum e, enum w, flag);",
      "struct s0 { unsigned char m0 : 2; unsigned char : 3; };\nstruct s0 f(unsigned char, long, _Bool);\n");
  assert_condition("enum e : short; enum e : short { A = -1, B, C = sizeof(enum e) };",
                   "sizeof A == 2 && B == 0 && C == 2");
}

TEST(typeof_accepts_types_declared_names_and_constants) {
  assert_signature("extern short a[3]; struct { float x; union { char c[2]; }; } s; long g(int); enum { E };"
                   "typeof(unsigned) f(__typeof__(a[0]), typeof_unqual(const long), typeof(s.c[1]), typeof(1 + 1ul),"
                   "typeof(E), typeof(1.0f), typeof(true), typeof(g), typeof(a), typeof(sizeof 0));",
                   "unsigned f(short, long, char, unsigned long, int, float, _Bool, void *, void *, unsigned long);\n");
  assert_signature("[[gnu::ms_abi]] long g(int); typeof(g) f;", "__attribute__((ms_abi)) long f(int);\n");
  assert_condition("typedef int t [[gnu::aligned(16)]]; t x; alignas(16) int y; extern int a[3]; extern int a[];",
                   "alignof(typeof(x)) == 16 && alignof(typeof(y)) == 4 && sizeof a / sizeof a[0] == 3");
}

TEST(a_parameter_hides_an_outer_name_until_its_prototype_ends) {
  assert_signature(
      "char n; typedef int t; void f(long n, typeof(n), void (*)(float n), typeof(n), short t, typeof(t));",
      "void f(long, long, void *, long, short, short);\n");
  assert_signature("char n; void g(long n); void f(typeof(n));", "void f(char);\n");
  assert_condition("constexpr int k = 2; typedef void g(enum { k = 1 } e);", "k == 2");
  assert_error("void g(long n); void f(typeof(n));", "invalid", "found 'n'");
}

TEST(offsetof_follows_members_and_subscripts) {
  assert_condition(
      "struct s { char c; struct { short h; struct { char a; int b; } p[3]; }; static_assert(1, \"x\"); };",
      "__builtin_offsetof(struct s, h) == 4 && __builtin_offsetof(struct s, p[2].b) == 28");
  assert_condition("#include <stddef.h>\nstruct s { char c; long l; };", "offsetof(struct s, l) == 8");
}

TEST(standard_attributes_appertain_to_the_entity_or_the_tag) {
  assert_signature(
      "struct [[gnu::packed]] p { char c; int i; }; typedef float v [[gnu::vector_size(16)]];"
      "struct q { [[gnu::aligned(8)]] char a, b; short s [[__gnu__::__packed__]] : 9; char z [[gnu::aligned(4)]] [2]; "
      "};"
      "enum [[gnu::packed]] e { A [[deprecated(\"]]\")]] = 1 }; [[]];"
      "[[nodiscard, gnu::cold]] [[deprecated]] int f(struct p, struct q, v x [[maybe_unused]], [[maybe_unused]] enum "
      "e);",
      "struct __attribute__((packed)) s0 { char m0; int m1; };\n"
      "struct s1 { char m0 __attribute__((aligned(8))); char m1 __attribute__((aligned(8))); short m2 : 9 "
      "__attribute__((packed)); char m3[2] __attribute__((aligned(4))); };\n"
      "typedef float v4f __attribute__((vector_size(16)));\n"
      "enum __attribute__((packed)) e3 { e3_greatest = 0x1 };\nint f(struct s0, struct s1, v4f, enum e3);\n");
  assert_condition_for(VFFI_X86_64_VECTORCALL, "typedef float v [[clang::ext_vector_type(3)]];", "sizeof(v) == 16");
}

TEST(a_standard_convention_attribute_applies_to_the_function_that_it_follows) {
  assert_signature("void f [[gnu::ms_abi]] (int);", "__attribute__((ms_abi)) void f(int);\n");
  assert_signature("void (*f(int) [[gnu::ms_abi]])(long);", "__attribute__((ms_abi)) void *f(int);\n");
  assert_signature("void (*f(int))(long) [[gnu::ms_abi]];", "void *f(int);\n");
  assert_signature_for(VFFI_X86_64_VECTORCALL, "[[clang::vectorcall]] void f();",
                       "__attribute__((vectorcall)) void f(void);\n");
}

TEST(alignas_is_accepted_before_and_after_the_type) {
  assert_condition("struct s { char c; alignas(16) int a; char alignas(long) b; alignas(32) struct { int d; }; };",
                   "__builtin_offsetof(struct s, b) == 24 && sizeof(struct s) == 64 && alignof(struct s) == 32");
}

TEST(interchange_floating_types_are_described_as_standard_types) {
  assert_signature("_Float32 f(_Float32x, _Float64x, _Complex _Float32, ..., _Float64);",
                   "float f(double, long double, _Complex float, ..., double);\n");
  assert_signature_for(VFFI_AARCH64_APPLE, "void f(_Float64x);",
                       "unsupported: '_Float64x' does not exist on an ABI whose long double is double");
  assert_false(has_plan_for_abi("void f(_Float64x);", VFFI_AARCH64_APPLE));
}

TEST(va_list_has_the_definition_of_each_abi) {
  static const char text[] = "#include <stdarg.h>\nstruct s { __builtin_va_list m; }; void f(va_list, struct s);";
  static const char array[] = "struct s0 { unsigned m0; unsigned m1; void *m2; void *m3; };\n"
                              "struct s1 { struct s0 m0[1]; };\nvoid f(void *, struct s1);\n";
  static const char pointer[] = "struct s0 { void *m0; };\nvoid f(void *, struct s0);\n";
  assert_signature_for(VFFI_X86_64_SYSV, text, array);
  assert_signature_for(VFFI_X86_64_WIN64, text, array);
  assert_signature_for(VFFI_AARCH64_AAPCS64, text,
                       "struct s0 { void *m0; void *m1; void *m2; int m3; int m4; };\n"
                       "struct s1 { struct s0 m0; };\nvoid f(struct s0, struct s1);\n");
  assert_signature_for(VFFI_AARCH64_APPLE, text, pointer);
  assert_signature_for(VFFI_X86_64_VECTORCALL, text, pointer);
  assert_false(has_plan_for_abi("void f(va_list);", VFFI_AARCH64_AAPCS64));
}

static int call_vsnprintf(struct vffi_plan *plan, char *buffer, size_t size, const char *format, ...) {
  va_list list;
  va_start(list, format);
#ifdef __x86_64__
  void *list_argument = (void *)&(void *){list};
#else
  void *list_argument = &list;
#endif
  int length = 0;
  assert_true(
      vffi_call(plan, (vffi_fn)vsnprintf, &length, (void *[]){(void *)&buffer, &size, (void *)&format, list_argument}));
  va_end(list);
  return length;
}

TEST(a_va_list_argument_reaches_libc) {
  static const char text[] = "int vsnprintf(char *, size_t, const char *, va_list);";
  struct vffi_types *types = vffi_types_new();
  struct vffi_plan *plan = vffi_plan_new(vffi_parse(types, text, strlen(text))->signature,
                                         (struct vffi_target){.abi = vffi_host_abi()}, nullptr);
  char buffer[16];
  assert_int_equal(call_vsnprintf(plan, buffer, sizeof buffer, "%d %g", 7, 1.5), 5);
  assert_string_equal(buffer, "7 1.5");
  vffi_plan_free(plan);
  vffi_types_free(types);
}

TEST(nullptr_t_is_a_pointer_where_the_compilers_agree) {
  assert_signature("#include <stddef.h>\nstruct p { long a, b; }; nullptr_t f(typeof(nullptr), struct p);",
                   "struct s0 { long m0; long m1; };\nvoid *f(void *, struct s0);\n");
  assert_signature_for(VFFI_AARCH64_AAPCS64, "struct s { typeof(nullptr) m; }; void f(struct s);",
                       "struct s0 { void *m0; };\nvoid f(struct s0);\n");
  assert_error("struct s { nullptr_t m[2]; };", "unsupported",
               "differ on passing a struct or union with a nullptr_t member");
  assert_error("void f(int, ..., nullptr_t);", "unsupported", "differ on nullptr_t after '...'");
  assert_error("struct p { long a, b; }; void f(nullptr_t, long, long, long, long, struct p);", "unsupported",
               "differ on the registers that remain");
}

TEST(initializers_and_function_bodies_are_skipped) {
  assert_signature(
      "int a[] = {1, [3] = (2 + 3)}, b = sizeof(\"};\"), *p = &b; thread_local double d = 1.5e+3; auto i = 1'0;"
      "typedef int t; static inline t f(t x) { typedef long t; if (x) { return '}'; } /* } */ return 0; }",
      "int f(int);\n");
  assert_signature("typedef int t; void g() { typedef long t; } void f(t, int (*)(...));", "void f(int, void *);\n");
}

TEST(c23_keywords_remain_usable_as_c17_names) {
  assert_signature(
      "typedef _Bool bool; typedef short typeof_unqual, static_assert, constexpr; typedef float _Float32;"
      "typedef long va_list; enum { false = 2, true, alignof }; struct s { char alignas[true], typeof[alignof]; };"
      "static_assert g(int thread_local); constexpr (h)(void); int nullptr, auto;"
      "bool f(typeof_unqual (x), _Float32, va_list, struct s, int (alignas));",
      "struct s0 { char m0[3]; char m1[4]; };\n_Bool f(short, float, long, struct s0, int);\n");
  assert_signature("int alignas(long) __attribute__((pure));", "int f(long);\n");
  assert_signature("int typeof(long);", "int f(long);\n");
  assert_signature("int constexpr(long);", "int f(long);\n");
}

TEST(a_constant_is_refused_only_for_the_abis_on_which_it_differs) {
  static const char long_text[] = "struct s { char c[-1L < 0u ? 1 : 2]; }; void f(struct s);";
  static const char char_text[] = "struct s { char c[(char)200 < 0 ? 1 : 2]; }; void f(struct s);";
  assert_false(has_plan_for_abi(long_text, VFFI_X86_64_VECTORCALL));
  assert_true(has_plan_for_abi(long_text, VFFI_AARCH64_AAPCS64));
  assert_false(has_plan_for_abi(char_text, VFFI_AARCH64_AAPCS64));
  assert_true(has_plan_for_abi(char_text, VFFI_AARCH64_APPLE));
  assert_false(has_plan_for_abi("void f(typeof(sizeof 0));", VFFI_X86_64_VECTORCALL));
  assert_true(has_plan_for_abi("enum e { A = 1L << 40 }; struct s { char c[4L * 2u]; }; void f(struct s, enum e);",
                               VFFI_X86_64_VECTORCALL));
  assert_condition_for(VFFI_X86_64_VECTORCALL, "", "!(-1L < 0u) && sizeof 1L == 4 && sizeof sizeof 0 == 8");
  assert_condition_for(VFFI_AARCH64_AAPCS64, "", "(char)200 == 200 && '\\xff' == 255");
}

TEST(constructs_that_gcc_and_clang_read_differently_are_unsupported) {
  static const char *const cases[][2] = {
      {"struct s { char c; int i; } [[gnu::packed]];", "'packed' where it appertains to a type"},
      {"typedef int [[gnu::aligned(16)]] t;", "'aligned' where it appertains to a type"},
      {"typedef int t[4] [[gnu::aligned(16)]];", "'aligned' where it appertains to a type"},
      {"typedef float [[gnu::vector_size(16)]] v;", "'vector_size' where it appertains to a type"},
      {"typedef float v [[gnu::vector_size(16)]] [2];", "a pointer, array or function declarator"},
      {"[[gnu::vector_size(16)]] typedef float v [[gnu::aligned(4)]];", "a later 'aligned'"},
      {"struct s { char v [[gnu::packed, gnu::vector_size(16)]]; };", "a vector attribute with 'packed'"},
      {"typedef int t [[gnu::aligned(16), gnu::aligned(8)]];", "several 'aligned' attributes"},
      {"struct [[gnu::packed]] s;", "outside a definition"},
      {"[[gnu::aarch64_vector_pcs]] void f();", "the prefix of 'aarch64_vector_pcs'"},
      {"typedef float v [[gnu::vector_size(32)]]; char a[alignof(v)];", "'alignof' of v"},
      {"typedef int t [[gnu::aligned(16)]]; typeof((t)1) x;", "keeps the alignment of a typedef"},
      {"typedef int t [[gnu::aligned(16)]]; typeof_unqual(const t) x;", "keeps the alignment of a typedef"},
      {"enum e : bool { A }; char a[(enum e)2];", "a cast to an enum of bool"},
      {"enum e : int { A }; typedef enum e v [[gnu::vector_size(16)]];", "a vector of an enum with a fixed type"},
      {"enum { A = 0x7fffffffffffffff, B }; char a[(bool)B];", "'B' overflows its type"},
      {"enum { A = 0x7fffffffffffffffuwb, B }; char a[(bool)B];", "'B' overflows its type"},
      {"enum { A = -2147483649, B, C = sizeof B };", "the type of the constant"},
      {"char a[-9223372036854775808 < 0];", "the type of the constant"},
      {"void f(int, ..., _Float32);", "_Float32 after '...'"},
      {"[[gnu::ms_abi]] void f(); void f() {}", "inherits its calling convention"},
  };
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    assert_error(cases[i][0], "unsupported", cases[i][1]);
    assert_error(cases[i][0], "unsupported", "GCC and Clang differ");
  }
}

TEST(valid_c_that_is_not_modelled_is_unsupported) {
  static const char *const cases[][2] = {
      {"int f(...);", "variadic function 'f' has 0 named arguments"},
      {"struct [[packed]] s { int i; };", "'packed' without a prefix"},
      {"struct [[clang::packed]] s { int i; };", "attribute 'clang::packed'"},
      {"[[msvc::noinline]] void f();", "attribute 'msvc::noinline'"},
      {"[[gnu::target(\"avx\")]] void f();", "attribute 'target'"},
      {"enum { A [[gnu::aligned(8)]] };", "'aligned' on an enumerator"},
      {"void f() { _Pragma(\"pack(1)\") }", "'_Pragma'"},
      {"void f() {\n#pragma pack(1)\n}", "preprocessor directives"},
      {"void f() { <% } }", "digraph '<%'"},
      {"char *s = R\"(\")\";", "raw string literals"},
      {"void f() __asm__(\"g\");", "an asm label"},
      {"int *p; typeof(*p) x;", "'*' is not supported in an expression"},
      {"int g(); typeof(g()) x;", "'(' is not supported in an expression"},
      {"typeof(1.0 + 1) x;", "'+' is supported only on integers"},
      {"int a[] = {1, 2}; char b[sizeof a];", "the type of 'a' depends on its initializer"},
      {"int x; char a[__alignof__(x)];", "only on a type name"},
      {"char a['ab'];", "not a single ASCII character"},
      {"char a[L'a'];", "the prefix 'L'"},
      {"static_assert(_Generic(1, int: 1));", "'_Generic'"},
  };
  for (size_t i = 0; i < COUNT_OF(cases); i++)
    assert_error(cases[i][0], "unsupported", cases[i][1]);
}

TEST(constraint_violations_are_invalid) {
  static const char *const cases[][2] = {
      {"_Static_assert(sizeof(int) == 8, \"int is\" \" narrow\");", "static assertion failed: \"int is\""},
      {"constexpr unsigned char c = 256;", "'c' has a value that its type cannot represent"},
      {"constexpr int n;", "must be an object with an initializer"},
      {"constexpr int n = 1; constexpr int n = 2;", "'n' is already defined"},
      {"enum e : unsigned char { A = 255, B };", "'B' has a value that its type cannot represent"},
      {"enum e : float { A };", "must be an integer type"},
      {"enum e : int; enum e : long { A };", "a different underlying type"},
      {"enum e : int { A }; enum e : int { B };", "'enum e' is already defined"},
      {"typedef alignas(8) int t;", "not allowed in a typedef"},
      {"struct s { alignas(8) int b : 3; };", "not allowed on a bit-field"},
      {"struct s { alignas(2) int i; };", "cannot lower the alignment of int from 4 to 2"},
      {"[[gnu::packed]] struct s { int i; };", "appertain to no declarator"},
      {"char a[0x'1];", "is not an integer"},
      {"char a[1.5];", "'1.5' is not an integer"},
      {"struct s { int i; }; char a[__builtin_offsetof(struct s, j)];", "struct s has no member 'j'"},
      {"void f() { {", "expected a closing bracket"},
      {"int x = ;", "expected an initializer"},
  };
  for (size_t i = 0; i < COUNT_OF(cases); i++)
    assert_error(cases[i][0], "invalid", cases[i][1]);
}

TEST(deep_nesting_of_each_construct_is_refused) {
  static const char *const cases[][2] = {
      {"", "typeof("},
      {"", "enum e : "},
      {"", "int alignas("},
      {"", "struct { static_assert(sizeof("},
      {"char a[", "(int)"},
      {"char a[", "1 ? 1 : "},
      {"char a[", "1 ? "},
      {"char a[", "sizeof "},
      {"char a[", "!"},
      {"int b[1]; char a[", "b["},
      {"char a[", "offsetof(char["},
      {"char a[", "__extension__ "},
      {"", "int x [[gnu::aligned(sizeof("},
  };
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    struct text_stream text;
    FILE *out = vf_open_text_stream(&text);
    fputs(cases[i][0], out);
    for (size_t count = 0; count < 100000; count++)
      fputs(cases[i][1], out);
    char *bytes = vf_close_text_stream(&text);
    require(bytes, "out of memory");
    assert_error(bytes, "too large", "nesting depth exceeds the limit of 64");
    free(bytes);
  }
}

TEST(truncated_or_mutated_c23_gives_a_function_or_a_located_error) {
  static const char text[] =
      "constexpr auto n = (char)1'0 > 2 ? u8'\\3' : (int)0x1.p2; enum e : short { A [[deprecated]] = n, B };"
      "struct [[gnu::packed]] s { alignas(8) typeof(A) a[sizeof \"x\"]; va_list l; static_assert(n || !B, \"m\"); } v "
      "= {};"
      "typeof(v.a[offsetof(struct s, a[1])]) f(nullptr_t p, typeof(p)) [[gnu::ms_abi]] { return '}'; }";
  size_t accepted_count = 0;
  for (uint64_t i = 0; i < 20000; i++) {
    size_t size = i < sizeof text ? i : sizeof text - 1;
    char *copy = malloc(size + !size);
    require(copy, "out of memory");
    memcpy(copy, text, size);
    for (uint64_t k = 0; i >= sizeof text && k <= i % 3; k++)
      copy[combine_hash(i, k) % size] = text[combine_hash(k, i) % size];
    struct vffi_types *types = vffi_types_new();
    if (vffi_parse(types, copy, size))
      accepted_count++;
    else
      assert_true(vffi_types_error(types)->status != VFFI_OK && vffi_types_error(types)->line == 1);
    vffi_types_free(types);
    free(copy);
  }
  assert_in_range(accepted_count, 1, 10000);
}
