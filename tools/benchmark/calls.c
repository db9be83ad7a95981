/* Times calls and closures against libffi, and against a stub that GCC -O2 compiled for the signature. Each callee's
 * body is a single return of a stored value, so the call overhead dominates. */
#include <dlfcn.h>
#include <math.h>

#include "oracles/runner/protocol.h"
#include "tools/benchmark/benchmark.h"

constexpr size_t ROUND_COUNT = 15;
constexpr size_t BUFFER_SIZE = 1 << 16;

static const char *const named_signatures[][2] = {
    {"int(int, int)", "int f(int, int);"},
    {"void(void *, long)", "void f(void *, long);"},
    {"8 mixed scalars", "double f(int, double, long, float, char, double, void *, short);"},
    {"12 longs", "long f(long, long, long, long, long, long, long, long, long, long, long, long);"},
    {"struct {long; double}, in and out", "struct s { long l; double d; }; struct s f(struct s);"},
    {"200-byte struct, in and out", "struct s { long l[25]; }; struct s f(struct s);"},
    {"4 KiB struct", "struct s { long l[512]; }; int f(struct s);"},
    {"v4f(v4f, v4f)", "typedef float v __attribute__((vector_size(16))); v f(v, v);"},
    {"v4f(struct of 4 v4f, v4f)",
     "typedef float v __attribute__((vector_size(16))); struct m { v c[4]; }; v f(struct m, v);"},
};

enum operation {
  COMPILED,
  VFFI,
  FFI_CALL,
  FFI_PLAN,
  VFFI_CLOSURE,
  FFI_CLOSURE,
  VFFI_CREATE,
  INTERPRETER,
  VFFI_NEW_CLOSURE,
  FFI_NEW_CLOSURE,
  FFI_CREATE,
  TIMED_OPERATION_COUNT
};

struct subject {
  const struct vffi_signature *signature;
  struct vffi_plan *plan;
  vffi_stub stubs[TIMED_OPERATION_COUNT];
  vffi_fn callees[TIMED_OPERATION_COUNT];
  struct libffi_session ffi;
  void *arguments[VFFI_MAX_PARAMS];
};

alignas(4096) static uint8_t values[3][BUFFER_SIZE]; /* the arguments, the caller's result, the callee's result */

static void handle_closure_as_noop(void *, void *const *, void *) {}
static void handle_ffi_closure_as_noop(void *, void *, void **, void *) {}

static struct vffi_plan *create_host_plan(const struct vffi_signature *signature) {
  return vffi_plan_new(signature, (struct vffi_target){.abi = vffi_host_abi()}, nullptr);
}

/* Calls `stub` `count` times. Each timed operation has its own, equally aligned stub_loop: with a shared indirect call
 * instruction, the branch predictor would make one branch target two cycles faster. */
typedef void stub_loop(vffi_stub stub, vffi_fn callee, void *const *arguments, size_t count);
#define DEFINE_STUB_LOOP(name, operation)                                                                              \
  [[gnu::noinline, gnu::aligned(64)]] static void name(vffi_stub stub, vffi_fn callee, void *const *arguments,         \
                                                       size_t count) {                                                 \
    __asm__ volatile("" : : "i"(operation)); /* prevents identical code folding */                                     \
    while (count--)                                                                                                    \
      stub(callee, values[1], arguments);                                                                              \
  }
DEFINE_STUB_LOOP(run_compiled_loop, COMPILED)
DEFINE_STUB_LOOP(run_vffi_loop, VFFI)
DEFINE_STUB_LOOP(run_closure_loop, VFFI_CLOSURE)

[[gnu::noinline]] static void repeat_operation(struct subject *subject, enum operation operation, size_t count) {
  static stub_loop *const loops[TIMED_OPERATION_COUNT] = {[COMPILED] = run_compiled_loop,
                                                          [VFFI] = run_vffi_loop,
                                                          [VFFI_CLOSURE] = run_closure_loop,
                                                          [FFI_CLOSURE] = run_closure_loop};
  vffi_fn callee = subject->callees[operation];
  struct libffi_session *ffi = &subject->ffi;
  if (loops[operation])
    loops[operation](subject->stubs[operation], callee, subject->arguments, count);
  /* ffi_call may overwrite its argument array, so a caller must refill the array for each call. */
  void *argument_copy[VFFI_MAX_PARAMS];
  for (size_t i = 0; (operation == FFI_CALL || operation == FFI_PLAN) && i < count; i++) {
    for (size_t k = 0; k < subject->signature->count; k++)
      argument_copy[k] = ((void *volatile *)subject->arguments)[k];
    if (operation == FFI_CALL)
      ffi->libffi->call(ffi->signature.cif, callee, values[1], argument_copy);
    else
      ffi->libffi->plan_invoke(ffi->plan, callee, values[1], argument_copy);
  }
  for (size_t i = 0; operation == INTERPRETER && i < count; i++)
    vffi_call(subject->plan, callee, values[1], subject->arguments);
  for (size_t i = 0; operation == VFFI_NEW_CLOSURE && i < count; i++)
    vffi_closure_free(vffi_closure_new(subject->plan, handle_closure_as_noop, nullptr, nullptr));
  for (size_t i = 0; operation == FFI_NEW_CLOSURE && i < count; i++) {
    void *entry = nullptr;
    void *closure = require_allocation(ffi->libffi->closure_alloc(ffi->libffi->closure_bytes, &entry));
    ffi->libffi->prep_closure(closure, ffi->signature.cif, handle_ffi_closure_as_noop, nullptr, entry);
    ffi->libffi->closure_free(closure);
  }
  for (size_t i = 0; operation == VFFI_CREATE && i < count / 100; i++) {
    struct vffi_plan *plan = create_host_plan(subject->signature);
    vffi_plan_stub(plan, nullptr)(callee, values[1], subject->arguments);
    vffi_plan_free(plan);
  }
  for (size_t i = 0; operation == FFI_CREATE && i < count / 100; i++) {
    alignas(16) char cif[sizeof ffi->signature.cif];
    ffi->libffi->prep_cif(cif, ffi->signature.abi, ffi->argument_count, ffi->signature.values[0],
                          ffi->signature.values + 1);
    if (ffi->libffi->plan_alloc)
      ffi->libffi->plan_free(ffi->libffi->plan_alloc(cif));
  }
}

