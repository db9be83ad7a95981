/* Tests third-party software as subjects: libffi, plugins and tcc. */
#include "tools/tests/command.h"

static const char ffcall_option[] = "plugin=oracles/plugin/ffcall.so";

static size_t get_party_counter(const struct command_result *result, const char *prefix, const char *substring,
                                const char *key) {
  const json_t *parties = json_object_get(require_json_element(result->json, "targets", 0), "parties");
  for (size_t i = 0; i < json_array_size(parties); i++) {
    const char *name = require_json_string(json_array_get(parties, i), "name");
    if (strncmp(name, prefix, strlen(prefix)) == 0 && strstr(name, substring))
      return require_json_size(json_array_get(parties, i), key);
  }
  fail_test("no party name starts with '%s' and contains '%s'", prefix, substring);
}

TEST(libffi_is_tested_only_on_signatures_that_it_supports) {
  skip_unless_available("gcc-12", "sse2");
  static const char text[] = "struct s { char c[3]; float f; }; union u { int i; float f; }; struct b { int i : 3; };"
                             "signed char narrow(_Bool, short, struct s); struct s whole(long double, _Complex double);"
                             "void variadic(int, ..., double); void a(union u); void b(struct b); void c(_Float16);";
  const struct command_result *result =
      ABIFUZZ("check", "-e", text, TARGET_OPTIONS("sse2"), "--ffi", "libffi", "--json");
  assert_exit_status(0);
  assert_int_equal(get_party_counter(result, "libffi", " call", "confirmed"), 3);
  assert_int_equal(get_party_counter(result, "libffi", " call", "lacking"), 3);
  assert_int_equal(get_party_counter(result, "libffi", " closure", "confirmed"), 2);
}

TEST(a_library_is_not_evaluated_where_the_compilers_disagree) {
  skip_unless_reference_compilers_available("sse2");
  const struct command_result *result =
      ABIFUZZ("check", "corpus/cases/long-double-win64.h", "--ffi", "libffi", "--json");
  assert_int_equal(get_finding_count(), 1);
  assert_false(has_party(assert_finding("divergence"), "libffi"));
  assert_int_equal(get_party_counter(result, "libffi", " call", "confirmed"), 0);
}

TEST(a_libffi_finding_reproduces_and_can_be_used_as_a_known_list) {
  skip_unless_available("gcc-12", "sse2");
  ABIFUZZ("check", "corpus/cases/last-gpr-mixed-struct.h", "--ffi", "libffi", "--blind", "--out",
          get_temporary_path("libffi"), "--json");
  g_autofree char *directory = g_strdup(require_json_string(assert_finding("subject"), "folder"));
  assert_reproducer_fails(directory);
  ABIFUZZ("repro", directory, "--blind", "--known", directory, "--json");
  assert_true(has_party(assert_finding("subject"), "libffi"));
  assert_true(json_is_true(json_object_get(assert_finding("subject"), "known")));
}

TEST(the_example_plugin_supports_calls_and_closures) {
  skip_unless_available("gcc-12", "sse2");
  const struct command_result *result =
      ABIFUZZ("check", "-e",
              "struct s { long a; int b; }; struct big { void *p[1]; };"
              "long f(char, struct s, float, double); short g(void *, ..., int); void h(struct big);",
              TARGET_OPTIONS("sse2"), "--ffi", ffcall_option, "--json");
  assert_exit_status(0);
  assert_int_equal(get_party_counter(result, "ffcall-2", " call", "confirmed"), 2);
  assert_int_equal(get_party_counter(result, "ffcall-2", " closure", "confirmed"), 2);
  assert_int_equal(get_party_counter(result, "ffcall-2", " call", "lacking"), 1);
}

/* In libffcall 2.4, if the top bit of the first word of the result is set, the second word becomes all ones. */
TEST(a_libffcall_bug_has_a_standalone_reproducer) {
  skip_unless_available("gcc-12", "sse2");
  ABIFUZZ("check", "-e", "struct s { long a, b; }; struct s f(void);", TARGET_OPTIONS("sse2"), "--ffi", ffcall_option,
          "--json");
  assert_true(has_party(assert_finding("subject"), "ffcall-2.4 call"));
  assert_reproducer_fails(require_json_string(assert_finding("subject"), "folder"));
}

/* Builds the plugin `name`, with `definition` as the initializer of `abifuzz_plugin`. Returns its --ffi value. */
static const char *build_plugin(const char *name, const char *definition) {
  g_autofree char *text = g_strdup_printf(
      "#include <abifuzz_plugin.h>\n"
      "static void *prepare(const struct abifuzz_way *w, const struct abifuzz_request *r) { return (void *)r; }\n"
      "static void release(void *p) {}\n"
      "static void call(void *p, vffi_fn f, void *result, void *const *a) {\n"
      "  ((void (*)(int))f)(*(int *)a[0] + 1); }\n"
      "static void unextended(void *p, vffi_fn f, void *result, void *const *a) {\n"
      "  ((void (*)(int))f)(*(unsigned char *)a[0] | 0x5500); }\n"
      "static void *crash(const struct abifuzz_way *w, const struct abifuzz_request *r) {\n"
      "  return *(void *volatile *)8; }\n"
      "static void clobber_r15(void *p, vffi_fn f, void *result, void *const *a) {\n"
      "  f(); __asm__ volatile(\"not %%r15\"); }\n"
      "const struct abifuzz_plugin abifuzz_plugin = %s;\n",
      definition);
  const char *library = get_temporary_path(name);
  RUN_PROGRAM("gcc", "-w", "-shared", "-fPIC", "-Iengine/include", "-Ioracles/plugin/include",
              write_temporary_file("plugin.c", text), "-o", library);
  assert_exit_status(0);
  return format_string("plugin=%s", library);
}

