/* Times abifuzz's libffi.so.8 against the --libffi library, calling both from the same machine code, as for a drop-in
 * replacement. Each callee and closure handler copies a stored result and returns, so the call overhead dominates. */
#include <math.h>

#include "tools/benchmark/benchmark.h"

constexpr size_t ROUND_COUNT = 25;
constexpr size_t CALL_COUNT = 20'000;
constexpr size_t MAX_ARGUMENTS = 12;

typedef float v4f __attribute__((vector_size(16)));

struct pair {
  long l;
  double d;
};

struct record {
  long l[25];
};

struct page {
  long l[512];
};

alignas(64) static char values[3][sizeof(struct page) + 256]; /* arguments, caller's result, callee's result */

#define ARGUMENT(type) (*(type *)values[0])
/* Defines a callee, an equivalent closure handler, and a caller that passes __VA_ARGS__ to the callee or a closure. */
#define DEFINE_FUNCTIONS(name, result, params, ...)                                                                    \
  static result return_##name params {                                                                                 \
    return *(result *)values[2];                                                                                       \
  }                                                                                                                    \
  static void handle_##name(void *, void *result_buffer, void **, void *) {                                            \
    *(result *)result_buffer = *(result *)values[2];                                                                   \
  }                                                                                                                    \
  static void call_##name(vffi_fn fn) {                                                                                \
    for (size_t i = 0; i < CALL_COUNT; i++)                                                                            \
      *(result *)values[1] = ((typeof(&return_##name))fn)(__VA_ARGS__);                                                \
  }

DEFINE_FUNCTIONS(ints, int, (int, int), 1, 2)
DEFINE_FUNCTIONS(pointers, long, (void *, long), nullptr, 2)
DEFINE_FUNCTIONS(mixed, double, (int, double, long, float, char, double, void *, short), 1, 2, 3, 4, 5, 6, nullptr, 8)
DEFINE_FUNCTIONS(longs, long, (long, long, long, long, long, long, long, long, long, long, long, long), 1, 2, 3, 4, 5,
                 6, 7, 8, 9, 10, 11, 12)
DEFINE_FUNCTIONS(pair, struct pair, (struct pair), ARGUMENT(struct pair))
DEFINE_FUNCTIONS(record, struct record, (struct record), ARGUMENT(struct record))
DEFINE_FUNCTIONS(page, int, (struct page), ARGUMENT(struct page))
DEFINE_FUNCTIONS(vectors, v4f, (v4f, v4f), ARGUMENT(v4f), ARGUMENT(v4f))

#define FUNCTIONS(name) (vffi_fn) return_##name, handle_##name, call_##name

static const struct example {
  const char *name, *declaration;
  vffi_fn callee;
  libffi_handler *handler;
  void (*caller)(vffi_fn fn);
} examples[] = {
    {"int(int, int)", "int f(int, int);", FUNCTIONS(ints)},
    {"long(void *, long)", "long f(void *, long);", FUNCTIONS(pointers)},
    {"8 mixed scalars", "double f(int, double, long, float, char, double, void *, short);", FUNCTIONS(mixed)},
    {"12 longs", "long f(long, long, long, long, long, long, long, long, long, long, long, long);", FUNCTIONS(longs)},
    {"16-byte struct", "struct s { long l; double d; } f(struct s);", FUNCTIONS(pair)},
    {"200-byte struct", "struct s { long l[25]; } f(struct s);", FUNCTIONS(record)},
    {"4 KiB struct", "struct s { long l[512]; }; int f(struct s);", FUNCTIONS(page)},
    {"v4f(v4f, v4f)", "typedef float v __attribute__((vector_size(16))); v f(v, v);", FUNCTIONS(vectors)},
};

enum operation { CALL, CLOSURE, PLAN, PREPARE_AND_CALL, TIMED_OPERATION_COUNT };

static const struct {
  const char *name;
  double goal;
} operations[TIMED_OPERATION_COUNT] = {{"ffi_call", 3}, {"closure", 3}, {"call plan", 2}, {"prepare and call", 1}};

/* Runs `operation` repeatedly. Before libffi 3.7, ffi_call leaves dangling pointers to struct copies in `args`. */
static void repeat_operation(struct libffi_session *session, enum operation operation, const struct example *example) {
  const struct libffi *libffi = session->libffi;
  struct libffi_signature *signature = &session->signature;
  void *args[MAX_ARGUMENTS];
  for (size_t i = 0; i < MAX_ARGUMENTS; i++)
    args[i] = values[0];
  if (operation == CLOSURE)
    example->caller((vffi_fn)session->entry);
  for (size_t i = 0; operation == PLAN && i < CALL_COUNT; i++)
    libffi->plan_invoke(session->plan, example->callee, values[1], args);
  for (size_t i = 0; operation == CALL && i < CALL_COUNT; i++, args[0] = values[0])
    libffi->call(signature->cif, example->callee, values[1], args);
  for (size_t i = 0; operation == PREPARE_AND_CALL && i < CALL_COUNT; i++, args[0] = values[0]) {
    libffi->prep_cif(signature->cif, signature->abi, session->argument_count, signature->values[0],
                     signature->values + 1);
    libffi->call(signature->cif, example->callee, values[1], args);
  }
}

static void time_libffi_operation(struct libffi_session sessions[2], enum operation operation,
                                  const struct example *example) {
  enum { OURS, PEER, DIRECT, VARIANT_COUNT };
  double nanoseconds[VARIANT_COUNT] = {INFINITY, INFINITY, INFINITY};
  for (size_t i = 0; i < VARIANT_COUNT * ROUND_COUNT; i++) {
    size_t variant = i % VARIANT_COUNT;
    double start = get_precise_seconds();
    if (variant == DIRECT)
      example->caller(example->callee);
    else
      repeat_operation(&sessions[variant], operation, example);
    nanoseconds[variant] = fmin(nanoseconds[variant], (get_precise_seconds() - start) * 1e9 / CALL_COUNT);
  }
  report_row((struct row){format_label("libffi front, %s: %s", operations[operation].name, example->name), "ns",
                          format_label("libffi %s", sessions[PEER].libffi->version), nanoseconds[OURS],
                          nanoseconds[PEER], AT_LEAST, operations[operation].goal, nanoseconds[DIRECT],
                          "a direct call"});
}

/* Runs `operation` untimed: an indirect branch with only one past target is faster, and would bias `examples[0]`. */
static void train_branch_predictor(struct libffi_session sessions[2], enum operation operation,
                                   const struct example *example) {
  repeat_operation(&sessions[0], operation, example);
  repeat_operation(&sessions[1], operation, example);
}

/* Calls `run` for each operation on `example` that the baseline library, `libraries[1]`, supports. */
static void run_example_operations(struct benchmark *benchmark, const struct libffi libraries[2],
                                   const struct example *example, typeof(time_libffi_operation) *run) {
  const struct vffi_signature *signature = parse_signature(benchmark, example->declaration);
  struct libffi_session sessions[2];
  if (!init_libffi_session(&sessions[0], &libraries[0], signature, example->handler))
    exit_with_error("abifuzz's libffi does not support '%s'", example->declaration);
  bool is_supported_by_peer = init_libffi_session(&sessions[1], &libraries[1], signature, example->handler);
  for (enum operation operation = 0; is_supported_by_peer && operation < TIMED_OPERATION_COUNT; operation++)
    if (operation != PLAN || sessions[1].plan)
      run(sessions, operation, example);
  clear_libffi_session(&sessions[0]);
  clear_libffi_session(&sessions[1]);
}

void time_libffi_replacement(struct benchmark *benchmark) {
  struct libffi libraries[2];
  /* The baseline is loaded first. Otherwise dlopen would resolve the soname libffi.so.8 to abifuzz's library. */
  load_libffi(&libraries[1], benchmark->libffi_path);
  load_libffi(&libraries[0], format_label("%s/ffi/libffi.so.8", benchmark->data_directory));
  for (size_t pass = 0; pass < 2; pass++)
    for (size_t i = 0; i < COUNT_OF(examples); i++)
      run_example_operations(benchmark, libraries, &examples[i], pass ? time_libffi_operation : train_branch_predictor);
}
