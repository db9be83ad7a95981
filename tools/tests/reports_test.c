/* Tests each report format of a stored run, and the HTML page in a browser. */
#include "tools/tests/command.h"

/* A file and directory name that contains the metacharacters of every report format. */
#define SPECIAL_NAME "<img src=x onerror=document.title=1>&*a*|\"\x1b"

SET_UP(store_run) {
  setenv("special", SPECIAL_NAME, 1);
  run_script("cat corpus/cases/one-lane-float.h >\"$t/$special.h\"\n"
             "\"$abifuzz\" check \"$t/$special.h\" corpus/cases/{return-v4c,union-with-hole}.h --cc gcc-12 --cc "
             "'clang-22 -DX=</td><b>' --opt O0 --out \"$t/$special\" >\"$t/live\"");
  assert_exit_status(1);
}

static const struct command_result *render_report(const char *format) {
  const struct command_result *result = ABIFUZZ("report", get_temporary_path(SPECIAL_NAME), "--format", format);
  assert_exit_status(0);
  assert_null(strchr(result->out, '\x1b'));
  return result;
}

TEST(the_text_report_of_a_stored_run_equals_the_original_output) {
  run_script("\"$abifuzz\" report \"$t/$special\" | diff - \"$t/live\"");
  assert_exit_status(0);
  assert_contains(render_report("text")->out, "3 findings");
}

TEST(the_junit_report_is_valid_xml_with_a_failure_for_each_finding) {
  write_temporary_file("report.xml", render_report("junit")->out);
  const struct command_result *result = run_script(
      "xmllint --xpath 'concat(//testsuite/@failures, count(//failure), count(//img), "
      "//failure/../@name[contains(., \"img\")])' \"$t/report.xml\"\n"
      "\"$abifuzz\" diff \"$t/$special\" \"$t/$special\" --format junit | xmllint --xpath 'count(//skipped)' -");
  assert_exit_status(0);
  assert_contains(result->out, "330");
  assert_contains(result->out, "<img src=x onerror=document.title=1>&*a*|\"");
  assert_contains(result->out, "\n3\n");
}

TEST(markdown_escapes_angle_brackets_outside_code_blocks) {
  g_autoptr(GPtrArray) lines = create_string_list();
  append_tokens(lines, render_report("md")->out, "\n");
  size_t escaped_count = 0;
  FOR_EACH_POINTER (const char, line, lines) {
    for (const char *c = line; !g_str_has_prefix(line, "    ") && (c = strchr(c, '<')); c++) {
      assert_int_equal(c[-1], '\\');
      escaped_count++;
    }
  }
  assert_true(escaped_count > 2);
}

static const char browser_script[] =
    "<script>\n"
    "const countVisible = () => [...document.querySelectorAll('.finding')].filter(f => f.checkVisibility()).length;\n"
    "function setFilter(name, value) {\n"
    "  const field = document.getElementById('filters').elements[name];\n"
    "  field.value = value;\n"
    "  field.dispatchEvent(new Event('input', {bubbles: true}));\n"
    "  return countVisible();\n"
    "}\n"
    "const rows = [...document.querySelectorAll('.differs')].map(row => row.cells[0].textContent);\n"
    "document.body.textContent = ['seen', countVisible(), setFilter('kind', 'self'), setFilter('target', "
    "'aarch64-aapcs64'),\n"
    "  setFilter('kind', ''), setFilter('target', ''), setFilter('text', 'ONERROR union'), document.images.length,\n"
    "  document.querySelectorAll('td b, th b').length, document.querySelectorAll('mark').length > 0,\n"
    "  document.querySelectorAll('td.bad').length > 0, ['rdi', 'sp+0', 'x0', 'v0'].every(r => rows.includes(r)),\n"
    "  performance.getEntriesByType('resource').length, document.title].join(' ') + '.';\n"
    "</script>\n";

TEST(the_html_page_filters_and_renders_in_a_browser) {
  g_autofree char *page = g_strdup_printf("%s%s", render_report("html")->out, browser_script);
  write_temporary_file("page.html", page);
  const struct command_result *result =
      run_script("HOME=$t TMPDIR=/tmp chromium --headless --no-sandbox --disable-gpu --disable-background-networking "
                 "--user-data-dir=\"$t/browser\" --dump-dom \"file://$t/page.html\" | tail -c 300");
  assert_exit_status(0);
  assert_contains(result->out, "seen 3 1 0 1 3 1 0 0 true true true 0 abifuzz check.");
}

TEST(a_history_page_escapes_the_directory_names_in_links) {
  const struct command_result *result =
      run_script("cd \"$t\"; cp -r \"$special\" $'caf\\xe9 #1'; touch $'caf\\xe9 #1/report.html'\n"
                 "\"$abifuzz\" history $'caf\\xe9 #1' --format html");
  assert_exit_status(0);
  assert_contains(result->out, "<a href=\"./caf%E9%20%231/report.html\">");
}

#define EXPLAIN_COMMAND "\"$abifuzz\" explain --target x86_64-sysv --isa sse2 --opt O0 --cc gcc-12 --cc clang-22 "

TEST(the_junit_report_has_no_invalid_xml_characters) {
  const struct command_result *result = run_script(
      "name=$t/$'a\\xef\\xbf\\xbeb\\xef\\xbf\\xbfc\\xef\\xbf\\xbd.h'; cat corpus/cases/one-lane-float.h "
      ">\"$name\"\n" EXPLAIN_COMMAND "\"$name\" --format junit | xmllint --xpath 'string(//failure/../@name)' -");
  assert_exit_status(0);
  assert_contains(result->out, "a?b?c\xef\xbf\xbd.h");
}

TEST(a_markdown_code_block_keeps_its_blank_lines) {
  const struct command_result *result =
      run_script("cd \"$t\"; echo 'void f(int); void g(long);' >two.h\n" EXPLAIN_COMMAND "two.h --format md");
  assert_exit_status(0);
  const char *first_table = strstr(result->out, "\n    two.h");
  require(first_table, "the output has no placement table for two.h:\n%s", result->out);
  assert_contains(first_table, "\n\n    two.h");
}
