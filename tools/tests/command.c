#include "tools/tests/command.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static struct command_result last_result;

/* Bazel starts a test in its runfiles directory, which also contains the runners and the corpus. */
[[gnu::constructor]] static void prepare_environment() {
  g_autofree char *data_directory = require_allocation(getcwd(nullptr, 0));
  setenv("ABIFUZZ_DATA", data_directory, 1);
  setenv("XDG_STATE_HOME", get_temporary_path("state"), 1);
  setenv("XDG_CACHE_HOME", get_temporary_path("cache"), 1);
  setenv("TMPDIR", create_temporary_directory("tmp"), 1);
}

/* ---- Files ---- */

const char *format_string(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  return g_intern_string(text);
}

const char *get_temporary_path(const char *name) {
  const char *directory = getenv("TEST_TMPDIR");
  require(directory, "TEST_TMPDIR is not set; run the test with Bazel");
  return format_string("%s/%s", directory, name);
}

static const char *require_directory(const char *path) {
  g_autoptr(GError) error = nullptr;
  require(create_directories(path, &error), "%s", error->message);
  return path;
}

static const char *create_parent_directories(const char *path) {
  g_autofree char *parent = g_path_get_dirname(path);
  require_directory(parent);
  return path;
}

const char *create_temporary_directory(const char *name) {
  return require_directory(get_temporary_path(name));
}

const char *write_temporary_file(const char *name, const char *text) {
  const char *path = create_parent_directories(get_temporary_path(name));
  g_autoptr(GError) error = nullptr;
  require(write_file(path, text, -1, &error), "%s", error->message);
  assert_return_code(chmod(path, 0755), errno);
  return path;
}

void create_temporary_link(const char *name, const char *target) {
  g_autofree char *absolute_target = realpath(target, nullptr);
  require(absolute_target, "cannot resolve the link target '%s': %s", target, strerror(errno));
  assert_return_code(symlink(absolute_target, create_parent_directories(get_temporary_path(name))), errno);
}

static char *require_file_contents(const char *path) {
  g_autoptr(GError) error = nullptr;
  char *text = read_file(path, 1 << 27, nullptr, &error);
  require(text, "%s", error->message);
  return text;
}

const char *read_text_file(const char *path) {
  g_autofree char *text = require_file_contents(path);
  return g_intern_string(text);
}

/* ---- Commands ---- */

const char *get_abifuzz_path() {
  return "tools/cli/abifuzz";
}

/* Redirects stdout and stderr to files: a pipe would stay open while any background process of `argv` runs. */
const struct command_result *run_program(const char *const *argv) {
  const char *stdout_path = get_temporary_path("stdout");
  const char *stderr_path = get_temporary_path("stderr");
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, stdout_path, O_WRONLY | O_CREAT | O_TRUNC, 0644);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, stderr_path, O_WRONLY | O_CREAT | O_TRUNC, 0644);
  pid_t child = 0;
  int error_number = posix_spawnp(&child, argv[0], &actions, nullptr, (char *const *)argv, environ);
  posix_spawn_file_actions_destroy(&actions);
  require(!error_number, "cannot start '%s': %s", argv[0], strerror(error_number));
  int status = 0;
  assert_int_equal(waitpid(child, &status, 0), child);
  g_free(last_result.out);
  g_free(last_result.err);
  json_decref(last_result.json);
  last_result.status = WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
  last_result.out = require_file_contents(stdout_path);
  last_result.err = require_file_contents(stderr_path);
  last_result.json = json_loads(last_result.out, 0, nullptr);
  return &last_result;
}

const struct command_result *run_script(const char *script) {
  g_autofree char *program = require_allocation(realpath(get_abifuzz_path(), nullptr));
  setenv("abifuzz", program, 1);
  setenv("t", get_temporary_path("."), 1);
  return RUN_PROGRAM("bash", "-ec", script);
}

const char *get_linux_target(const char *isa) {
  return isa && (g_str_equal(isa, "neon") || g_str_has_prefix(isa, "sve")) ? "aarch64-aapcs64" : "x86_64-sysv";
}

void skip_unless_available(const char *compiler, const char *isa) {
  const struct command_result *doctor =
      ABIFUZZ("doctor", "--cc", compiler, TARGET_OPTIONS(isa), "--opt", "O0", "--ffi", "none", "--json");
  /* A compiler or emulator that is installed but does not work fails the test. */
  if (doctor->status == EXIT_STATUS_INCOMPLETE &&
      (strstr(doctor->out, "is not installed") || strstr(doctor->out, "is not supported by the host CPU")))
    skip();
  assert_exit_status(0);
}

void skip_unless_reference_compilers_available(const char *isa) {
  skip_unless_available("gcc-12", isa);
  skip_unless_available("clang-22", isa);
}

/* ---- The result of the last command ---- */

void assert_exit_status(int expected) {
  require(last_result.status == expected, "the exit status is %d; expected %d. Output:\n%s\n%s", last_result.status,
          expected, last_result.out, last_result.err);
}

size_t get_finding_count() {
  const json_t *findings = json_object_get(last_result.json, "findings");
  require(json_is_array(findings), "the output has no 'findings' array:\n%s\n%s", last_result.out, last_result.err);
  return json_array_size(findings);
}

const json_t *get_finding(size_t index) {
  return require_json_element(last_result.json, "findings", index);
}

const json_t *assert_finding(const char *kind) {
  for (size_t i = 0; i < get_finding_count(); i++)
    if (g_str_equal(require_json_string(get_finding(i), "kind"), kind))
      return get_finding(i);
  fail_test("no finding has the kind '%s' in:\n%s\n%s", kind, last_result.out, last_result.err);
}

void assert_reproducer_fails(const char *directory) {
  /* `directory` may point into the last result, which the next command frees. */
  const char *script = format_string("%s/run.sh", directory);
  RUN_PROGRAM(format_string("%s/control/run.sh", directory));
  assert_exit_status(0);
  RUN_PROGRAM(script);
  assert_exit_status(1);
}

/* ---- JSON ---- */

const char *require_json_string(const json_t *object, const char *key) {
  const char *text = json_string_value(json_object_get(object, key));
  require(text, "the JSON object has no string '%s'", key);
  return text;
}

size_t require_json_size(const json_t *object, const char *key) {
  const json_t *value = json_object_get(object, key);
  require(json_is_integer(value), "the JSON object has no integer '%s'", key);
  return (size_t)json_integer_value(value);
}

const json_t *require_json_element(const json_t *object, const char *key, size_t index) {
  const json_t *element = json_array_get(json_object_get(object, key), index);
  require(element, "the JSON array '%s' has no element %zu. Output:\n%s\n%s", key, index, last_result.out,
          last_result.err);
  return element;
}

bool has_party(const json_t *finding, const char *prefix) {
  const json_t *parties = json_object_get(finding, "parties");
  for (size_t i = 0; i < json_array_size(parties); i++)
    if (g_str_has_prefix(json_string_value(json_array_get(parties, i)), prefix))
      return true;
  return false;
}
