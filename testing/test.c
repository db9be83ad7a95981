#include "testing/test.h"

#include <errno.h>
#include <fnmatch.h>
#include <pthread.h>
#include <setjmp.h>
#include <stdarg.h>
#include <sys/wait.h>
#include <unistd.h>

/* Each value is also the exit status of a test's process. 77 is Automake's status for a skipped test. */
enum test_result { TEST_PASSED = 0, TEST_FAILED = 1, TEST_SKIPPED = 77 };

struct test {
  struct test *next;
  const char *name, *file;
  int line;
  test_function *function;
  const void *parameter;
  enum test_result result;
};

static struct test *tests, *set_ups;
static bool is_isolated = true;

/* The thread that is inside run_test_in_current_process, and may therefore longjmp to `exit_point`. */
static struct {
  pid_t process;
  pthread_t thread;
  jmp_buf exit_point;
  enum test_result result;
} running;

/* A weak symbol that is null unless LeakSanitizer is linked. The function terminates the process on a leak. */
[[gnu::weak]] void check_leaks(void) __asm__("__lsan_do_leak_check");

/* Inserts a copy of `fields`, with `name`, into `list` in source order, because constructor order is unspecified. */
static void insert_test(struct test **list, struct test fields, const char *name) {
  struct test *test = malloc(sizeof *test);
  fields.name = strdup(name);
  require(test && fields.name, "cannot allocate the test '%s'", name);
  *test = fields;
  for (; *list; list = &(*list)->next) {
    int order = strcmp((*list)->file, test->file);
    if (order > 0 || (order == 0 && (*list)->line > test->line))
      break;
  }
  test->next = *list;
  *list = test;
}

void register_test_at(const char *file, int line, const char *name, test_function *function, const void *parameter) {
  insert_test(&tests, (struct test){.file = file, .line = line, .function = function, .parameter = parameter}, name);
}

void register_set_up_at(const char *file, int line, const char *name, test_function *function) {
  insert_test(&set_ups, (struct test){.file = file, .line = line, .function = function}, name);
}

void disable_test_isolation(void) {
  is_isolated = false;
}

[[noreturn]] static void end_test(enum test_result result) {
  fflush(stdout);
  if (running.process != getpid() || !pthread_equal(running.thread, pthread_self()))
    _exit(result);
  running.result = result;
  longjmp(running.exit_point, 1);
}

void skip_test(void) {
  end_test(TEST_SKIPPED);
}

void fail_test_at(const char *file, int line, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  fflush(stdout);
  fprintf(stderr, "%s:%d: ", file, line);
  vfprintf(stderr, format, arguments);
  fputc('\n', stderr);
  va_end(arguments);
  end_test(TEST_FAILED);
}

/* An atexit handler, so that a call of exit(0) in the code under test does not count as a pass. */
static void fail_test_on_early_exit(void) {
  if (running.process != getpid())
    return;
  fflush(stdout);
  fputs("exit() was called before the test returned\n", stderr);
  _exit(TEST_FAILED);
}

static enum test_result run_test_in_current_process(const struct test *test) {
  running.process = getpid();
  running.thread = pthread_self();
  running.result = TEST_PASSED;
  if (!setjmp(running.exit_point))
    test->function(test->parameter);
  running.process = 0;
  return running.result;
}

static enum test_result run_test_in_child_process(const struct test *test) {
  fflush(nullptr);
  pid_t child = fork();
  if (child == 0) {
    enum test_result result = run_test_in_current_process(test);
    fflush(nullptr);
    if (result == TEST_PASSED && check_leaks)
      check_leaks();
    _exit(result); /* Only the main process runs destructors. */
  }
  int status = 0;
  require(child > 0 && waitpid(child, &status, 0) == child, "cannot run the test '%s': %s", test->name,
          strerror(errno));
  if (WIFSIGNALED(status))
    fprintf(stderr, "%s:%d: terminated by signal %d (%s)\n", test->file, test->line, WTERMSIG(status),
            strsignal(WTERMSIG(status)));
  if (WIFEXITED(status) && WEXITSTATUS(status) == TEST_SKIPPED)
    return TEST_SKIPPED;
  return status == 0 ? TEST_PASSED : TEST_FAILED;
}

/* Whether the null-terminated patterns `arguments` and TESTBRIDGE_TEST_ONLY (Bazel's --test_filter) select `name`. */
static bool is_test_selected(const char *name, char *const *arguments) {
  static const char skip_option[] = "--skip=";
  const char *filter = getenv("TESTBRIDGE_TEST_ONLY");
  if (filter && fnmatch(filter, name, 0) != 0)
    return false;
  bool has_pattern = false;
  bool has_match = false;
  for (; *arguments; arguments++) {
    if (strncmp(*arguments, skip_option, strlen(skip_option)) != 0) {
      has_pattern = true;
      has_match |= fnmatch(*arguments, name, 0) == 0;
    } else if (fnmatch(*arguments + strlen(skip_option), name, 0) == 0) {
      return false;
    }
  }
  return has_match || !has_pattern;
}

/* Prints the `status` line of `test`. tools/test parses these lines to count the test results. */
static void print_test_status(const char *status, const struct test *test) {
  printf("[%s] %s\n", status, test->name);
  fflush(stdout);
}

int main(int, char **argv) {
  static const char *const labels[] = {
      [TEST_PASSED] = "       OK ", [TEST_FAILED] = "  FAILED  ", [TEST_SKIPPED] = "  SKIPPED "};
  require(atexit(fail_test_on_early_exit) == 0, "atexit(fail_test_on_early_exit) failed");
  enum test_result set_up_result = TEST_PASSED;
  for (const struct test *set_up = set_ups; set_up && set_up_result == TEST_PASSED; set_up = set_up->next)
    set_up_result = run_test_in_current_process(set_up);
  size_t run_count = 0;
  size_t failure_count = 0;
  for (struct test *test = tests; test; test = test->next) {
    if (!is_test_selected(test->name, argv + 1))
      continue;
    print_test_status(" RUN      ", test);
    test->result = set_up_result;
    if (set_up_result == TEST_PASSED)
      test->result = is_isolated ? run_test_in_child_process(test) : run_test_in_current_process(test);
    print_test_status(labels[test->result], test);
    run_count++;
    failure_count += test->result == TEST_FAILED;
  }
  require(tests, "no test is registered; expected at least one TEST or register_test call");
  require(run_count, "tests are registered, but none matches the name patterns in argv and TESTBRIDGE_TEST_ONLY");
  printf("%zu of %zu tests failed\n", failure_count, run_count);
  for (const struct test *test = tests; test; test = test->next)
    if (test->result == TEST_FAILED)
      printf("  %s\n", test->name);
  return failure_count || set_up_result == TEST_FAILED ? EXIT_FAILURE : EXIT_SUCCESS;
}
