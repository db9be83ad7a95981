/* A caller and a callee that use libvffi or a plugin. Both are weak symbols, so the compiler's object overrides one. */
#include <abifuzz_plugin.h>
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

extern const char declarations[], plugin_path[];
extern const struct vffi_target target;
extern const unsigned call_mode_index, is_interpreted;

void *abifuzz_arrive(void *const *arguments);
void caller(vffi_fn callee, void *result, void **arguments) __attribute__((weak));
vffi_fn get_callee(void) __attribute__((weak));

static struct abifuzz_request request;
static struct vffi_plan *plan;
static const struct abifuzz_way *call_mode;
static void *prepared;

static struct abifuzz_layout get_layout(const struct vffi_type *type) {
  struct vffi_layout layout = {0};
  vffi_layout_of(type, target, &layout, NULL);
  return (struct abifuzz_layout){layout.size, layout.align, layout.offsets};
}

static void handle_call(void *result, void *const *arguments, void *user) {
  (void)user;
  const void *expected_result = abifuzz_arrive(arguments);
  size_t size = get_layout(request.signature->result).size;
  if (size)
    memcpy(result, expected_result, size);
}

__attribute__((constructor)) static void prepare_signature(void) {
  const struct vffi_declaration *function =
      vffi_parse_for(vffi_types_new(), target.abi, declarations, strlen(declarations));
  if (!function)
    exit(3);
  request = (struct abifuzz_request){function->signature, target, get_layout, handle_call};
  void *library = *plugin_path ? dlopen(plugin_path, RTLD_NOW) : NULL;
  const struct abifuzz_plugin *plugin = library ? dlsym(library, "abifuzz_plugin") : NULL;
  call_mode = plugin ? &plugin->ways[call_mode_index] : NULL;
  prepared = call_mode ? call_mode->prepare(call_mode, &request) : NULL;
  plan = *plugin_path ? NULL : vffi_plan_new(request.signature, target, NULL);
  if (!prepared && !plan)
    exit(3);
  if (is_interpreted)
    vffi_plan_use_interpreter(plan);
}

void caller(vffi_fn callee, void *result, void **arguments) {
  if (call_mode)
    call_mode->call(prepared, callee, result, arguments);
  else
    vffi_plan_stub(plan, NULL)(callee, result, arguments);
}

vffi_fn get_callee(void) {
  return call_mode ? call_mode->closure(prepared) : vffi_closure_fn(vffi_closure_new(plan, handle_call, NULL, NULL));
}
