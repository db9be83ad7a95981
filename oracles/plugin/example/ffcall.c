/* An example plugin for GNU libffcall: avcall implements calls, and callback implements closures. */
#include <abifuzz_plugin.h>
#include <avcall.h>
#include <callback.h>
#include <ffcall-version.h>
#include <stdlib.h>

#define SCALARS(X)                                                                                                     \
  X(VFFI_CHAR, char, char)                                                                                             \
  X(VFFI_SCHAR, schar, signed char)                                                                                    \
  X(VFFI_UCHAR, uchar, unsigned char)                                                                                  \
  X(VFFI_SHORT, short, short)                                                                                          \
  X(VFFI_USHORT, ushort, unsigned short)                                                                               \
  X(VFFI_INT, int, int)                                                                                                \
  X(VFFI_UINT, uint, unsigned)                                                                                         \
  X(VFFI_LONG, long, long)                                                                                             \
  X(VFFI_ULONG, ulong, unsigned long)                                                                                  \
  X(VFFI_LLONG, longlong, long long)                                                                                   \
  X(VFFI_ULLONG, ulonglong, unsigned long long)                                                                        \
  X(VFFI_FLOAT, float, float)                                                                                          \
  X(VFFI_DOUBLE, double, double)

/* Limits on arguments and struct members, since libffcall's av_alist has a fixed capacity. */
enum { MAX_ARGUMENTS = 32, MAX_MEMBERS = 6 };

struct prepared_signature {
  const struct vffi_signature *signature;
  struct abifuzz_layout result, arguments[MAX_ARGUMENTS];
  vffi_handler handler;
  callback_t callback;
};

static bool is_supported_member(const struct vffi_type *type) {
  return !type->underlying && (type->kind == VFFI_POINTER || (type->kind >= VFFI_INT && type->kind <= VFFI_ULLONG));
}

/* avcall(3), note 4: struct members must be int, long, long long or pointers. */
static bool can_describe_type(const struct vffi_type *type) {
  if (type->features || type->count > MAX_MEMBERS)
    return false;
  for (size_t i = 0; type->kind == VFFI_STRUCT && i < type->count; i++)
    if (!is_supported_member(type->members[i].type))
      return false;
  return type->kind == VFFI_STRUCT
             ? type->count > 0
             : is_supported_member(type) || type->kind == VFFI_VOID || type->kind == VFFI_FLOAT ||
                   type->kind == VFFI_DOUBLE || (type->kind >= VFFI_CHAR && type->kind <= VFFI_USHORT);
}

static void *prepare_signature(const struct abifuzz_way *way, const struct abifuzz_request *request) {
  (void)way;
  const struct vffi_signature *signature = request->signature;
  bool is_supported = !(signature->features & VFFI_DECLARED_VECTOR_PCS) && signature->count <= MAX_ARGUMENTS &&
                      can_describe_type(signature->result);
  for (size_t i = 0; i < signature->count; i++)
    is_supported = is_supported && can_describe_type(signature->params[i]);
  struct prepared_signature *state = is_supported ? calloc(1, sizeof *state) : NULL;
  if (!state)
    return NULL;
  state->signature = signature;
  state->handler = request->handler;
  state->result = request->layout_of(signature->result);
  for (size_t i = 0; i < signature->count; i++)
    state->arguments[i] = request->layout_of(signature->params[i]);
  return state;
}

static void start_call(const struct prepared_signature *state, av_alist *list, vffi_fn fn, void *result) {
  switch (state->signature->result->kind) {
#define START(kind, name, type)                                                                                        \
  case kind:                                                                                                           \
    av_start_##name(*list, fn, result);                                                                                \
    break;
    SCALARS(START)
  case VFFI_POINTER:
    av_start_ptr(*list, fn, void *, result);
    break;
  case VFFI_STRUCT:
    _av_start_struct(*list, fn, state->result.size, 1, result);
    break;
  default:
    av_start_void(*list, fn);
  }
}

