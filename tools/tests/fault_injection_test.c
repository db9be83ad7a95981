/* Tests that the oracles detect engine bugs, using a runner with fault_injector.c. */
#include "tools/tests/faulty_data.h"

SET_UP(select_faulty_runners) {
  setenv("ABIFUZZ_DATA", create_faulty_data_directory(), 1);
}

/* Injecting `fault` must produce a finding of this `kind`, whose cause contains `cause` and whose parties include
 * `party`. */
struct fault_case {
  const char *fault, *target, *isa, *text, *kind, *cause, *party;
};

#define V1F_TYPEDEF "typedef float v1f __attribute__((vector_size(4))); "
#define SYSV "x86_64-sysv", "sse2"
#define NEON "aarch64-aapcs64", "neon"

/* Returns the last command's first finding that matches `test_case`, or nullptr. */
static const json_t *find_expected_finding(const struct fault_case *test_case) {
  for (size_t i = 0; i < get_finding_count(); i++) {
    const json_t *finding = get_finding(i);
    if (has_party(finding, test_case->party) && g_str_equal(require_json_string(finding, "kind"), test_case->kind) &&
        strstr(require_json_string(finding, "cause"), test_case->cause))
      return finding;
  }
  return nullptr;
}

static const json_t *assert_fault_detected(const struct command_result *result, const struct fault_case *test_case) {
  const json_t *finding = find_expected_finding(test_case);
  require(finding, "the fault '%s' was not detected:\n%s\n%s", test_case->fault, result->out, result->err);
  return finding;
}

/* Faults that a short campaign detects, so their `text` (the declarations to check) is nullptr. */
static const struct fault_case campaign_cases[] = {
    {"wrong-register", SYSV, nullptr, "subject", "vffi:vector", "vffi"},
    {"wrong-register", NEON, nullptr, "subject", "vffi:vector", "vffi"},
    {"dropped-upper-half", SYSV, nullptr, "subject", "vffi:lost", "vffi"},
    {"dropped-upper-half", NEON, nullptr, "subject", "vffi:lost", "vffi"},
    {"stack-alignment", SYSV, nullptr, "convention", "vffi:stack-alignment", "vffi"},
    {"stack-alignment", NEON, nullptr, "convention", "vffi:stack-alignment", "vffi"},
    {"spurious-contested", SYSV, nullptr, "wrong-refusal", "int128", "vffi"},
    {"spurious-contested", NEON, nullptr, "wrong-refusal", "int128", "vffi"},
    {"crash", SYSV, nullptr, "subject", "vffi:death", "vffi"},
    {"crash", NEON, nullptr, "subject", "vffi:death", "vffi"},
};

static void campaign_detects_the_fault_and_saves_a_finding(const void *parameter) {
  const struct fault_case *test_case = parameter;
  skip_unless_reference_compilers_available(test_case->isa);
  setenv("INJECTED_FAULT", test_case->fault, 1);
  const struct command_result *result = ABIFUZZ("run", "--count", "24", "--seed", "5", TARGET_OPTIONS(test_case->isa),
                                                REFERENCE_COMPILERS, "--opt", "O0", "--json");
  assert_exit_status(1);
  const json_t *finding = assert_fault_detected(result, test_case);
  assert_true(json_is_false(json_object_get(finding, "known")));
  g_autofree char *case_path = g_strdup(require_json_string(finding, "file"));
  assert_fault_detected(ABIFUZZ("repro", case_path, "--json"), test_case);
  assert_exit_status(1);
  unsetenv("INJECTED_FAULT");
  ABIFUZZ("repro", case_path, "--json");
  assert_exit_status(0);
}

/* Faults that affect only particular signatures. */
static const struct fault_case signature_cases[] = {
    {"low-vector-count", SYSV, "void f(int, ..., double, double);", "convention", "vector-count", "vffi"},
    {"no-vector-count", SYSV, "void f(int, ..., long);", "convention", "vector-count", "vffi"},
    {"no-extension", SYSV, "void f(_Bool, short);", "convention", "extension", "vffi"},
    {"no-extension", "aarch64-apple", "neon", "void f(signed char);", "convention", "extension", "vffi"},
    {"no-extension", "aarch64-apple", "neon", "short f(void);", "convention", "extension", "vffi"},
    {"nothing-preserved", "x86_64-win64", "sse2", "void f(int);", "convention", "callee-saved", "vffi"},
    {"nothing-preserved", "x86_64-vectorcall", "sse2", "void f(int);", "convention", "callee-saved", "vffi"},
    {"nothing-preserved", NEON, "__attribute__((aarch64_vector_pcs)) void f(int);", "convention", "callee-saved",
     "vffi"},
    {"only-neon-preserved", "aarch64-aapcs64", "sve:128", "void f(svbool_t);", "convention", "callee-saved", "vffi"},
    {"long-access", SYSV, "struct s { char c[3]; }; void f(struct s);", "convention", "out-of-bounds", "vffi"},
    {"long-access", NEON, "struct s { char c[3]; }; struct s f(void);", "convention", "out-of-bounds", "vffi"},
    {"misaligned-slot", SYSV, "void f(__int128);", "convention", "argument-alignment", "vffi"},
    {"misaligned-slot", NEON, "__int128 f(void);", "convention", "argument-alignment", "vffi"},
    {"changed-array", SYSV, "void f(long);", "convention", "changed-array", "vffi"},
    {"no-copy", NEON, "struct s { long l[3]; }; void f(struct s);", "convention", "changed-argument", "vffi"},
    {"wrong-interpreter", SYSV, "void f(double);", "subject", "vffi:vector", "vffi-interpreter"},
    {"wrong-dialect", SYSV, V1F_TYPEDEF "void f(v1f);", "subject", "vffi:gpr", "vffi-gcc"},
    {"assume-clang", SYSV, V1F_TYPEDEF "void f(v1f);", "wrong-refusal", "one-float-lane", "vffi"},
    {"spurious-unreliable", SYSV, "void f(__int128);", "wrong-refusal", "int128", "vffi"},
    {"spurious-unsupported", "x86_64-vectorcall", "sse2", "void f(__int128);", "wrong-refusal", "int128", "vffi"},
};

static const struct command_result *check_fault_case(const struct fault_case *test_case) {
  return ABIFUZZ("check", "-e", test_case->text, "--target", test_case->target, "--isa", test_case->isa, "--json");
}

static void the_check_command_detects_the_fault(const void *parameter) {
  const struct fault_case *test_case = parameter;
  skip_unless_available("clang-22", test_case->isa);
  check_fault_case(test_case);
  assert_null(find_expected_finding(test_case));
  setenv("INJECTED_FAULT", test_case->fault, 1);
  assert_fault_detected(check_fault_case(test_case), test_case);
}

SET_UP(register_fault_cases) {
  for (const struct fault_case *row = campaign_cases; row < campaign_cases + G_N_ELEMENTS(campaign_cases); row++)
    register_test(format_string("campaign_detects_the_fault/%s/%s", row->fault, row->target),
                  campaign_detects_the_fault_and_saves_a_finding, row);
  for (const struct fault_case *row = signature_cases; row < signature_cases + G_N_ELEMENTS(signature_cases); row++)
    register_test(format_string("the_check_command_detects_the_fault/%s/%s", row->fault, row->target),
                  the_check_command_detects_the_fault, row);
}
