/* Implements ffi_call, ffi_call_go and the ffi_call_plan_ functions. */
#include "ffi/cif.h"
#include "ffi/entries.h"
#include "ffi/widening.h"

struct ffi_call_plan {
  struct callable callable;
};

struct call {
  vffi_fn fn;
  void *result;
  void **args;
  const struct chained_call *chained; /* nullptr except in ffi_call_go */
};

static inline void store_widened_result(void *result, unsigned code, uint64_t word) {
  word = widen_integer(code, word);
  if (__builtin_expect(result != nullptr, true))
    memcpy(result, &word, sizeof word);
}

/* Performs the `struct call` at `context` with `callable`. The slow path, for calls that try_stub_call rejects. */
static void invoke_callable(const struct callable *callable, void *context) {
  const struct call *call = context;
  unsigned code = callable->result_code;
  const struct placed_value *result_value = callable->plan->values;
  size_t align = get_max_size(result_value->align, 1);
  uint64_t word = 0;
  void *result = is_code_in_set(code, NARROW_CODES) ? &word : call->result;
  if (!result)
    result = (void *)round_up((uintptr_t)__builtin_alloca(result_value->size + align), align);
  if (callable->stub && !call->chained)
    callable->stub(call->fn, result, call->args);
  else
    vf_interpret_call(callable->plan, call->fn, result, call->args, call->chained);
  if (result == &word)
    store_widened_result(call->result, code, word);
}

static inline bool try_stub_call(const struct callable *callable, vffi_fn fn, void *result, void **args) {
  unsigned code = callable->result_code;
  if (callable->word_stub)
    store_widened_result(result, code, callable->word_stub(fn, nullptr, args));
  else if (__builtin_expect(callable->stub && (result || code == FFI_TYPE_VOID), true))
    callable->stub(fn, result, args);
  else
    return false;
  return true;
}

/* invoke_cif and invoke_call_plan are not inlined, so that the stub fast path needs no frame for `struct call`. */
[[gnu::noinline]] static void invoke_cif(const ffi_cif *cif, vffi_fn fn, void *result, void **args) {
  vf_run_with_cif_plan(cif, invoke_callable, &(struct call){fn, result, args, nullptr});
}

[[gnu::noinline]] static void invoke_call_plan(const ffi_call_plan *plan, vffi_fn fn, void *result, void **args) {
  invoke_callable(&plan->callable, &(struct call){fn, result, args, nullptr});
}

void ffi_call(ffi_cif *cif, void (*fn)(void), void *rvalue, void **avalue) {
  if (!try_stub_call(get_permanent_entry(cif), fn, rvalue, avalue))
    invoke_cif(cif, fn, rvalue, avalue);
}

void ffi_call_go(ffi_cif *cif, void (*fn)(void), void *rvalue, void **avalue, void *closure) {
  struct chained_call chained = {fn, closure};
  vf_run_with_cif_plan(cif, invoke_callable, &(struct call){vf_jump_with_static_chain, rvalue, avalue, &chained});
}

ffi_call_plan *ffi_call_plan_alloc(ffi_cif *cif) {
  ffi_call_plan *plan = cif ? malloc(sizeof *plan) : nullptr;
  struct vffi_plan *engine_plan = plan ? vf_acquire_cif_plan(cif) : nullptr;
  if (!engine_plan) {
    free(plan);
    return nullptr;
  }
  plan->callable = create_callable(engine_plan, cif->rtype->type);
  return plan;
}

void ffi_call_plan_invoke(ffi_call_plan *plan, void (*fn)(void), void *rvalue, void **avalue) {
  if (!try_stub_call(&plan->callable, fn, rvalue, avalue))
    invoke_call_plan(plan, fn, rvalue, avalue);
}

size_t ffi_call_plan_size(ffi_call_plan *plan) {
  return plan ? sizeof *plan + vf_get_plan_size(&plan->callable.plan->placement) : 0;
}

void ffi_call_plan_free(ffi_call_plan *plan) {
  if (plan)
    vffi_plan_free(plan->callable.plan);
  free(plan);
}
