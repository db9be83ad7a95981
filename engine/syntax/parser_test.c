#include <stdio.h>

#include "engine/base/arithmetic.h"
#include "engine/base/hash.h"
#include "engine/base/text.h"
#include "testing/test.h"
#include "vffi.h"

static void assert_canonical_text(const char *text, const char *canonical) {
  struct vffi_types *types = vffi_types_new();
  const struct vffi_declaration *function = vffi_parse(types, text, strlen(text));
  require(function, "cannot parse '%s': %s", text, vffi_types_error(types)->message);
  char *printed = vffi_print(function->signature);
  assert_string_equal(printed, canonical);
  free(printed);
  vffi_types_free(types);
}

static void assert_parse_error(const char *text, size_t size, enum vffi_status status, const char *expected_message) {
  struct vffi_types *types = vffi_types_new();
  require(!vffi_parse(types, text, size), "vffi_parse accepted '%.200s'; expected an error", text);
  const struct vffi_error *error = vffi_types_error(types);
  char message[sizeof error->message + 32];
  snprintf(message, sizeof message, "%u:%u: %s", error->line, error->column, error->message);
  assert_contains(message, expected_message);
  assert_int_equal(error->status, status);
  vffi_types_free(types);
}

TEST(type_specifiers_are_accepted_in_any_order) {
  assert_canonical_text("long unsigned int f(int long long, signed, char unsigned, double long, short signed int,"
                        "__int128 unsigned, signed char, char);",
                        "unsigned long f(long long, int, unsigned char, long double, short, unsigned __int128, "
                        "signed char, char);\n");
}

TEST(names_qualifiers_comments_and_non_abi_attributes_are_ignored) {
  assert_canonical_text("\xef\xbb\xbf#include <stdint.h>\r\n/* \xc3\xa9 */ extern const volatile int // note\r\n"
                        "name(const char *restrict text, uint8_t byte, bool flag, size_t n)"
                        " __attribute__((__nonnull__(1), deprecated(\"a)b\")));",
                        "int f(void *, unsigned char, _Bool, unsigned long);\n");
}

TEST(array_and_function_parameters_decay_to_pointers) {
  assert_canonical_text("typedef int row[4]; struct opaque; void (*f(row, int n, int m[n][2], int g(void),"
                        "void (*)(struct opaque), struct opaque **))(int);",
                        "void *f(void *, int, void *, void *, void *, void *);\n");
}

TEST(member_declarators_are_preserved) {
  assert_canonical_text("typedef struct node node; struct node { node *next, *(*table)[3]; short grid[2][3];"
                        "union { float f; int i; }; unsigned a : 3, : 0; int tail[0]; }; node f();",
                        "union u0 { float m0; int m1; };\n"
                        "struct s1 { void *m0; void *m1; short m2[2][3]; union u0 m3; unsigned m4 : 3; unsigned : 0; "
                        "int m6[0]; };\nstruct s1 f(void);\n");
}

TEST(vector_attributes_are_accepted_in_any_position) {
  assert_canonical_text("typedef float __attribute__((vector_size(4 * sizeof(float)))) a;"
                        "typedef float b __attribute__((ext_vector_type(4)));"
                        "typedef __attribute__((__ext_vector_type__(3))) float c;"
                        "a f(b, c, int __attribute__((vector_size(8))));",
                        "typedef float v4f __attribute__((vector_size(16)));\n"
                        "typedef float v3f __attribute__((ext_vector_type(3)));\n"
                        "typedef int v2i __attribute__((vector_size(8)));\nv4f f(v4f, v3f, v2i);\n");
}

TEST(attributes_bind_as_in_gcc_and_clang) {
  assert_canonical_text("typedef struct { char c; _Alignas(long long) int i; short s : 3 __attribute__((packed)); } "
                        "__attribute__((packed)) a;"
                        "typedef struct __attribute__((aligned)) { } b __attribute__((aligned(2), packed));"
                        "typedef float c[2] __attribute__((aligned(8)));"
                        "struct d { __attribute__((aligned(4))) char x, y; c z; enum { Q } __attribute__((packed)) "
                        "e; int rest[]; };"
                        "a __attribute__((ms_abi)) f(b, struct d, void (__vectorcall *)(int));",
                        "struct __attribute__((packed)) s0 { char m0; int m1 __attribute__((aligned(8))); short m2 : "
                        "3 __attribute__((packed)); };\n"
                        "struct __attribute__((aligned(16))) s1 { };\ntypedef struct s1 t2 "
                        "__attribute__((aligned(2)));\n"
                        "typedef float t3[2] __attribute__((aligned(8)));\nenum __attribute__((packed)) e4 { "
                        "e4_greatest = 0 };\n"
                        "struct s5 { char m0 __attribute__((aligned(4))); char m1 __attribute__((aligned(4))); t3 "
                        "m2; enum e4 m3; int m4[]; };\n"
                        "__attribute__((ms_abi)) struct s0 f(t2, struct s5, void *);\n");
}

