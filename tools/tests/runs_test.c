/* Tests reporting and resuming a stored run after SIGKILL, a write error or a directory rename. */
#include <errno.h>
#include <unistd.h>

#include "tools/tests/scripts.h"

TEST(a_killed_run_keeps_its_findings_and_resumes_to_the_same_result) {
  skip_unless_reference_compilers_available("sse2");
  run_script(DEFINE_SUMMARIZE_RUN RUN_COMMAND
             "--count 1000 --seed 4 --no-cache --out \"$t/whole\" >/dev/null\n"
             "mkdir \"$t/scratch\"; TMPDIR=$t/scratch " RUN_COMMAND "--count 1000 --seed 4 --out \"$t/killed\" &\n"
             "until grep -qs '\"next\": 600' \"$t/killed/run.json\"; do sleep 0.02; done; kill -9 $!; wait || true\n"
             "\"$abifuzz\" report \"$t/killed\" | grep -q '^600 signatures.*INCOMPLETE'\n"
             "for directory in \"$t\"/killed/findings/*; do test -s \"$directory/report.md\" -a -x "
             "\"$directory/run.sh\"; done\n"
             "ls \"$t\"/scratch/*; TMPDIR=$t/scratch \"$abifuzz\" run --resume \"$t/killed\" | grep -q '^1000 "
             "signatures.*seed 4: 0 new'\n"
             "rmdir \"$t/scratch\"; diff <(summarize_run \"$t/whole\") <(summarize_run \"$t/killed\"); summarize_run "
             "\"$t/killed\" | wc -l | grep -q '^10[0-9][0-9]$'");
  assert_exit_status(0);
  assert_contains(ABIFUZZ("run", "--resume", get_temporary_path("killed"))->err,
                  "the run has no checkpoint (key 'progress')");
  assert_exit_status(2);
}

TEST(a_finding_is_reported_as_soon_as_it_is_saved) {
  skip_unless_reference_compilers_available("sse2");
  const struct command_result *result = run_script(
      RUN_COMMAND "--time 1h --blind --source random --seed 1 --out \"$t/early\" >/dev/null &\n"
                  "until ls \"$t\"/early/findings/*/case.h &>/dev/null; do sleep 0.01; done\n"
                  "\"$abifuzz\" run --count 1 --out \"$t/early\" 2>&1 | grep -q 'another abifuzz is writing'\n"
                  "kill $!; wait || true; \"$abifuzz\" report \"$t/early\" --json");
  assert_exit_status(0);
  assert_true(get_finding_count() > 0);
  assert_string_equal(require_json_string(result->json, "failure"), "interrupted");
  result = ABIFUZZ("run", "--resume", get_temporary_path("early"), "--cc", "gcc-12", "--cc", "gcc-12 -fno-builtin");
  assert_exit_status(3);
  assert_contains(result->err, "other parties or versions");
}

/* A regular file at the path of the findings directory causes a write error, as a full disk would. */
TEST(a_run_reports_a_write_error_and_can_be_resumed) {
  skip_unless_reference_compilers_available("sse2");
  const struct command_result *result =
      run_script("mkdir \"$t/full\"; touch \"$t/full/findings\"; " RUN_COMMAND "--count 80 --seed 3 --out \"$t/full\"");
  assert_exit_status(3);
  assert_contains(result->err, "cannot write");
  result = run_script("rm \"$t/full/findings\"; \"$abifuzz\" run --resume \"$t/full\" --json");
  assert_exit_status(0);
  assert_int_equal(require_json_size(result->json, "signatures"), 80);
  assert_true(get_finding_count() > 0);
}

TEST(a_corrupt_run_is_reported_with_its_cause) {
  static const char *const corruptions[][2] = {
      {"truncate -s 100 run.json", "the report is not valid JSON"},
      {"echo '[]' >run.json", "not the report of a run"},
      {"sed -i 's/\"format\": 1/\"format\": 2/' run.json", "needs a newer abifuzz"},
      {"truncate -s 5 tried-*", "log is truncated or malformed"},
      {"rm run.json", "No such file"}};
  for (size_t i = 0; i < G_N_ELEMENTS(corruptions); i++) {
    g_autofree char *script =
        g_strdup_printf("cd \"$t\"; rm -rf damaged; \"$abifuzz\" check -e 'void f(int);' --cc gcc --target x86_64-sysv "
                        "--out damaged; (cd damaged; %s); \"$abifuzz\" diff damaged damaged",
                        corruptions[i][0]);
    assert_contains(run_script(script)->err, corruptions[i][1]);
    assert_exit_status(2);
  }
}

/* Stores a run in `directory` that fails during a round, because its `findings` path is a regular file. */
#define STORE_STOPPED_RUN(directory, options)                                                                          \
  "cd \"$t\"; mkdir " directory "; touch " directory "/findings\n" RUN_COMMAND "--count 80 --seed 3 --out " directory  \
  " " options " >/dev/null 2>&1 || test $? = 3; rm " directory "/findings\n"

