/* Compiles a batch for each party, and bisects it to isolate the signatures on which a compiler fails. */
#include "oracles/executor/batch.h"
#include "oracles/executor/c_writer.h"
#include "oracles/executor/cache.h"
#include "oracles/executor/steps.h"
#include "oracles/support/text.h"

/* The compile timeout grows with the source size. SOURCE_BYTES_PER_SECOND is a tenth of the slowest compiler's rate. */
static constexpr double BASE_TIMEOUT_SECONDS = 10;
static constexpr double SOURCE_BYTES_PER_SECOND = 10000;

struct build {
  struct batch *batch;
  struct signature_code *codes; /* by index in the batch */
  GMutex lock;                  /* guards `object_paths` and `batch->unit_ids` */
  GPtrArray *object_paths;      /* of scratch_file */
};

static process_result compile_or_fetch_object(const struct batch *batch, const struct party *party, const char *code,
                                              const char *object_path, bool uses_cache) {
  g_autoptr(GPtrArray) command = create_compile_command(batch->platform, party);
  if (party->compiler->dialect) /* omit the unused unwind tables to reduce compile time */
    append_string(command, "-fno-asynchronous-unwind-tables");
  if (party->compiler->dialect == VFFI_DIALECT_CLANG) /* crash diagnostics would create temporary files */
    APPEND_STRINGS(command, "-fno-crash-diagnostics", "-fno-unwind-tables");
  const struct object_cache *cache = &batch->platform->cache;
  g_autofree char *entry_path = uses_cache ? get_cache_entry_path(cache, party->compiler, command, code) : nullptr;
  if (entry_path && fetch_cached_object(entry_path, object_path))
    return (process_result){.state = PROCESS_EXITED, .output = g_strdup("")};
  double timeout_seconds = BASE_TIMEOUT_SECONDS + ((double)strlen(code) / SOURCE_BYTES_PER_SECOND);
  process_result process = compile_source(batch->context, command, code, ".c", object_path, timeout_seconds);
  if (entry_path && has_process_succeeded(&process) && !is_cancelled(batch->context->cancellation))
    store_cached_object(cache, entry_path, object_path);
  return process;
}

/* Compiles the batch's signatures at `indices` for one party. A `count` of 0 only tests that the compiler works, and
 * the object is then neither cached nor linked. */
static process_result compile_unit(struct build *build, size_t party_index, const size_t *indices, size_t count) {
  struct batch *batch = build->batch;
  /* A party's units are disjoint, so `indices[0]` gives a unique `unit_id` that is independent of thread scheduling. */
  uint32_t unit_id = (uint32_t)((count ? indices[0] * MAX_PARTIES : 0) + party_index);
  struct text_stream text;
  write_unit(open_text_stream(&text), batch->platform->target, unit_id, build->codes, indices, count);
  g_autofree char *code = close_text_stream(&text);
  g_autoptr(scratch_file) object_path = create_scratch_path(batch->context->scratch, ".o");
  bool uses_cache = count && !batch->test_cases[batch->count - 1]->bypasses_cache;
  process_result process =
      compile_or_fetch_object(batch, &batch->platform->parties[party_index], code, object_path, uses_cache);
  if (count && has_process_succeeded(&process)) {
    g_mutex_lock(&build->lock);
    APPEND(batch->unit_ids, unit_id);
    g_ptr_array_add(build->object_paths, g_steal_pointer(&object_path));
    g_mutex_unlock(&build->lock);
  }
  return process;
}

static bool has_output_match(const process_result *process, const char *pattern) {
  return g_regex_match_simple(pattern, process->output, G_REGEX_RAW, 0);
}

/* A compiler that only rejects its input exits with status 1. */
static enum skip_reason classify_compile_failure(const process_result *process) {
  if (process->state == PROCESS_TIMED_OUT)
    return SKIP_COMPILER_TIMEOUT;
  if (process->state == PROCESS_SIGNALLED || process->code > 1 ||
      has_output_match(process, "internal compiler error|submit a|error in backend|signal"))
    return SKIP_COMPILER_CRASH;
  return SKIP_COMPILE_ERROR;
}

/* Records `failure` as a skip reason of test case `index`. Cancels the run instead if the compiler also fails on an
 * empty unit, or ran out of disk space or memory. */
static void attribute_compile_failure(struct build *build, size_t party_index, size_t index,
                                      const process_result *failure) {
  const struct batch *batch = build->batch;
  g_auto(process_result) control = compile_unit(build, party_index, nullptr, 0);
  g_autofree char *cause = describe_process_result(has_process_succeeded(&control) ? failure : &control);
  if (has_process_succeeded(&control) &&
      !has_output_match(failure, "No space left|Disk quota|File too large|out of memory|memory exhausted"))
    set_skip_reason(batch->test_cases[index], party_index, classify_compile_failure(failure), cause);
  else
    cancel_run(batch->context->cancellation, "%s cannot compile a unit for %s: %s",
               batch->platform->parties[party_index].name, batch->platform->target->name, cause);
}

/* Moves to the front of `indices` the signatures that are flagged in `is_suspect` or, if `is_suspect` is nullptr, named
 * in the compiler's `output`. Returns their count. */
static size_t partition_suspect_signatures(size_t *indices, size_t count, const char *output, const bool *is_suspect) {
  size_t suspect_count = 0;
  for (size_t i = 0; i < count; i++) {
    size_t index = indices[i];
    if (is_suspect ? is_suspect[index] : has_signature_symbol(output, index)) {
      indices[i] = indices[suspect_count];
      indices[suspect_count++] = index;
    }
  }
  return suspect_count;
}

