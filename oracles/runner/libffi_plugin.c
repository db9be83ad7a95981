#include "oracles/runner/libffi_plugin.h"

#include <string.h>

#include "engine/introspection.h"
#include "oracles/runner/libffi.h"
#include "oracles/runner/memory.h"

struct prepared_call {
  struct libffi_signature signature;
  const struct abifuzz_request *request;
  size_t result_size;
  void *plan, *closure;
  unsigned *offsets; /* from the last lay_out_type */
  void *arguments[];
};

static void release_call(void *prepared) {
  struct prepared_call *call = prepared;
  if (call->plan)
    call->signature.libffi->plan_free(call->plan);
  if (call->closure)
    call->signature.libffi->closure_free(call->closure);
  release_libffi_signature(&call->signature);
  free(call->offsets);
  free(call);
}

static void *prepare_call(const struct abifuzz_way *mode, const struct abifuzz_request *request) {
  const struct vffi_signature *signature = request->signature;
  const struct libffi *libffi = mode->context;
  struct prepared_call *call = allocate_zeroed(1, sizeof *call + (signature->count * sizeof(void *)));
  /* The libffi manual lists variadic closures as unsupported. */
  if (!prepare_libffi_signature(&call->signature, libffi, request->target, signature) ||
      (mode->closure && signature->variadic)) {
    release_call(call);
    return nullptr;
  }
  call->request = request;
  call->result_size = request->layout_of(signature->result).size;
  if (strcmp(mode->name, "plan") == 0)
    call->plan = check_allocation(libffi->plan_alloc(call->signature.cif));
  return call;
}

static void call_function(void *prepared, vffi_fn fn, void *result, void *const *args) {
  struct prepared_call *call = prepared;
  const struct libffi *libffi = call->signature.libffi;
  uint64_t word = 0; /* libffi requires a result buffer of at least one register */
  void *buffer = call->result_size < sizeof word ? &word : result;
  void **array = (void **)args;
  if (!libffi->preserves_argument_array)
    array =
        (void **)memcpy((void *)call->arguments, (const void *)args, call->request->signature->count * sizeof(void *));
  if (call->plan)
    libffi->plan_invoke(call->plan, fn, buffer, array);
  else
    libffi->call(call->signature.cif, fn, buffer, array);
  if (buffer != result)
    memcpy(result, buffer, call->result_size);
}

static void handle_call(void *, void *result, void **args, void *prepared) {
  const struct prepared_call *call = prepared;
  const struct vffi_type *type = call->request->signature->result;
  if (!is_widened_by_libffi(type)) {
    call->request->handler(result, args, nullptr);
    return;
  }
  uint64_t word = 0;
  call->request->handler(&word, args, nullptr);
  bool is_signed = strstr(get_libffi_type_name(type, call->request->target.abi), "sint");
  if (is_signed && word >> ((8 * call->result_size) - 1))
    word |= UINT64_MAX << (8 * call->result_size);
  memcpy(result, &word, sizeof word);
}

static vffi_fn create_closure(void *prepared) {
  struct prepared_call *call = prepared;
  const struct libffi *libffi = call->signature.libffi;
  void *entry = nullptr;
  call->closure = check_allocation(libffi->closure_alloc(libffi->closure_bytes, &entry));
  return libffi->prep_closure(call->closure, call->signature.cif, handle_call, call, entry) == 0 ? (vffi_fn)entry
                                                                                                 : nullptr;
}

static void lay_out_type(void *prepared, const struct vffi_type *type, struct abifuzz_layout *layout) {
  struct prepared_call *call = prepared;
  struct libffi_type *libffi_type = find_libffi_type(&call->signature, type);
  if (!libffi_type)
    return;
  layout->size = libffi_type->size;
  layout->align = libffi_type->alignment;
  size_t *offsets = allocate_zeroed(type->count, sizeof *offsets);
  if (is_record(type) && call->signature.libffi->get_struct_offsets(call->signature.abi, libffi_type, offsets) == 0) {
    free(call->offsets);
    layout->offsets = call->offsets = allocate_zeroed(type->count, sizeof(unsigned));
    for (size_t i = 0; i < type->count; i++)
      call->offsets[i] = (unsigned)offsets[i];
  }
  free(offsets);
}

const char *open_libffi_plugin(struct abifuzz_plugin *plugin, const char *path) {
  struct libffi *libffi = allocate_zeroed(1, sizeof *libffi);
  const char *message = open_libffi(libffi, path);
  const char *plan_mode = libffi->plan_alloc ? "plan" : nullptr;
  *plugin = (struct abifuzz_plugin){
      .format = ABIFUZZ_PLUGIN_FORMAT,
      .name = "libffi",
      .version = libffi->version,
      .abis = 1 << VFFI_X86_64_SYSV | 1 << VFFI_X86_64_WIN64 | 1 << VFFI_AARCH64_AAPCS64,
      .ways = {{"call", prepare_call, call_function, nullptr, lay_out_type, release_call, libffi},
               {"closure", prepare_call, nullptr, create_closure, lay_out_type, release_call, libffi},
               {plan_mode, prepare_call, call_function, nullptr, lay_out_type, release_call, libffi}}};
  return message;
}
