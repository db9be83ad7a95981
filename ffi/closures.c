/* A closure from ffi_closure_alloc owns a vffi_closure. Go closures and closures in user-allocated executable memory
 * are never freed, so they own no vffi_closure and are interpreted. Each call reloads `cif`, `fun` and `user_data`,
 * because applications may modify them after preparation. */
#include "engine/base/hash.h"
#include "engine/base/x86_64_registers.h"
#include "ffi/cif.h"
#include "ffi/entries.h"

typedef void closure_function(ffi_cif *cif, void *result, void **args, void *user_data);

/* The contents of `tramp` in a closure from ffi_closure_alloc. */
struct closure_header {
  struct vffi_closure *engine_closure;
  uint64_t checksum; /* distinguishes a closure_header from the uninitialized `tramp` of a user-allocated closure */
};

static uint64_t compute_checksum(const ffi_closure *closure, const struct vffi_closure *engine_closure) {
  return combine_hash((uintptr_t)closure, (uintptr_t)engine_closure);
}

/* Returns the vffi_closure that `closure` owns, or nullptr if `closure` is not from ffi_closure_alloc. */
static struct vffi_closure *get_engine_closure(const ffi_closure *closure) {
  struct closure_header header;
  memcpy(&header, closure->tramp, sizeof header);
  return header.checksum == compute_checksum(closure, header.engine_closure) ? header.engine_closure : nullptr;
}

void *ffi_closure_alloc(size_t size, void **code) {
  ffi_closure *closure = code ? malloc(get_max_size(size, sizeof *closure)) : nullptr;
  struct vffi_closure *engine_closure = closure ? vf_allocate_closure(false, nullptr) : nullptr;
  if (closure && !engine_closure) /* fall back to a static trampoline, for example after EMFILE */
    engine_closure = vf_allocate_closure(true, nullptr);
  if (!engine_closure) {
    free(closure);
    return nullptr;
  }
  memcpy(closure->tramp, &(struct closure_header){engine_closure, compute_checksum(closure, engine_closure)},
         sizeof(struct closure_header));
  *code = (void *)vffi_closure_fn(engine_closure);
  return closure;
}

void ffi_closure_free(void *closure) {
  if (!closure)
    return;
  vffi_closure_free(get_engine_closure(closure));
  explicit_bzero(closure, sizeof(struct closure_header));
  free(closure);
}

static void call_user_function(void *result, void *const *args, void *user) {
  const ffi_closure *closure = user;
  closure->fun(closure->cif, result, (void **)args, closure->user_data);
}

/* Checks `closure` and `cif`, and stores the plan of `cif` in `*plan`. On FFI_OK, the caller frees `*plan`. */
static ffi_status acquire_closure_plan(const void *closure, const ffi_cif *cif, struct vffi_plan **plan) {
  if (cif && !get_convention(cif->abi))
    return FFI_BAD_ABI;
  *plan = closure && cif ? vf_acquire_cif_plan(cif) : nullptr;
  return *plan ? FFI_OK : FFI_BAD_TYPEDEF;
}

static void flush_trampoline(void *code) {
  __builtin___clear_cache((char *)code, (char *)code + FFI_TRAMPOLINE_SIZE);
}

ffi_status ffi_prep_closure_loc(ffi_closure *closure, ffi_cif *cif, closure_function *fun, void *user_data,
                                void *codeloc) {
  struct vffi_plan *plan = nullptr;
  ffi_status status = acquire_closure_plan(closure, cif, &plan);
  if (status != FFI_OK)
    return status;
  closure->cif = cif;
  closure->fun = fun;
  closure->user_data = user_data;
  struct vffi_closure *engine_closure = get_engine_closure(closure);
  if (engine_closure) {
    vf_bind_closure(engine_closure, plan, get_permanent_entry(cif)->plan != plan, call_user_function, closure);
  } else {
    memcpy(closure->tramp, vf_user_allocated_trampolines[get_x86_isa_index(plan->placement.target.isa)],
           FFI_TRAMPOLINE_SIZE);
    flush_trampoline(closure);
    if (codeloc)
      flush_trampoline(codeloc);
  }
  vffi_plan_free(plan);
  return FFI_OK;
}

ffi_status ffi_prep_closure(ffi_closure *closure, ffi_cif *cif, closure_function *fun, void *user_data) {
  return ffi_prep_closure_loc(closure, cif, fun, user_data, closure);
}

ffi_status ffi_prep_go_closure(ffi_go_closure *closure, ffi_cif *cif, closure_function *fun) {
  struct vffi_plan *plan = nullptr;
  ffi_status status = acquire_closure_plan(closure, cif, &plan);
  if (status == FFI_OK)
    *closure = (ffi_go_closure){(void *)vf_go_entries[get_x86_isa_index(plan->placement.target.isa)], cif, fun};
  vffi_plan_free(plan);
  return status;
}

struct incoming_call {
  struct register_image *image;
  const ffi_closure *closure;
};

static void dispatch_incoming_call(const struct callable *callable, void *context) {
  const struct incoming_call *call = context;
  vf_dispatch_closure(
      call->image,
      &(struct vffi_closure){.handler = call_user_function, .user = (void *)call->closure, .plan = callable->plan});
}

void vf_dispatch_user_allocated_closure(struct register_image *image, const ffi_closure *closure) {
  image->x87_count = 0; /* stays 0 if the cif has no plan */
  vf_run_with_cif_plan(closure->cif, dispatch_incoming_call, &(struct incoming_call){image, closure});
}

void vf_dispatch_go_closure(struct register_image *image, ffi_go_closure *closure) {
  vf_dispatch_user_allocated_closure(image,
                                     &(ffi_closure){.cif = closure->cif, .fun = closure->fun, .user_data = closure});
}