/* Times each operation that has a callee. `nanoseconds` gets its best per-call time in ROUND_COUNT runs of `count`. */
static void time_operations(struct subject *subject, size_t count, double nanoseconds[TIMED_OPERATION_COUNT]) {
  for (size_t round = 0; round < ROUND_COUNT; round++) {
    for (enum operation operation = 0; operation < TIMED_OPERATION_COUNT; operation++) {
      if (!subject->callees[operation])
        continue;
      double start = get_precise_seconds();
      repeat_operation(subject, operation, count);
      double scale = operation == VFFI_CREATE || operation == FFI_CREATE ? 1e11 : 1e9; /* count / 100 iterations */
      double time = (get_precise_seconds() - start) * scale / (double)count;
      nanoseconds[operation] = round ? fmin(nanoseconds[operation], time) : time;
    }
  }
}

static void assign_argument_addresses(struct subject *subject) {
  for (size_t i = 0, offset = BUFFER_SIZE / 32; i < subject->signature->count; i++) {
    struct vffi_layout layout = {.align = 1};
    vffi_layout_of(subject->signature->params[i], (struct vffi_target){.abi = vffi_host_abi()}, &layout, nullptr);
    offset = round_up(offset, get_max_size(layout.align, 8));
    subject->arguments[i] = values[0] + offset;
    offset += layout.size;
  }
}

static void time_call_operations(struct libffi *libffi, const struct vffi_signature *signature, void *const *unit_entry,
                                 size_t count, double nanoseconds[TIMED_OPERATION_COUNT]) {
  struct vffi_plan *plan = create_host_plan(signature);
  if (!plan)
    return;
  struct vffi_closure *closure = require_allocation(vffi_closure_new(plan, handle_closure_as_noop, nullptr, nullptr));
  vffi_stub compiled = (vffi_stub)unit_entry[UNIT_CALLER];
  vffi_fn callee = (vffi_fn)unit_entry[UNIT_CALLEE];
  struct subject subject = {
      .signature = signature,
      .plan = plan,
      .stubs = {[COMPILED] = compiled,
                [VFFI] = vffi_plan_stub(plan, nullptr),
                [VFFI_CLOSURE] = compiled,
                [FFI_CLOSURE] = compiled},
      .callees = {
          [COMPILED] = callee, [VFFI] = callee, [VFFI_CLOSURE] = vffi_closure_fn(closure), [VFFI_CREATE] = callee}};
  assign_argument_addresses(&subject);
  if (libffi && init_libffi_session(&subject.ffi, libffi, signature, handle_ffi_closure_as_noop)) {
    subject.callees[FFI_CALL] = subject.callees[INTERPRETER] = subject.callees[VFFI_NEW_CLOSURE] =
        subject.callees[FFI_NEW_CLOSURE] = subject.callees[FFI_CREATE] = callee;
    subject.callees[FFI_PLAN] = subject.ffi.plan ? callee : nullptr;
    subject.callees[FFI_CLOSURE] = (vffi_fn)subject.ffi.entry;
  }
  time_operations(&subject, count, nanoseconds);
  clear_libffi_session(&subject.ffi);
  vffi_closure_free(closure);
  vffi_plan_free(plan);
}

