#include "ffi/cif.h"

#include <errno.h>

static unsigned handle_cache_miss(const struct key *key, struct vffi_plan **plan) {
  int saved_errno = errno;
  *plan = vf_find_or_create_plan(key);
  unsigned index = vf_find_permanent_entry(key);
  if (index) {
    vffi_plan_free(*plan);
    *plan = nullptr;
  }
  errno = saved_errno;
  return index;
}

/* Returns the index of `key` in vf_permanent_entries. On 0, `*plan` is a plan for the caller to free, or nullptr. */
static inline unsigned look_up_plan(const struct key *key, struct vffi_plan **plan) {
  unsigned index = vf_find_permanent_entry(key);
  return __builtin_expect(index, 1) ? index : handle_cache_miss(key, plan);
}

/* Whether an argument of `cif` from index `first` on lacks the default argument promotions (C17 6.5.2.2). */
static bool has_unpromoted_argument(const ffi_cif *cif, unsigned first) {
  for (unsigned i = first; i < cif->nargs; i++) {
    const ffi_type *type = cif->arg_types[i];
    if (type->type == FFI_TYPE_FLOAT || (is_code_in_set(type->type, SCALAR_CODES) && type->size < sizeof(int)))
      return true;
  }
  return false;
}

[[gnu::always_inline]] static inline ffi_status prepare_cif(ffi_cif *cif, unsigned named_count,
                                                            unsigned first_variadic) {
  struct key_buffer buffer;
  ffi_status status = vf_build_key(&buffer, cif, named_count);
  if (status == FFI_OK && (first_variadic > cif->nargs || has_unpromoted_argument(cif, first_variadic)))
    status = FFI_BAD_ARGTYPE;
  struct vffi_plan *owned_plan = nullptr;
  unsigned index = status == FFI_OK ? look_up_plan(&buffer.key, &owned_plan) : 0;
  release_key(&buffer);
  if (!index && !owned_plan)
    return status == FFI_OK ? FFI_BAD_TYPEDEF : status;
  cif->bytes = (owned_plan ? owned_plan : vf_permanent_entries[index].plan)->placement.stack_size;
  cif->flags = index + (PERMANENT_CAPACITY * named_count);
  if (owned_plan)
    vffi_plan_free(owned_plan);
  return FFI_OK;
}

/* The `flags` of an unprepared ffi_cif. It encodes a `named_count` above VFFI_MAX_PARAMS, which no prepared cif has. */
constexpr unsigned UNPREPARED_FLAGS = UINT_MAX - (PERMANENT_CAPACITY - 1);

ffi_status ffi_prep_cif(ffi_cif *cif, ffi_abi abi, unsigned int nargs, ffi_type *rtype, ffi_type **atypes) {
  if (!cif)
    return FFI_BAD_TYPEDEF;
  *cif = (ffi_cif){abi, nargs, atypes, rtype, 0, UNPREPARED_FLAGS};
  return prepare_cif(cif, 0, nargs);
}

/* libffi accepts `nfixedargs` 0, and then passes the first argument as if it were named. */
ffi_status ffi_prep_cif_var(ffi_cif *cif, ffi_abi abi, unsigned int nfixedargs, unsigned int ntotalargs,
                            ffi_type *rtype, ffi_type **atypes) {
  if (!cif)
    return FFI_BAD_TYPEDEF;
  *cif = (ffi_cif){abi, ntotalargs, atypes, rtype, 0, UNPREPARED_FLAGS};
  return prepare_cif(cif, (unsigned)get_min_size(get_max_size(nfixedargs, 1), ntotalargs), nfixedargs);
}

/* Like look_up_plan, for the key of `cif`, which may have entered vf_permanent_entries since `cif` was prepared. */
static unsigned look_up_cif_plan(const ffi_cif *cif, struct vffi_plan **plan) {
  unsigned index = cif->flags % PERMANENT_CAPACITY;
  if (vf_permanent_entries[index].plan || cif->flags == UNPREPARED_FLAGS)
    return index;
  struct key_buffer buffer;
  index = vf_build_key(&buffer, cif, cif->flags / PERMANENT_CAPACITY) == FFI_OK ? look_up_plan(&buffer.key, plan) : 0;
  release_key(&buffer);
  return index;
}

struct vffi_plan *vf_acquire_cif_plan(const ffi_cif *cif) {
  struct vffi_plan *owned_plan = nullptr;
  unsigned index = look_up_cif_plan(cif, &owned_plan);
  return index ? retain_plan(vf_permanent_entries[index].plan) : owned_plan;
}

/* A plan outside vf_permanent_entries is copied to the stack, so that a longjmp from `callback` cannot leak it. */
void vf_run_with_cif_plan(const ffi_cif *cif, plan_callback *callback, void *context) {
  struct vffi_plan *owned_plan = nullptr;
  unsigned index = look_up_cif_plan(cif, &owned_plan);
  if (index) {
    callback(&vf_permanent_entries[index], context);
  } else if (owned_plan) {
    void *storage = __builtin_alloca(vf_get_plan_size(&owned_plan->placement));
    struct callable copy = {.plan = vf_init_plan(storage, &owned_plan->placement), .result_code = cif->rtype->type};
    vffi_plan_free(owned_plan);
    callback(&copy, context);
  } else {
    fprintf(stderr, "libffi: the call was not executed: %s\n",
            cif->flags == UNPREPARED_FLAGS ? "'cif' is not prepared" : "cannot recreate the plan of 'cif'");
  }
}
