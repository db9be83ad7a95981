#include "oracles/support/process.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <spawn.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

constexpr size_t MAX_OUTPUT_BYTES = 1 << 18;
constexpr int POLL_MILLISECONDS = 100;

struct process_pool {
  struct cancellation *cancellation;
  size_t job_count;
  sem_t free_job_slots;
  char **environment;
};

struct process_pool *create_process_pool(size_t job_count, struct cancellation *cancellation) {
  struct process_pool *pool = g_new0(struct process_pool, 1);
  *pool = (struct process_pool){.cancellation = cancellation, .job_count = job_count, .environment = g_get_environ()};
  sem_init(&pool->free_job_slots, 0, (unsigned)job_count);
  return pool;
}

void free_process_pool(struct process_pool *pool) {
  sem_destroy(&pool->free_job_slots);
  g_strfreev(pool->environment);
  g_free(pool);
}

size_t get_job_count(const struct process_pool *pool) {
  return pool->job_count;
}

void set_child_environment_variable(struct process_pool *pool, const char *name, const char *value) {
  pool->environment = g_environ_setenv(pool->environment, name, value, true);
}

struct parallel_loop {
  const struct cancellation *cancellation;
  void (*task)(void *context, size_t index);
  void *context;
  size_t count;
  atomic_size_t next_index;
};

static void *run_tasks(void *argument) {
  struct parallel_loop *loop = argument;
  for (size_t i = loop->next_index++; i < loop->count && !is_cancelled(loop->cancellation); i = loop->next_index++)
    loop->task(loop->context, i);
  return nullptr;
}

void run_parallel_tasks(struct process_pool *pool, size_t count, void (*task)(void *context, size_t index),
                        void *context) {
  struct parallel_loop loop = {.cancellation = pool->cancellation, .task = task, .context = context, .count = count};
  /* With the calling thread there is one more thread than job slots, so a command is ready whenever a slot is freed. */
  size_t thread_limit = count ? MIN(count - 1, pool->job_count) : 0;
  g_autofree pthread_t *threads = g_new(pthread_t, thread_limit);
  size_t thread_count = 0;
  while (thread_count < thread_limit && pthread_create(&threads[thread_count], nullptr, run_tasks, &loop) == 0)
    thread_count++;
  run_tasks(&loop);
  while (thread_count)
    pthread_join(threads[--thread_count], nullptr);
}

/* Starts `argv` in a new process group, with stdout and stderr on `output_descriptor`. Returns 0 or an errno value.
 * g_spawn can create a process group only by forking, which is slow in a large process. */
static int spawn_child(const struct process_pool *pool, char **argv, int output_descriptor, pid_t *pid) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, output_descriptor, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output_descriptor, STDERR_FILENO);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  int error_number = posix_spawnp(pid, argv[0], &actions, &attributes, argv, pool->environment);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return error_number;
}

/* Reads `pipe` into `output` until the child `pidfd` exits and `pipe` is empty, or until a timeout or cancellation. */
static enum process_state poll_child(const struct process_pool *pool, int pidfd, int pipe, double timeout_seconds,
                                     GString *output) {
  struct pollfd descriptors[] = {{.fd = pipe, .events = POLLIN}, {.fd = pidfd, .events = POLLIN}};
  for (double previous_time = get_monotonic_seconds(); timeout_seconds > 0;) {
    if (is_cancelled(pool->cancellation))
      return PROCESS_CANCELLED;
    if (poll(descriptors, G_N_ELEMENTS(descriptors), POLL_MILLISECONDS) > 0) {
      if (!descriptors[0].revents)
        return PROCESS_EXITED;
      char block[1 << 14];
      ssize_t size = read(pipe, block, sizeof block);
      if (size > 0)
        g_string_append_len(output, block, MIN(size, (ssize_t)(MAX_OUTPUT_BYTES - output->len)));
      else
        descriptors[0].fd = -1;
    }
    /* An iteration of a second or more means that this process was suspended. The timeout excludes that time. */
    double now = get_monotonic_seconds();
    timeout_seconds -= now - previous_time < 1 ? now - previous_time : 0;
    previous_time = now;
  }
  return PROCESS_TIMED_OUT;
}

static process_result wait_for_child(struct process_pool *pool, pid_t pid, int pipe, double timeout_seconds,
                                     GString *output) {
  process_result result = {.state = PROCESS_CANCELLED};
  int pidfd = (int)syscall(SYS_pidfd_open, pid, 0);
  if (pidfd < 0) {
    cancel_run(pool->cancellation, "pidfd_open failed for process %d (it requires Linux 5.3): %s", pid,
               g_strerror(errno));
  } else {
    result.state = poll_child(pool, pidfd, pipe, timeout_seconds, output);
    close(pidfd);
  }
  kill(-pid, SIGKILL); /* the whole process group, including descendants that outlive the child */
  int status = 0;
  TEMP_FAILURE_RETRY(waitpid(pid, &status, 0));
  if (result.state == PROCESS_EXITED && WIFSIGNALED(status))
    result.state = PROCESS_SIGNALLED;
  result.code = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status);
  return result;
}

static process_result run_child(struct process_pool *pool, char **argv, double timeout_seconds, GString *output) {
  process_result result = {.state = PROCESS_CANCELLED};
  if (is_cancelled(pool->cancellation))
    return result;
  int pipe_ends[2];
  if (pipe2(pipe_ends, O_CLOEXEC) != 0) {
    cancel_run(pool->cancellation, "cannot create a pipe for %s: %s", argv[0], g_strerror(errno));
    return result;
  }
  pid_t pid = 0;
  int error_number = spawn_child(pool, argv, pipe_ends[1], &pid);
  close(pipe_ends[1]);
  if (error_number)
    cancel_run(pool->cancellation, "cannot run %s: %s", argv[0], g_strerror(error_number));
  else
    result = wait_for_child(pool, pid, pipe_ends[0], timeout_seconds, output);
  close(pipe_ends[0]);
  return result;
}

process_result run_process(struct process_pool *pool, const GPtrArray *command, double timeout_seconds) {
  GString *output = g_string_new(nullptr);
  TEMP_FAILURE_RETRY(sem_wait(&pool->free_job_slots));
  process_result result = run_child(pool, (char **)command->pdata, timeout_seconds, output);
  sem_post(&pool->free_job_slots);
  result.output = g_string_free(output, false);
  return result;
}

char *describe_process_result(const process_result *result) {
  if (result->state == PROCESS_TIMED_OUT)
    return g_strdup("timed out");
  const char *line = strstr(result->output, "internal compiler error: ");
  line = line ? line : strstr(result->output, "error: ");
  line = line ? line : result->output;
  char *text = g_strdup_printf("%s %d%s%.*s", result->state == PROCESS_EXITED ? "exit status" : "signal", result->code,
                               *line ? ": " : "", (int)MIN(strcspn(line, "\n"), 300), line);
  /* `text` is written to terminals, JSON and C comments, where a backslash would continue the line. */
  for (char *character = text; *character; character++)
    if (!g_ascii_isprint(*character) || *character == '\\')
      *character = '?';
  return text;
}
