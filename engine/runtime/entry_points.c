/* Creates the stubs and closures of plans from generated code, with the interpreter as a fallback. */
#include "engine/runtime/entry_points.h"

#include "engine/base/error.h"
#include "engine/runtime/code_memory.h"
#include "engine/runtime/interpreter.h"

static void generate_call_stub(struct code *code, void *context) {
  const struct vffi_plan *plan = context;
  vf_emit_call_stub(code, &plan->placement, &plan->frames);
}

static void generate_closure_stub(struct code *code, void *context) {
  const struct vffi_plan *plan = context;
  vf_emit_closure_stub(code, &plan->placement, &plan->frames);
}

/* Emits a word_stub from a copy of the plan without result pieces, so the stub leaves the result GPR unchanged. */
static void generate_word_stub(struct code *code, void *context) {
  const struct vffi_plan *plan = context;
  struct vffi_plan *copy = vf_init_plan(__builtin_alloca(vf_get_plan_size(&plan->placement)), &plan->placement);
  copy->values->piece_count = 0;
  copy->frames = vf_compute_frames(&copy->placement);
  generate_call_stub(code, copy);
}

enum fallback { FALLBACK_NONE, FALLBACK_INTERPRETER };

/* Returns `code->entry`, created by `generate` or else by `fallback` on first use. If threads race, the first entry
 * point is stored and later ones are freed. */
static const void *get_entry_point(struct vffi_plan *plan, struct plan_code *code, code_generator *generate,
                                   enum fallback fallback, struct vffi_error *error) {
  const void *entry = atomic_load(&code->entry);
  if (entry)
    return entry;
  if (!plan->is_executable_on_host)
    return vf_report_error(error, VFFI_UNSUPPORTED, "the host cannot execute the plan's target (abi %d, isa %d)",
                           plan->placement.target.abi, plan->placement.target.isa);
  bool is_call = code == &plan->call;
  struct installed_code installed = {.entry = (const void *)vf_interpret_closure};
  struct vffi_closure *trampoline = nullptr;
  enum install_status status =
      plan->uses_interpreter ? INSTALL_FORBIDDEN : vf_generate_code(generate, plan, &installed, error);
  if (status == INSTALL_FAILED || (status == INSTALL_FORBIDDEN && fallback == FALLBACK_NONE))
    return nullptr;
  if (status == INSTALL_FORBIDDEN && is_call) { /* a vffi_stub has no plan parameter, so a trampoline supplies it */
    trampoline = vf_allocate_closure(true, error);
    if (!trampoline)
      return nullptr;
    trampoline->stub = (const void *)vf_interpret_stub;
    trampoline->plan = plan;
    installed.entry = trampoline->trampoline;
  }
  if (!atomic_compare_exchange_strong(&code->entry, &entry, installed.entry)) {
    vf_release_code(installed.chunk);
    vf_deallocate_closure(trampoline);
    return entry;
  }
  code->chunk = installed.chunk;
  code->trampoline = trampoline;
  return installed.entry;
}

void vffi_plan_use_interpreter(struct vffi_plan *plan) {
  if (plan)
    plan->uses_interpreter = true;
}

vffi_stub vffi_plan_stub(struct vffi_plan *plan, struct vffi_error *error) {
  if (!plan)
    return (vffi_stub)vf_report_error(error, VFFI_INVALID, "'plan' is NULL");
  return (vffi_stub)get_entry_point(plan, &plan->call, generate_call_stub, FALLBACK_INTERPRETER, error);
}

vffi_stub vf_get_generated_stub(struct vffi_plan *plan) {
  return (vffi_stub)get_entry_point(plan, &plan->call, generate_call_stub, FALLBACK_NONE, nullptr);
}

word_stub vf_get_generated_word_stub(struct vffi_plan *plan) {
  return (word_stub)get_entry_point(plan, &plan->call, generate_word_stub, FALLBACK_NONE, nullptr);
}

void vf_bind_closure(struct vffi_closure *closure, struct vffi_plan *plan, bool handler_may_free_plan,
                     vffi_handler handler, void *user) {
  const void *stub = nullptr;
  if (!handler_may_free_plan)
    stub = get_entry_point(plan, &plan->closure, generate_closure_stub, FALLBACK_NONE, nullptr);
  struct vffi_plan *previous_plan = closure->plan;
  closure->stub = stub ? stub : (const void *)vf_interpret_closure;
  closure->handler = handler;
  closure->user = user;
  closure->plan = retain_plan(plan);
  vffi_plan_free(previous_plan);
}

struct vffi_closure *vffi_closure_new(struct vffi_plan *plan, vffi_handler handler, void *user,
                                      struct vffi_error *error) {
  if (!plan || !handler)
    return vf_report_error(error, VFFI_INVALID, "'%s' is NULL", plan ? "handler" : "plan");
  const void *stub = get_entry_point(plan, &plan->closure, generate_closure_stub, FALLBACK_INTERPRETER, error);
  struct vffi_closure *closure = stub ? vf_allocate_closure(plan->uses_interpreter, error) : nullptr;
  if (closure)
    vf_bind_closure(closure, plan, false, handler, user);
  return closure;
}

vffi_fn vffi_closure_fn(const struct vffi_closure *closure) {
  return closure ? (vffi_fn)closure->trampoline : nullptr;
}

void vffi_closure_free(struct vffi_closure *closure) {
  if (!closure)
    return;
  struct vffi_plan *plan = closure->plan;
  vf_deallocate_closure(closure);
  vffi_plan_free(plan);
}