TEST(resuming_changes_no_file_if_the_signature_log_is_invalid) {
  static const char *const corruptions[][2] = {
      {"ln -sf ../notes.txt tried-*", "log cannot be opened"},
      {"sed -i 's/\"file\": \"tried-.*\"/\"file\": \"notes.txt\"/' run.json", "tried-ID"},
      {"sed -i 's|\"id\": \".*\"|\"id\": \"/../notes.txt\"|' run.json", "tried-ID"},
      {"rm tried-*", "log cannot be opened"},
      {"name=$(echo tried-*); rm $name; mkfifo $name", "log cannot be opened"},
      {"sed -i 's/\"bytes\": [0-9]*/\"bytes\": 99999/' run.json", "log is truncated or malformed"},
      {"cp notes.txt tried-*; sed -i 's/\"bytes\": [0-9]*/\"bytes\": 5/' run.json", "log is truncated or malformed"}};
  skip_unless_reference_compilers_available("sse2");
  run_script(STORE_STOPPED_RUN("stopped", "") "seq 100 | tee notes.txt >stopped/notes.txt");
  assert_exit_status(0);
  for (size_t i = 0; i < G_N_ELEMENTS(corruptions); i++) {
    g_autofree char *script =
        g_strdup_printf("cd \"$t\"; rm -rf corrupt; cp -r stopped corrupt; cd corrupt; %s\n"
                        "print_checksums() { find . ../notes.txt -type f -exec cksum {} +; }\n"
                        "before=$(print_checksums); timeout 60 \"$abifuzz\" run --resume . || status=$?\n"
                        "test \"$before\" = \"$(print_checksums)\"; exit $status",
                        corruptions[i][0]);
    assert_contains(run_script(script)->err, corruptions[i][1]);
    assert_exit_status(2);
  }
}

TEST(resuming_preserves_a_replay_path_with_unprintable_bytes) {
  skip_unless_reference_compilers_available("sse2");
  const struct command_result *result =
      run_script("cases=$t/$'caf\\xe9 %41'; mkdir \"$cases\"; echo 'void f(int);' >\"$cases/f.h\"\n" STORE_STOPPED_RUN(
          "replaying", "--replay \"$cases\"") "\"$abifuzz\" run --resume replaying --json");
  assert_exit_status(0);
  assert_int_equal(require_json_size(result->json, "signatures"), 80);
  assert_int_equal(require_json_size(result->json, "replayed"), 1);
}

TEST(the_next_run_removes_the_temporary_files_of_a_killed_run) {
  skip_unless_reference_compilers_available("sse2");
  const struct command_result *result = run_script(
      "cd \"$t\"; mkdir -p partial/findings/{.123.part/control,.1st.part}; touch partial/run.json.123.part\n"
      "mkdir linked; ln -s ../partial/findings linked/findings\n" CHECK_COMMAND
      "--cc gcc-12 -e 'void f(int);' --out linked >/dev/null || test -d partial/findings/.123.part\n" CHECK_COMMAND
      "--cc gcc-12 -e 'void f(int);' --out partial >/dev/null; find partial -name '*.part'");
  assert_exit_status(0);
  assert_contains(result->err, "linked/findings is a symbolic link");
  assert_string_equal(result->out, "partial/findings/.1st.part\n");
}

static void assert_gdb_directory(const char *directory) {
  const char *gdb = require_json_string(assert_finding("divergence"), "gdb");
  assert_contains(gdb, directory);
  assert_null(strstr(gdb, "first"));
  assert_contains(gdb, "gdb -ex 'break caller'");
}

TEST(the_gdb_command_uses_the_new_path_of_a_moved_finding) {
  skip_unless_reference_compilers_available("sse2");
  run_script(STORE_FINDING("'a || exit; first'") "cd \"$t\"; mv *first 'b c'; \"$abifuzz\" report 'b c' --json");
  assert_gdb_directory("(cd 'b c/findings/1-");
  run_script("cd \"$t\"; \"$abifuzz\" merge 'b c' --out joined >/dev/null || cat joined/run.json");
  assert_gdb_directory("(cd joined/findings/1-");
}

TEST(a_report_saved_from_stdout_preserves_the_paths_of_its_findings) {
  skip_unless_reference_compilers_available("sse2");
  run_script(CHECK_COMMAND "--cc gcc-12 --cc clang-22 corpus/cases/one-lane-float.h --json >\"$t/printed.json\" || "
                           "\"$abifuzz\" report \"$t/printed.json\" --json");
  assert_exit_status(0);
  assert_return_code(access(require_json_string(assert_finding("divergence"), "file"), R_OK), errno);
}
