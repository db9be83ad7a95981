#include "oracles/runner/libffi.h"

#include <dlfcn.h>

#include "engine/introspection.h"
#include "oracles/runner/memory.h"

constexpr unsigned short STRUCT_CODE = 13;
constexpr unsigned short VECTOR_CODE = 18;
constexpr size_t DEFAULT_CLOSURE_BYTES = 56; /* for builds without ffi_get_closure_size */
constexpr unsigned long FIRST_ARRAY_PRESERVING_VERSION = 30700;

/* libffi's ffi_abi value for each vffi_abi: FFI_UNIX64, FFI_GNUW64 and FFI_SYSV. */
static const int abi_numbers[] = {[VFFI_X86_64_SYSV] = 2, [VFFI_X86_64_WIN64] = 4, [VFFI_AARCH64_AAPCS64] = 1};

struct compound_type {
  struct compound_type *next;
  const struct vffi_type *type;
  struct libffi_type libffi_type;
  struct libffi_type *elements[];
};

/* Tests a 3-float vector: libffi without vector types gives it 12 bytes, and would abort in ffi_prep_cif. */
static bool has_vector_support(const struct libffi *libffi) {
  struct libffi_type *lane = dlsym(libffi->library, "ffi_type_float");
  struct libffi_type vector = {0, 0, VECTOR_CODE, (struct libffi_type *[]){lane, lane, lane, nullptr}};
  struct libffi_type record = {0, 0, STRUCT_CODE, (struct libffi_type *[]){&vector, nullptr}};
  return lane && libffi->get_struct_offsets(abi_numbers[vffi_host_abi()], &record, nullptr) == 0 && record.size == 16;
}

#define LOAD_SYMBOL(field, symbol) (libffi->field = (typeof(libffi->field))dlsym(libffi->library, symbol))

const char *open_libffi(struct libffi *libffi, const char *path) {
  *libffi = (struct libffi){.library = dlopen(path, RTLD_NOW)};
  bool is_loaded = libffi->library && LOAD_SYMBOL(prep_cif, "ffi_prep_cif") &&
                   LOAD_SYMBOL(prep_cif_var, "ffi_prep_cif_var") &&
                   LOAD_SYMBOL(get_struct_offsets, "ffi_get_struct_offsets") && LOAD_SYMBOL(call, "ffi_call") &&
                   LOAD_SYMBOL(closure_alloc, "ffi_closure_alloc") &&
                   LOAD_SYMBOL(prep_closure, "ffi_prep_closure_loc") && LOAD_SYMBOL(closure_free, "ffi_closure_free");
  if (!is_loaded)
    return dlerror();
  LOAD_SYMBOL(plan_alloc, "ffi_call_plan_alloc");
  LOAD_SYMBOL(plan_invoke, "ffi_call_plan_invoke");
  LOAD_SYMBOL(plan_free, "ffi_call_plan_free");
  auto get_version = (const char *(*)(void))dlsym(libffi->library, "ffi_get_version");
  auto get_version_number = (unsigned long (*)(void))dlsym(libffi->library, "ffi_get_version_number");
  auto get_closure_size = (size_t (*)(void))dlsym(libffi->library, "ffi_get_closure_size");
  /* libffi before 3.5 has no ffi_get_version, so its release is inferred from its ELF symbol versions. */
  const char *inferred_version = dlvsym(libffi->library, "ffi_call", "LIBFFI_BASE_7.0") ? "3.3" : "3.4";
  libffi->version = get_version ? get_version() : inferred_version;
  libffi->closure_bytes = get_closure_size ? get_closure_size() : DEFAULT_CLOSURE_BYTES;
  libffi->preserves_argument_array = get_version_number && get_version_number() >= FIRST_ARRAY_PRESERVING_VERSION;
  libffi->has_vectors = has_vector_support(libffi);
  return nullptr;
}

const char *get_libffi_type_name(const struct vffi_type *type, enum vffi_abi abi) {
  static const char *const scalar_names[SCALAR_KIND_COUNT] = {[VFFI_VOID] = "ffi_type_void",
                                                              [VFFI_BOOL] = "ffi_type_uint8",
                                                              [VFFI_CHAR] = "ffi_type_sint8",
                                                              [VFFI_SCHAR] = "ffi_type_sint8",
                                                              [VFFI_UCHAR] = "ffi_type_uint8",
                                                              [VFFI_SHORT] = "ffi_type_sint16",
                                                              [VFFI_USHORT] = "ffi_type_uint16",
                                                              [VFFI_INT] = "ffi_type_sint32",
                                                              [VFFI_UINT] = "ffi_type_uint32",
                                                              [VFFI_LONG] = "ffi_type_sint64",
                                                              [VFFI_ULONG] = "ffi_type_uint64",
                                                              [VFFI_LLONG] = "ffi_type_sint64",
                                                              [VFFI_ULLONG] = "ffi_type_uint64",
                                                              [VFFI_FLOAT] = "ffi_type_float",
                                                              [VFFI_DOUBLE] = "ffi_type_double",
                                                              [VFFI_POINTER] = "ffi_type_pointer",
                                                              [VFFI_INT128] = "ffi_type_sint128",
                                                              [VFFI_UINT128] = "ffi_type_uint128",
                                                              [VFFI_LONG_DOUBLE] = "ffi_type_longdouble"};
  static const char *const complex_names[SCALAR_KIND_COUNT] = {[VFFI_FLOAT] = "ffi_type_complex_float",
                                                               [VFFI_DOUBLE] = "ffi_type_complex_double",
                                                               [VFFI_LONG_DOUBLE] = "ffi_type_complex_longdouble"};
  if (type->kind == VFFI_COMPLEX)
    return complex_names[type->element->kind];
  enum vffi_kind kind = type->kind == VFFI_ENUM ? type->element->kind : type->kind;
  if (kind == VFFI_CHAR && abi == VFFI_AARCH64_AAPCS64)
    kind = VFFI_UCHAR;
  return kind < VFFI_ENUM ? scalar_names[kind] : nullptr;
}