static void compile_or_bisect_unit(struct build *build, size_t party_index, size_t *indices, size_t count);

/* Compiles each of the first `suspect_count` signatures in `indices` as its own unit, and the others as one unit. */
static void compile_partition(struct build *build, size_t party_index, size_t *indices, size_t count,
                              size_t suspect_count) {
  for (size_t i = 0; i < suspect_count; i++)
    compile_or_bisect_unit(build, party_index, indices + i, 1);
  compile_or_bisect_unit(build, party_index, indices + suspect_count, count - suspect_count);
}

static void compile_or_bisect_unit(struct build *build, size_t party_index, size_t *indices, size_t count) {
  if (!count || is_cancelled(build->batch->context->cancellation))
    return;
  g_auto(process_result) process = compile_unit(build, party_index, indices, count);
  /* Retry once: an external signal can cause a compiler crash, and high system load can cause a timeout. */
  if (!has_process_succeeded(&process) && count == 1 && classify_compile_failure(&process) != SKIP_COMPILE_ERROR) {
    clear_process_result(&process);
    process = compile_unit(build, party_index, indices, count);
  }
  if (has_process_succeeded(&process))
    return;
  if (count == 1) {
    attribute_compile_failure(build, party_index, indices[0], &process);
    return;
  }
  size_t suspect_count = partition_suspect_signatures(indices, count, process.output, nullptr);
  if (suspect_count) {
    compile_partition(build, party_index, indices, count, suspect_count);
  } else {
    compile_or_bisect_unit(build, party_index, indices, count / 2);
    compile_or_bisect_unit(build, party_index, indices + (count / 2), count - (count / 2));
  }
}

/* Compiles the batch for one party. `is_suspect` flags the signatures that failed at an earlier -O level; each is
 * compiled as its own unit, to avoid another bisection. Adds new failures to `is_suspect`. */
static void compile_party(struct build *build, size_t party_index, bool *is_suspect) {
  const struct batch *batch = build->batch;
  g_autofree size_t *indices = g_new(size_t, batch->count);
  size_t count = 0;
  for (size_t i = 0; i < batch->count; i++)
    if (was_party_executed(batch->test_cases[i], party_index))
      indices[count++] = i;
  compile_partition(build, party_index, indices, count, partition_suspect_signatures(indices, count, "", is_suspect));
  for (size_t i = 0; i < count; i++)
    is_suspect[indices[i]] |= !was_party_executed(batch->test_cases[indices[i]], party_index);
}

/* If `first_index` is a compiler's first party, compiles all of that compiler's optimization levels in sequence. */
static void compile_optimization_levels(void *context, size_t first_index) {
  struct build *build = context;
  const struct platform *platform = build->batch->platform;
  const struct compiler *compiler = platform->parties[first_index].compiler;
  if (!compiler || (first_index && platform->parties[first_index - 1].compiler == compiler))
    return;
  g_autofree bool *is_suspect = g_new0(bool, build->batch->count);
  for (size_t i = first_index; i < platform->party_count && platform->parties[i].compiler == compiler; i++)
    compile_party(build, i, is_suspect);
}

/* Whether `party` is vffi in the dialect of a compiler family that has no modelled compiler version in the run. */
static bool is_dialect_without_compiler(const struct party *party) {
  return party->role.dialect && !get_dialect_version(party->role.dialect);
}

static void skip_inapplicable_parties(struct test_case *test_case) {
  const struct platform *platform = test_case->platform;
  for (size_t i = 0; i < platform->party_count; i++) {
    const struct compiler *compiler = platform->parties[i].compiler;
    unsigned unsupported =
        compiler ? test_case->signature->features & (~compiler->features | platform->missing_features) : 0;
    if (!(test_case->party_mask & get_party_bit(i)) || is_dialect_without_compiler(&platform->parties[i])) {
      set_skip_reason(test_case, i, SKIP_NOT_REQUESTED, nullptr);
    } else if (unsupported) {
      g_autofree char *message = g_strdup_printf("the compiler does not support %s", vf_get_feature_name(unsupported));
      set_skip_reason(test_case, i, SKIP_UNSUPPORTED_TYPE, message);
    }
  }
}

void build_batch(struct batch *batch) {
  g_autofree struct signature_code *codes = g_new(struct signature_code, batch->count);
  for (size_t i = 0; i < batch->count; i++) {
    skip_inapplicable_parties(batch->test_cases[i]);
    codes[i] = create_signature_code(batch->test_cases[i]->signature, i);
  }
  g_autoptr(GPtrArray) object_paths = g_ptr_array_new_with_free_func((GDestroyNotify)delete_scratch_file);
  struct build build = {.batch = batch, .codes = codes, .object_paths = object_paths};
  g_mutex_init(&build.lock);
  run_parallel_tasks(batch->context->pool, batch->platform->party_count, compile_optimization_levels, &build);
  g_mutex_clear(&build.lock);
  for (size_t i = 0; i < batch->count; i++)
    clear_signature_code(&codes[i]);
  g_autoptr(GError) error = nullptr;
  if (object_paths->len)
    batch->library_path = link_shared_library(batch->context, batch->platform, object_paths, &error);
  if (error)
    cancel_run(batch->context->cancellation, "%s", error->message);
}