/* Compiles and loads `signatures` as a unit, which is never unloaded. Returns UNIT_WORD_COUNT words per signature. */
static void *const *compile_and_load_unit(struct benchmark *benchmark, const GPtrArray *signatures) {
  /* The #define replaces each call of the runner's abifuzz_arrive with a load of the variable `result_address`. */
  g_autoptr(scratch_file) source =
      write_unit_file(benchmark, "#define abifuzz_arrive(arguments) result_address\n", signatures);
  g_autoptr(scratch_file) path = create_scratch_path(benchmark->context->scratch, ".so");
  time_command(benchmark, 1, "gcc -O2 -w -Wno-psabi -shared -fPIC -falign-functions=64 @ -o @",
               (const char *[]){source, path});
  void *library = dlopen(path, RTLD_NOW);
  void **result_address = library ? (void **)dlsym(library, "result_address") : nullptr;
  void *const *unit = result_address ? (void *const *)dlsym(library, "abifuzz_unit_0") : nullptr;
  if (!unit)
    exit_with_error("cannot load the compiled stubs from '%s': %s", path, dlerror());
  *result_address = values[2] + (BUFFER_SIZE / 64);
  return unit + 1;
}

static const struct comparison {
  const char *name, *peer_name;
  enum operation ours, peer;
  enum bound bound;
  double mean_goal, worst_goal;
} comparisons[] = {{"call", "compiler-built stub", VFFI, COMPILED, AT_MOST, 1.1, 1.5},
                   {"call against plans", "call plan", VFFI, FFI_PLAN, AT_LEAST, 3, 3},
                   {"closure call", "libffi closure", VFFI_CLOSURE, FFI_CLOSURE, AT_LEAST, 6, 6},
                   {"plan, stub, call and free", "libffi prepare and plan", VFFI_CREATE, FFI_CREATE, AT_MOST, 30, 30},
                   {"closure new and free", "libffi closure", VFFI_NEW_CLOSURE, FFI_NEW_CLOSURE, AT_LEAST, 1, 1},
                   {"interpreter", "ffi_call", INTERPRETER, FFI_CALL, AT_LEAST, 2, 2}};

/* Adds the row `name` for `comparison` to `summary`. `times` is indexed by enum operation, and is 0 if not timed. */
static void add_comparison_row(struct row_summary *summary, const struct comparison *comparison, const char *name,
                               const double *times) {
  bool has_limit = comparison->bound == AT_LEAST && comparison->ours != VFFI_NEW_CLOSURE;
  if (times[comparison->ours] > 0 && times[comparison->peer] > 0)
    add_summary_row(summary, (struct row){name, "ns", comparison->peer_name, times[comparison->ours],
                                          times[comparison->peer], comparison->bound, comparison->mean_goal,
                                          times[COMPILED], has_limit ? "a compiled stub and callee" : nullptr});
}

/* Reports two rows for `summary`: the geometric mean, and the signature with the highest relative cost. */
static void report_comparison(const struct comparison *comparison, struct row_summary summary, const char *set_name) {
  if (!summary.count) {
    fprintf(stderr, "skipped '%s': the loaded libffi has no %s\n", comparison->name, comparison->peer_name);
    return;
  }
  const char *name = format_label("%s, %zu %s signatures", comparison->name, summary.count, set_name);
  report_row(compute_mean_row(summary, name));
  summary.worst.name = format_label("%s, worst: %s", comparison->name, summary.worst.name);
  summary.worst.goal = comparison->worst_goal;
  report_row(summary.worst);
}

/* Times `call_count` calls of each of `signatures`, which are `named_signatures`, or random if `libffi` is nullptr. */
static void benchmark_signature_calls(struct benchmark *benchmark, struct libffi *libffi, const GPtrArray *signatures,
                                      size_t call_count) {
  void *const *entries = compile_and_load_unit(benchmark, signatures);
  struct row_summary summaries[COUNT_OF(comparisons)] = {};
  size_t comparison_count = libffi ? COUNT_OF(comparisons) : 1;
  for (size_t i = 0; i < signatures->len; i++) {
    double times[TIMED_OPERATION_COUNT] = {};
    time_call_operations(libffi, signatures->pdata[i], entries + (i * UNIT_WORD_COUNT), call_count, times);
    for (size_t k = 0; k < comparison_count; k++)
      add_comparison_row(&summaries[k], &comparisons[k], libffi ? named_signatures[i][0] : "a random one", times);
  }
  for (size_t k = 0; k < comparison_count; k++)
    report_comparison(&comparisons[k], summaries[k], libffi ? "named" : "random");
}

void time_calls(struct benchmark *benchmark) {
  struct libffi libffi;
  load_libffi(&libffi, benchmark->libffi_path);
  fprintf(stderr, "libffi is version %s.\n", libffi.version);
  g_autoptr(GPtrArray) signatures = g_ptr_array_new();
  for (size_t i = 0; i < COUNT_OF(named_signatures); i++)
    g_ptr_array_add(signatures, (void *)parse_signature(benchmark, named_signatures[i][1]));
  benchmark_signature_calls(benchmark, &libffi, signatures, 100'000);
  /* libffi is not timed on random signatures: it passes some of them incorrectly, and can crash. */
  g_autoptr(GPtrArray) random_signatures = generate_signatures(benchmark, 200);
  benchmark_signature_calls(benchmark, nullptr, random_signatures, 20'000);
}
