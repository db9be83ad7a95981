#include "oracles/model/signature_builder.h"
#include "oracles/reduce/reductions.h"
#include "oracles/support/collections.h"
#include "oracles/support/text.h"
#include "testing/test.h"

struct reduction_log {
  uint64_t original_cost;
  size_t count;
  uint64_t hash;      /* order-dependent hash of all reductions */
  GPtrArray *cheaper; /* the distinct reductions that cost less than the original */
};

static void log_reduction(void *context, const struct vffi_signature *reduced) {
  struct reduction_log *log = context;
  g_autofree char *text = vffi_print(reduced);
  log->count++;
  log->hash = (log->hash * 31) + hash_text(text);
  if (get_signature_cost(reduced) < log->original_cost)
    append_unique_string(log->cheaper, g_strchomp(g_strdelimit(text, "\n", ' ')));
}

static struct reduction_log collect_reductions(const char *text, GPtrArray *cheaper) {
  struct vffi_types *types = vffi_types_new();
  enum vffi_abi abi = strstr(text, "aarch64") ? VFFI_AARCH64_AAPCS64 : VFFI_X86_64_SYSV;
  const struct vffi_declaration *function = vffi_parse_for(types, abi, text, strlen(text));
  assert_non_null(function);
  struct reduction_log log = {get_signature_cost(function->signature), .cheaper = cheaper};
  visit_reductions(types, function->signature, log_reduction, &log);
  vffi_types_free(types);
  return log;
}

/* Asserts that the lower-cost reductions of the signature `text`, one per line, end with `expected`. */
static void assert_last_reductions(const char *text, const char *expected) {
  g_autoptr(GPtrArray) cheaper = create_string_list();
  collect_reductions(text, cheaper);
  g_autofree char *actual = join_strings(cheaper, "\n");
  require(g_str_has_suffix(actual, expected), "the reductions of '%s' are:\n%s\nexpected the suffix:\n%s", text, actual,
          expected);
}

TEST(arguments_are_removed_or_replaced_with_cheaper_scalars) {
  assert_last_reductions("void f(double, long);", "void f(void);\n"
                                                  "void f(long);\n"
                                                  "void f(double);\n"
                                                  "void f(long, long);");
}

TEST(a_variadic_argument_is_removed_or_becomes_named) {
  assert_last_reductions("void f(long, ..., double);", "void f(long, ...);\n"
                                                       "void f(long, double);\n"
                                                       "void f(long, double, ...);\n"
                                                       "void f(void);\n"
                                                       "void f(long);\n"
                                                       "void f(long, long, ...);\n"
                                                       "void f(long, ..., long);");
}

TEST(a_union_is_reduced_to_a_struct_or_by_simplifying_one_member) {
  assert_last_reductions("union u { int a : 20; double b; }; void f(union u);",
                         "struct s0 { int m0 : 20; double m1; }; void f(struct s0);\n"
                         "struct s0 { }; void f(struct s0);\n"
                         "union u0 { double m0; }; void f(union u0);\n"
                         "union u0 { int m0 : 20; }; void f(union u0);\n"
                         "union u0 { int m0 : 10; double m1; }; void f(union u0);\n"
                         "union u0 { int m0; double m1; }; void f(union u0);\n"
                         "union u0 { long m0 : 20; double m1; }; void f(union u0);\n"
                         "union u0 { int m0 : 20; long m1; }; void f(union u0);");
}

TEST(a_vector_is_reduced_by_changing_its_lane_type_or_lane_count) {
  assert_last_reductions("typedef double v4d __attribute__((vector_size(32))); v4d f(void);",
                         "typedef float v8f __attribute__((vector_size(32))); v8f f(void);\n"
                         "typedef float v4f __attribute__((vector_size(16))); v4f f(void);\n"
                         "typedef long v4l __attribute__((vector_size(4 * sizeof(long)))); v4l f(void);\n"
                         "typedef int v4i __attribute__((vector_size(16))); v4i f(void);\n"
                         "typedef char v4c __attribute__((vector_size(4))); v4c f(void);\n"
                         "typedef short v4s __attribute__((vector_size(8))); v4s f(void);\n"
                         "typedef _Float16 v4h __attribute__((vector_size(8))); v4h f(void);\n"
                         "typedef double v2d __attribute__((vector_size(16))); v2d f(void);");
}

/* get_signature_cost and the order of visit_reductions determine the minimal signature, and therefore the class id. */
TEST(the_cost_and_the_order_of_reductions_are_stable) {
  static const struct {
    const char *signature;
    uint64_t cost;
    size_t count;
    uint64_t hash;
  } cases[] = {
      {"void f(double, long);", 203, 39, 0x843958bd6e65c9e2},
      {"void f(long, ..., double);", 254, 36, 0x7c6d5fbe5fbeb282},
      {"struct s { long a; long b[]; }; void f(struct s);", 372, 60, 0xa60272f3f36ea378},
      {"union u { int a : 20; double b; }; void f(union u);", 316, 48, 0xb976b6e1059a069c},
      {"typedef double v4d __attribute__((vector_size(32))); v4d f(void);", 234, 36, 0xa3e5f14583ceda69},
      {"struct __attribute__((packed, aligned(8))) s { char a; int b __attribute__((aligned(4))); }; struct s f(int);",
       464, 56, 0xf6781f8e3644a425},
      {"typedef long t __attribute__((aligned(16))); struct s { t a; long : 0; int : 3; }; void f(struct s);", 489, 89,
       0x217739d3362bdc2b},
      {"struct i { float a[3]; }; struct s { struct i a; _Complex double b; char c[0]; }; void f(struct s, long);", 865,
       127, 0xafb1a01e7bdb4049},
      {"unsigned _BitInt(70) f(int, float, char, short, long double);", 765, 90, 0x4e5ffa638358ea4},
      {"__attribute__((aarch64_vector_pcs)) void f(double);", 152, 25, 0x286acff44ffb5c7c},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(GPtrArray) cheaper = create_string_list();
    struct reduction_log log = collect_reductions(cases[i].signature, cheaper);
    assert_int_equal(log.original_cost, cases[i].cost);
    assert_int_equal(log.count, cases[i].count);
    require(log.hash == cases[i].hash, "the reductions of '%s' have the hash %#jx; expected %#jx", cases[i].signature,
            (uintmax_t)log.hash, (uintmax_t)cases[i].hash);
  }
}