TEST(a_faulty_plugin_is_detected_and_its_path_is_quoted) {
  skip_unless_available("gcc-12", "sse2");
  const char *plugin = build_plugin("it's \"$(exit 9)\".so",
                                    "{1, \"off_by_one\", \"1.0\", 1, {{\"call\", prepare, call, .release = release}}}");
  ABIFUZZ("shrink", "-e", "void f(int);", TARGET_OPTIONS("sse2"), "--ffi", plugin, "--json");
  assert_true(has_party(assert_finding("subject"), "off_by_one-1.0 call"));
  g_autofree char *script = g_strdup_printf("%s/run.sh", require_json_string(assert_finding("subject"), "folder"));
  assert_contains(RUN_PROGRAM(script)->out, "argument 1, byte 0");
  assert_exit_status(1);
}

TEST(a_plugin_crash_in_prepare_is_a_finding) {
  skip_unless_available("gcc-12", "sse2");
  const char *plugin =
      build_plugin("crash.so", "{1, \"crash\", \"1\", 1, {{\"call\", crash, call, .release = release}}}");
  ABIFUZZ("check", "-e", "void f(void);", TARGET_OPTIONS("sse2"), "--ffi", plugin, "--json");
  assert_exit_status(1);
  assert_contains(require_json_string(assert_finding("subject"), "cause"), "death");
}

TEST(a_convention_violation_names_its_register_and_has_a_standalone_reproducer) {
  skip_unless_available("gcc-12", "sse2");
  skip_unless_available("gcc-12", "sve:256");
  const char *unextended =
      build_plugin("a.so", "{1, \"a\", \"1\", 1, {{\"call\", prepare, unextended, .release = release}}}");
  const char *clobber_r15 =
      build_plugin("b.so", "{1, \"b\", \"1\", 1, {{\"call\", prepare, clobber_r15, .release = release}}}");
  const char *const cases[][6] = {
      {"x86_64-sysv", "sse2", "--ffi", unextended, "void f(unsigned char);", "32 bits: rdi"},
      {"x86_64-sysv", "sse2", "--cc", "gcc -mskip-rax-setup -mno-sse", "void f(long, ..., long);",
       "al was not an upper bound"},
      {"x86_64-win64", "sse2", "--cc", "gcc -ffixed-xmm6", "void f(long);", "changed: xmm6"},
      {"aarch64-aapcs64", "sve:256", "--cc", "gcc -ffixed-z17", "void f(svint8_t);", "changed: z17"}};
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    const char *const *row = cases[i];
    assert_contains(
        ABIFUZZ("check", "--target", row[0], "--isa", row[1], "--cc", "gcc", row[2], row[3], "-e", row[4], "--json")
            ->out,
        row[5]);
    assert_reproducer_fails(require_json_string(assert_finding("convention"), "folder"));
  }
  assert_contains(ABIFUZZ("check", TARGET_OPTIONS("sse2"), "--ffi", clobber_r15, "-e", "void f(void);", "--json")->out,
                  "changed: r15");
  assert_reproducer_fails(require_json_string(assert_finding("convention"), "folder"));
}

TEST(an_unloadable_library_causes_exit_status_3) {
  const char *newer_format = build_plugin("newer_format.so", "{99}");
  const char *empty = build_plugin("empty.so", "{1, \"empty\", \"1\", 1}");
  const char *const cases[][2] = {{"libffi=absent.so", "No such file"},
                                  {"libffi=oracles/plugin/ffcall.so", "ffi_prep_cif"},
                                  {"plugin=corpus/cases/expected.tsv", "cannot load the library"},
                                  {newer_format, "abifuzz_plugin.format is 99"},
                                  {empty, "ways[0].name is NULL"}};
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    assert_contains(
        ABIFUZZ("check", "-e", "void f(int);", TARGET_OPTIONS("sse2"), "--ffi", "vffi", "--ffi", cases[i][0])->err,
        cases[i][1]);
    assert_exit_status(3);
  }
}

TEST(a_feature_that_tcc_silently_ignores_counts_as_lacking) {
  skip_unless_available("tcc", "sse2");
  const struct command_result *result =
      ABIFUZZ("check", "-e",
              "typedef float v __attribute__((vector_size(16))); void f(v);"
              "struct __attribute__((packed)) p { char c; long l[3]; }; long g(int, ..., struct p);",
              TARGET_OPTIONS("sse2"), "--cc", "gcc", "--cc", "tcc", "--opt", "O0", "--json");
  assert_exit_status(0);
  assert_int_equal(get_party_counter(result, "tcc", "", "lacking"), 1);
  assert_int_equal(get_party_counter(result, "tcc", "", "called"), 1);
}

TEST(the_recorded_tcc_classes_reproduce) {
  skip_unless_available("tcc", "sse2");
  skip_unless_available("gcc-12", "sse2");
  const struct command_result *result = ABIFUZZ("check", "corpus/subjects/tcc", "--cc", "gcc-12", "--cc", "tcc",
                                                "--opt", "O0", "--ffi", "none", "--known", "corpus/subjects", "--json");
  const json_t *findings = json_object_get(result->json, "findings");
  assert_true(get_finding_count() >= 20);
  for (size_t i = 0; i < get_finding_count(); i++)
    assert_true(json_is_true(json_object_get(json_array_get(findings, i), "known")));
}
