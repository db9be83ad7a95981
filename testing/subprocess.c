#include "testing/subprocess.h"

#include <errno.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "testing/test.h"

static int wait_for_child(pid_t child) {
  int status = 0;
  assert_int_equal(waitpid(child, &status, 0), child);
  return WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
}

int run_function_in_child(void (*function)(void)) {
  fflush(stdout);
  pid_t child = fork();
  assert_return_code(child, errno);
  if (child == 0) {
    setrlimit(RLIMIT_CORE, &(struct rlimit){});
    function();
    _exit(0);
  }
  return wait_for_child(child);
}

const char *capture_output(int expected_status, const char *const *argv) {
  static char *output;
  FILE *file = tmpfile();
  require(file, "tmpfile failed: %s", strerror(errno));
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, fileno(file), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, fileno(file), STDERR_FILENO);
  pid_t child = 0;
  int error_number = posix_spawnp(&child, argv[0], &actions, nullptr, (char *const *)argv, environ);
  posix_spawn_file_actions_destroy(&actions);
  require(!error_number, "cannot run %s: %s", argv[0], strerror(error_number));
  int status = wait_for_child(child);
  off_t size = lseek(fileno(file), 0, SEEK_END);
  assert_return_code(size, errno);
  free(output);
  output = calloc(size + 1, 1);
  require(output && pread(fileno(file), output, size, 0) == size, "cannot read the output of %s", argv[0]);
  fclose(file);
  require(status == expected_status, "%s exited with status %d, expected %d:\n%s", argv[0], status, expected_status,
          output);
  return output;
}