bool is_widened_by_libffi(const struct vffi_type *result) {
  return result->kind == VFFI_BOOL || (can_be_bit_field(result) && get_lane_size(result) < 8);
}

struct libffi_type *find_libffi_type(const struct libffi_signature *prepared, const struct vffi_type *type) {
  struct compound_type *compound = prepared->compound_types;
  while (compound && !vf_is_same_type(compound->type, type))
    compound = compound->next;
  return compound ? &compound->libffi_type : nullptr;
}

/* Returns the ffi_type for `type`, or nullptr if it has none, as for a union. An array becomes a struct of elements. */
static struct libffi_type *build_libffi_type(struct libffi_signature *prepared, const struct vffi_type *type,
                                             enum vffi_abi abi) {
  const char *name = get_libffi_type_name(type, abi);
  if (name)
    return dlsym(prepared->libffi->library, name);
  bool is_vector = type->kind == VFFI_VECTOR && prepared->libffi->has_vectors && get_lane_size(type->element) <= 8;
  if (!type->count || !(is_vector || type->kind == VFFI_STRUCT || type->kind == VFFI_ARRAY))
    return nullptr;
  struct libffi_type *existing = find_libffi_type(prepared, type);
  if (existing)
    return existing;
  struct compound_type *compound = allocate_zeroed(1, sizeof *compound + ((type->count + 1) * sizeof(void *)));
  *compound = (struct compound_type){
      prepared->compound_types, type, {.code = is_vector ? VECTOR_CODE : STRUCT_CODE, .elements = compound->elements}};
  prepared->compound_types = compound;
  for (size_t i = 0; i < type->count; i++) {
    compound->elements[i] = build_libffi_type(prepared, is_record(type) ? type->members[i].type : type->element, abi);
    if (!compound->elements[i])
      return nullptr;
  }
  return &compound->libffi_type;
}

int get_libffi_avx_abi(struct vffi_target target) {
  static const int numbers[VFFI_ISA_BASE + 1] = {[VFFI_ISA_AVX] = 32, [VFFI_ISA_AVX512] = 33};
  return target.abi == VFFI_X86_64_SYSV ? numbers[target.isa] : 0;
}

static int select_abi_number(const struct libffi *libffi, struct vffi_target target) {
  struct libffi_signature scratch;
  int avx_abi = get_libffi_avx_abi(target);
  bool has_avx_abi =
      avx_abi && libffi->prep_cif(scratch.cif, avx_abi, 0, dlsym(libffi->library, "ffi_type_void"), nullptr) == 0;
  return has_avx_abi ? avx_abi : abi_numbers[target.abi];
}

bool prepare_libffi_signature(struct libffi_signature *prepared, const struct libffi *libffi, struct vffi_target target,
                              const struct vffi_signature *signature) {
  struct libffi_type **values = (struct libffi_type **)allocate_zeroed(signature->count + 1, sizeof(void *));
  *prepared = (struct libffi_signature){.libffi = libffi, .abi = select_abi_number(libffi, target), .values = values};
  if (signature->features & (VFFI_HAS_BIT_FIELD | VFFI_HAS_ATTRIBUTES | VFFI_DECLARED_VECTOR_PCS))
    return false;
  for (size_t i = 0; i <= signature->count; i++) {
    values[i] = build_libffi_type(prepared, get_value_type(signature, i), target.abi);
    if (!values[i])
      return false;
  }
  unsigned count = (unsigned)signature->count;
  unsigned named_count = (unsigned)signature->named_count;
  if (signature->variadic)
    return libffi->prep_cif_var(prepared->cif, prepared->abi, named_count, count, values[0], values + 1) == 0;
  return libffi->prep_cif(prepared->cif, prepared->abi, count, values[0], values + 1) == 0;
}

void release_libffi_signature(struct libffi_signature *prepared) {
  while (prepared->compound_types) {
    struct compound_type *compound = prepared->compound_types;
    prepared->compound_types = compound->next;
    free(compound);
  }
  free((void *)prepared->values);
}