TEST(extended_scalar_specifiers_are_accepted_in_any_order) {
  assert_canonical_text("typedef __fp16 v __attribute__((vector_size(8))); void f(v, __fp16 *);",
                        "typedef _Float16 v4h __attribute__((vector_size(8)));\nvoid f(v4h, void *);\n");
  assert_canonical_text("double long _Complex f(_Float128, __complex__ _Float16, __bf16, _BitInt(2 + 5) "
                        "unsigned, svuint16x3_t);",
                        "_Complex long double f(__float128, _Complex _Float16, __bf16, unsigned "
                        "_BitInt(7), svuint16x3_t);\n");
}

TEST(abi_dependent_text_is_refused_for_another_abi) {
  static const char *const texts[] = {"void f(int64_t);", "struct s { char c[sizeof(long)]; }; void f(struct s);",
                                      "typedef long v __attribute__((vector_size(16))); void f(v);"};
  static const size_t sizes[] = {8, 4, 16};
  struct vffi_target vectorcall = {.abi = VFFI_X86_64_VECTORCALL};
  for (size_t i = 0; i < COUNT_OF(texts); i++) {
    struct vffi_types *types = vffi_types_new();
    struct vffi_error error;
    struct vffi_layout layout;
    assert_null(vffi_plan_new(vffi_parse(types, texts[i], strlen(texts[i]))->signature, vectorcall, &error));
    assert_contains(error.message, "vffi_parse_for");
    assert_true(vffi_layout_of(vffi_parse_for(types, vectorcall.abi, texts[i], strlen(texts[i]))->signature->params[0],
                               vectorcall, &layout, nullptr));
    assert_int_equal(layout.size, sizes[i]);
    vffi_types_free(types);
  }
}

TEST(constant_expressions_follow_c_conversion_rules) {
  assert_canonical_text("enum { A = 1 << 2, B, C = (B + 010) * 2 % 7 }; enum e { N = -1, M = ~0u };"
                        "struct s { char a[C]; char b[0x10 - 'A' / 5]; char c[(0u - 1) >> 30]; }; void f(struct s, "
                        "enum e);",
                        "struct s0 { char m0[5]; char m1[3]; char m2[3]; };\n"
                        "enum e1 { e1_least = -1, e1_greatest = 0xffffffff };\nvoid f(struct s0, enum e1);\n");
}

TEST(types_after_the_ellipsis_are_variadic_arguments) {
  assert_canonical_text("int printf(const char *, ..., double, long);", "int f(void *, ..., double, long);\n");
  assert_canonical_text("int printf(const char *, ...);", "int f(void *, ...);\n");
}

TEST(every_function_is_listed_with_its_source_position) {
  static const char text[] = "int a(void), b(int);\nextern int variable;\ntypedef long fn(long);\n  fn c;";
  struct vffi_types *types = vffi_types_new();
  const struct vffi_declaration *a = vffi_parse(types, text, strlen(text));
  require(a && a->next && a->next->next, "expected 3 declarations; the parser error is '%s'",
          vffi_types_error(types)->message);
  const struct vffi_declaration *c = a->next->next;
  assert_string_equal(a->next->name, "b");
  assert_string_equal(c->name, "c");
  assert_int_equal(c->line, 4);
  assert_int_equal(c->column, 6);
  assert_ptr_equal(c->signature->params[0], vffi_scalar(VFFI_LONG));
  assert_null(c->next);
  vffi_types_free(types);
}

TEST(syntax_errors_report_line_column_and_cause) {
  static const char *const cases[][2] = {
      {"int f(int)\n", "1:11: expected ';', found end of input"},
      {"/* \xc3\xa9 */ int f(foo);", "1:15: unknown type name 'foo'"},
      {"int f(void);\r\nint g(int int);", "2:11: cannot combine 'int'"},
      {"struct s { int a; }\nint f(void);", "2:1: cannot combine 'int' with the previous type specifier; is a ';'"},
      {"void f(struct s);", "1:8: incomplete type 's' is used by value"},
      {"struct s { struct s inner; };", "'s' is used by value"},
      {"struct s { int a; }; struct s { int a; };", "1:29: 'struct s' is already defined"},
      {"struct s; void f(union s *);", "'s' was declared as 'struct s'"},
      {"void f(int, void);", "argument 2 cannot be void"},
      {"void f(int, ..., float);", "variadic argument 2 has type float; expected its promoted type double"},
      {"struct s { int a, b; char a; };", "1:8: duplicate member 'a'"},
      {"struct s { char c : 9; };", "wider than its type ('bit_width' is 9)"},
      {"struct s { int a[-1]; };", "1:18: array length -1 is negative"},
      {"struct s { int a[1 / 0]; };", "'/' divides by zero"},
      {"typedef float v __attribute__((vector_size(12)));", "1:32: vector_size(12) is not a power-of-two"},
      {"int f(void); /* open", "1:14: unterminated comment"},
      {"int f(int\xc2\xa0x);", "1:10: found a no-break space"},
      {"typedef int t;", "no function is declared"},
      {"struct s { int rest[]; int n; };", "must be the last member of a struct"},
      {"struct s { svint8_t v; };", "member 1 (svint8_t) has no fixed size"},
      {"struct s { int a __attribute__((aligned(3))); };", "not a power of two"},
      {"typedef int t __attribute__((aligned(8))); struct s { t a[2]; };", "not a multiple of the element alignment"},
      {"void f(_BitInt(1));", "width 'bits' is 1; expected at least 2"},
      {"void f(int8x4_t);", "unknown type name"},
      {"void f(__m96);", "unknown type name"},
      {"__vectorcall void f(void) __attribute__((ms_abi));", "one calling convention"},
  };
  for (size_t i = 0; i < COUNT_OF(cases); i++)
    assert_parse_error(cases[i][0], strlen(cases[i][0]), VFFI_INVALID, cases[i][1]);
  assert_parse_error("\xff\xfei\0n\0t\0", 8, VFFI_INVALID, "UTF-16");
}