static void call_function(void *prepared, vffi_fn fn, void *result, void *const *args) {
  const struct prepared_signature *state = prepared;
  av_alist list;
  start_call(state, &list, fn, result);
  for (size_t i = 0; i < state->signature->count; i++) {
    switch (state->signature->params[i]->kind) {
#define PUSH(kind, name, type)                                                                                         \
  case kind:                                                                                                           \
    av_##name(list, *(type *)args[i]);                                                                                 \
    break;
      SCALARS(PUSH)
    case VFFI_POINTER:
      av_ptr(list, void *, *(void **)args[i]);
      break;
    default:
      _av_struct(list, state->arguments[i].size, state->arguments[i].align, args[i]);
    }
  }
  av_call(list);
}

/* callback(3) requires three stages on `list`: declare the result type, read the arguments, return the result. */
#define BEGIN(kind, name, type)                                                                                        \
  if (result_kind == (kind))                                                                                           \
    va_start_##name(list);
#define READ_ARGUMENT(kind, name, type)                                                                                \
  if (argument_kind == (kind))                                                                                         \
    *(type *)buffer = va_arg_##name(list);
#define RETURN(kind, name, type)                                                                                       \
  if (result_kind == (kind))                                                                                           \
    va_return_##name(list, *(type *)result);

static void *read_argument(const struct prepared_signature *state, size_t i, va_alist list, void *buffer) {
  enum vffi_kind argument_kind = state->signature->params[i]->kind;
  SCALARS(READ_ARGUMENT)
  if (argument_kind == VFFI_POINTER)
    *(void **)buffer = va_arg_ptr(list, void *);
  return argument_kind == VFFI_STRUCT ? _va_arg_struct(list, state->arguments[i].size, state->arguments[i].align)
                                      : buffer;
}

static void handle_call(void *prepared, va_alist list) {
  const struct prepared_signature *state = prepared;
  enum vffi_kind result_kind = state->signature->result->kind;
  SCALARS(BEGIN)
  if (result_kind == VFFI_VOID)
    va_start_void(list);
  if (result_kind == VFFI_POINTER)
    va_start_ptr(list, void *);
  if (result_kind == VFFI_STRUCT)
    _va_start_struct(list, state->result.size, state->result.align, 1);

  _Alignas(long) char argument_buffers[MAX_ARGUMENTS][sizeof(long)];
  _Alignas(long) char result[MAX_MEMBERS * sizeof(long)];
  void *args[MAX_ARGUMENTS];
  for (size_t i = 0; i < state->signature->count; i++)
    args[i] = read_argument(state, i, list, argument_buffers[i]);
  state->handler(result, args, NULL);

  SCALARS(RETURN)
  if (result_kind == VFFI_VOID)
    va_return_void(list);
  if (result_kind == VFFI_POINTER)
    va_return_ptr(list, void *, *(void **)result);
  if (result_kind == VFFI_STRUCT)
    _va_return_struct(list, state->result.size, state->result.align, result);
}

static vffi_fn create_closure(void *prepared) {
  struct prepared_signature *state = prepared;
  state->callback = alloc_callback(handle_call, state);
  return (vffi_fn)state->callback;
}

static void release_signature(void *prepared) {
  struct prepared_signature *state = prepared;
  if (state->callback)
    free_callback(state->callback);
  free(state);
}

static const char version[] = {'0' + (LIBFFCALL_VERSION >> 8), '.', '0' + (LIBFFCALL_VERSION & 0xff), '\0'};

const struct abifuzz_plugin abifuzz_plugin = {
    .format = ABIFUZZ_PLUGIN_FORMAT,
    .name = "ffcall",
    .version = version,
    .abis = 1 << VFFI_X86_64_SYSV | 1 << VFFI_AARCH64_AAPCS64,
    .ways = {
        {.name = "call", .prepare = prepare_signature, .call = call_function, .release = release_signature},
        {.name = "closure", .prepare = prepare_signature, .closure = create_closure, .release = release_signature}}};
