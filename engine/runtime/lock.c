#include "engine/runtime/lock.h"

#include <pthread.h>

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static unsigned long fork_count;

static void prepare_fork(void) {
  pthread_mutex_lock(&mutex);
  fork_count++;
}

static void register_fork_handlers(void) {
  pthread_atfork(prepare_fork, vf_unlock_runtime, vf_unlock_runtime);
}

void vf_lock_runtime(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, register_fork_handlers);
  pthread_mutex_lock(&mutex);
}

void vf_unlock_runtime(void) {
  pthread_mutex_unlock(&mutex);
}

unsigned long vf_get_fork_count(void) {
  return fork_count;
}
