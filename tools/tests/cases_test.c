/* One test for each row of corpus/cases/expected.tsv whose parties tools/setup installs. */
#include "oracles/input/case_file.h"
#include "tools/tests/command.h"

/* `row` is a line of expected.tsv: the case file, the parties, and "agree" or the expected kind of finding. */
static void case_file_has_the_expected_verdict(const void *row) {
  g_autoptr(GPtrArray) columns = create_string_list();
  append_tokens(columns, row, "\t");
  const char *path = format_string("corpus/cases/%s", get_string(columns, 0));
  const char *expected_kind = get_string(columns, 2);
  g_auto(case_file) file = {};
  g_autoptr(GError) error = nullptr;
  require(read_case_file(&file, path, &error), "%s", error->message);

  g_autoptr(GPtrArray) party_names = create_string_list();
  append_tokens(party_names, get_string(columns, 1), " ");
  g_autoptr(GPtrArray) command = create_string_list();
  APPEND_STRINGS(command, get_abifuzz_path(), "check", path, "--json");
  const char *ffi = "none";
  FOR_EACH_POINTER (const char, party, party_names) {
    if (strstr(party, "ffi")) {
      ffi = g_str_equal(party, "vffi") ? "vffi" : "libffi";
      continue;
    }
    const char *compiler = g_str_equal(party, "gcc") ? "gcc-12" : party;
    skip_unless_available(compiler, file.values[KEY_ISA]);
    APPEND_STRINGS(command, "--cc", compiler);
  }
  APPEND_STRINGS(command, "--ffi", ffi);

  const struct command_result *result = run_program((const char *const *)command->pdata);
  bool should_agree = g_str_equal(expected_kind, "agree");
  assert_exit_status(should_agree ? 0 : 1);
  assert_int_equal(require_json_size(result->json, "signatures"), 1);
  if (!should_agree) {
    const json_t *finding = assert_finding(expected_kind);
    bool has_subject = has_party(finding, "libffi") || has_party(finding, "tcc");
    assert_true(json_is_true(json_object_get(finding, "known")) || has_subject);
    return;
  }
  assert_int_equal(get_finding_count(), 0);
  const json_t *parties = json_object_get(require_json_element(result->json, "targets", 0), "parties");
  size_t confirmed_count = 0;
  for (size_t i = 0; i < json_array_size(parties); i++)
    confirmed_count += json_integer_value(json_object_get(json_array_get(parties, i), "confirmed"));
  assert_int_equal(confirmed_count, 2); /* once through generated stubs, once through the interpreter */
}

SET_UP(register_case_file_tests) {
  g_autoptr(GPtrArray) rows = create_string_list();
  append_tokens(rows, read_text_file("corpus/cases/expected.tsv"), "\n");
  for (size_t i = 1; i < rows->len; i++) {
    g_autoptr(GPtrArray) columns = create_string_list();
    append_tokens(columns, get_string(rows, i), "\t");
    if (!strstr(get_string(columns, 1), "libffi-3.8")) /* Debian 12 does not package libffi 3.8. */
      register_test(format_string("case_file_has_the_expected_verdict/%s", get_string(columns, 0)),
                    case_file_has_the_expected_verdict, g_intern_string(get_string(rows, i)));
  }
}