TEST(unsupported_constructs_that_affect_the_abi_are_errors) {
  static const char *const cases[][2] = {
      {"union __attribute__((transparent_union)) u { int a; };", "1:22: attribute 'transparent_union'"},
      {"void f(int) __attribute__((regparm(3)));", "'regparm'"},
      {"#pragma pack(1)\nvoid f(int);", "1:1: preprocessor directives"},
      {"void f(..., int);", "variadic function 'f' has 0 named arguments"},
      {"void f(_Atomic int);", "'_Atomic'"},
      {"typedef __fp16 h; void f(h);", "only as a vector lane type"},
      {"void f(int _Complex);", "not int"},
      {"struct __attribute__((packed)) s; ", "move it to the definition"},
      {"struct s { int *__attribute__((aligned(2))) p; };", "move it after the name"},
      {"enum __attribute__((aligned(8))) e { A };", "an aligned enum"},
      {"typedef float v __attribute__((aligned(4), vector_size(16)));", "move 'aligned' after 'vector_size'"},
      {"__attribute__((ms_abi)) void (*f(void))(int);", "ambiguous calling convention"},
  };
  for (size_t i = 0; i < COUNT_OF(cases); i++)
    assert_parse_error(cases[i][0], strlen(cases[i][0]), VFFI_UNSUPPORTED, cases[i][1]);
}

/* Expects VFFI_TOO_LARGE for `prefix` followed by `format`, printed with i and i + 1 for each i below `count`. */
static void assert_limit_error(const char *prefix, const char *format, size_t count, const char *expected_message) {
  struct text_stream text;
  FILE *out = vf_open_text_stream(&text);
  fputs(prefix, out);
  for (size_t i = 0; i < count; i++)
    fprintf(out, format, i, i + 1);
  char *bytes = vf_close_text_stream(&text);
  require(bytes, "cannot allocate the input of %zu repetitions of '%s'", count, format);
  assert_parse_error(bytes, text.size, VFFI_TOO_LARGE, expected_message);
  free(bytes);
}

TEST(input_that_exceeds_a_limit_is_refused) {
  assert_limit_error("int ", "(", 100000, "nesting depth exceeds the limit of 64");
  assert_limit_error("struct s { char a[", "-(", 100000, "nesting depth exceeds the limit of 64");
  assert_limit_error("", "struct { ", 100000, "nesting depth exceeds the limit of 64");
  assert_limit_error("struct s { ", "_Alignas(int ", 100000, "nesting depth exceeds the limit of 64");
  assert_limit_error("void f(", "_BitInt(sizeof(", 100000, "nesting depth exceeds the limit of 64");
  assert_limit_error("void f(", "int, ", 2000, "more than 1024 arguments");
  assert_limit_error("typedef char t0;", "typedef union { t%1$zu a, b; } t%2$zu;", 60, "more than 65536 members");
  assert_limit_error("typedef char t0;", "typedef t%zu t%zu[2];", 60, "exceeds the limit of 16777216");
}

TEST(truncated_or_mutated_input_does_not_crash_the_parser) {
  static const char text[] =
      "typedef float v __attribute__((vector_size(4*sizeof(float)))); enum e { A = 'a', B };"
      "struct s { v a[A - 95]; int : 3; union { enum e x; }; _Alignas(8) __m128 m; _Complex float "
      "c; _BitInt(9) b[]; } __attribute__((packed));"
      "struct s (*f(int (*)(void), ..., struct s))[2];";
  size_t accepted_count = 0;
  for (uint64_t i = 0; i < 20000; i++) {
    size_t size = i < sizeof text ? i : sizeof text - 1;
    char *copy = malloc(size + !size);
    require(copy, "cannot allocate %zu bytes for the mutated input", size);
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
