#include "oracles/runner/foreign.h"

#include <dlfcn.h>
#include <link.h>

#include "oracles/runner/call.h"
#include "oracles/runner/layout.h"
#include "oracles/runner/libffi_plugin.h"
#include "oracles/runner/memory.h"
#include "oracles/runner/output.h"

struct foreign_state {
  const struct abifuzz_way *mode;
  struct abifuzz_request request;
  void *prepared;
  unsigned *layout;
  size_t word_count;
};

static struct abifuzz_plugin plugins[MAX_LIBRARIES];
static const struct test_signature *current_test; /* abifuzz_request.layout_of has no context parameter */

static void require_valid_name(const char *field, const char *name) {
  static const char characters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
  if (!name || !*name || strlen(name) >= MAX_PRODUCT_NAME || name[strspn(name, characters)])
    exit_with_error("%s is '%s'; expected 1 to %d letters, digits or '_'", field, name ? name : "",
                    MAX_PRODUCT_NAME - 1);
}

/* Loads `path` into `*plugin`. Returns nullptr on success, or dlerror(). Exits if its abifuzz_plugin is invalid. */
static const char *open_plugin(struct abifuzz_plugin *plugin, const char *path) {
  void *library = dlopen(path, RTLD_NOW);
  const struct abifuzz_plugin *exported = library ? dlsym(library, "abifuzz_plugin") : nullptr;
  if (!exported)
    return dlerror();
  if (exported->format != ABIFUZZ_PLUGIN_FORMAT)
    exit_with_error("abifuzz_plugin.format is %u; expected %d", exported->format, ABIFUZZ_PLUGIN_FORMAT);
  *plugin = *exported;
  require_valid_name("abifuzz_plugin.name", plugin->name);
  if (!plugin->version || !plugin->ways[0].name)
    exit_with_error("abifuzz_plugin.%s is NULL", plugin->version ? "ways[0].name" : "version");
  for (const struct abifuzz_way *mode = plugin->ways; mode < plugin->ways + ABIFUZZ_MAX_WAYS && mode->name; mode++) {
    require_valid_name("abifuzz_way.name", mode->name);
    if (!mode->prepare || !mode->release || !mode->call == !mode->closure)
      exit_with_error("abifuzz_way '%s' must set %s", mode->name,
                      !mode->prepare   ? "'prepare'"
                      : !mode->release ? "'release'"
                                       : "exactly one of 'call' and 'closure'");
  }
  return nullptr;
}

void load_library(size_t library_index, const struct library_file *file) {
  const char *message = (file->is_libffi ? open_libffi_plugin : open_plugin)(&plugins[library_index], file->path);
  if (message)
    exit_with_error("cannot load the library: %s", message);
}

void print_library_info(const struct library_file *file) {
  load_library(0, file);
  struct link_map *map = nullptr;
  dlinfo(dlopen(file->path, RTLD_NOW), RTLD_DI_LINKMAP, (void *)&map);
  printf(LIBRARY_INFO_MARKER "%s\n%s\n%.*s\n%u\n", map->l_name, plugins->name,
         (int)strspn(plugins->version, "0123456789."), plugins->version, plugins->abis);
  for (size_t i = 0; i < ABIFUZZ_MAX_WAYS && plugins->ways[i].name; i++)
    printf("%s\n", plugins->ways[i].name);
}

static struct abifuzz_layout get_compiled_layout(const struct vffi_type *type) {
  return get_type_layout(current_test, current_test->compiled, type);
}

/* Fills `state->layout` with a compiler's layout of each type in `table`, unless abifuzz_way.lay_out overrides it. */
static void build_layout_table(const struct type_table *table, struct foreign_state *state) {
  for (size_t i = 0; i < table->count; i++) {
    const struct vffi_type *type = table->types[i];
    struct abifuzz_layout layout = get_compiled_layout(type);
    if (state->mode->lay_out)
      state->mode->lay_out(state->prepared, type, &layout);
    APPEND(state->layout, state->word_count, (unsigned)layout.size);
    APPEND(state->layout, state->word_count, (unsigned)layout.align);
    for (size_t k = 0; k < count_direct_members(type); k++)
      if (!type->members[k].is_bit_field)
        APPEND(state->layout, state->word_count, *layout.offsets++);
  }
}

static void call_through_plugin(vffi_fn fn, void *result, void *const *args) {
  const struct foreign_state *state = calling_endpoint->ffi_state;
  state->mode->call(state->prepared, fn, result, args);
}

static void release_party_state(void *ffi_state) {
  struct foreign_state *state = ffi_state;
  if (state->prepared)
    state->mode->release(state->prepared);
  free(state->layout);
  free(state);
}

static enum skip_reason prepare_endpoint(const struct test_signature *test, struct endpoint *endpoint,
                                         struct vffi_error *error) {
  if (!test->compiled)
    return SKIP_NOT_REQUESTED;
  current_test = test;
  const struct abifuzz_way *mode = &plugins[endpoint->role.library_index].ways[endpoint->role.call_mode];
  struct foreign_state *state = allocate_zeroed(1, sizeof *state);
  state->mode = mode;
  state->request = (struct abifuzz_request){test->signature, test->target, get_compiled_layout, handle_closure_call};
  state->prepared = mode->prepare(mode, &state->request);
  endpoint->caller = state->prepared && mode->call ? call_through_plugin : nullptr;
  endpoint->callee = state->prepared && mode->closure ? mode->closure(state->prepared) : nullptr;
  if (!endpoint->caller && !endpoint->callee) {
    release_party_state(state);
    snprintf(error->message, sizeof error->message, "the library's API cannot describe the signature in call mode '%s'",
             mode->name);
    return SKIP_UNSUPPORTED_TYPE;
  }
  build_layout_table(&test->table, state);
  endpoint->scalars = test->compiled->scalars;
  endpoint->layout = state->layout;
  endpoint->samples = test->compiled->samples;
  endpoint->ffi_state = state;
  return SKIP_NONE;
}

const struct ffi_party foreign_party = {prepare_endpoint, release_party_state};
