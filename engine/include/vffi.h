/* libvffi: calls and closures for C signatures described at run time, vectors included.
 *
 *   describe (builder or vffi_parse) -> vffi_plan_new -> vffi_plan_stub or vffi_closure_new
 *
 * A vffi_types owns every description built in it, and only one thread at a time may add to it. Finished descriptions,
 * plans, stubs and closures may be shared between threads. The library never exits or aborts on invalid input: a
 * function that fails returns NULL or false. */
#ifndef VFFI_H
#define VFFI_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
  VFFI_MAX_PARAMS = 1024,
  VFFI_MAX_DEPTH = 64,      /* nesting depth of types and declarations */
  VFFI_MAX_NODES = 1 << 16, /* members of a type or signature, including nested ones */
  VFFI_MAX_SIZE = 1 << 24,  /* size in bytes of a type, and of all values of a call together */
  VFFI_MAX_VECTOR = 256,    /* bytes */
  VFFI_MAX_ALIGN = 4096,
  VFFI_MAX_BIT_INT = 65535,    /* bits */
  VFFI_MAX_TRAMPOLINES = 4096, /* live stubs and closures, on systems that forbid code generation */
  VFFI_MAX_TEXT = 1 << 26,     /* size in bytes of the text for vffi_parse */
};

enum vffi_status {
  VFFI_OK,
  VFFI_INVALID,     /* invalid C, or an invalid argument */
  VFFI_UNSUPPORTED, /* valid C that libvffi or the host does not support */
  VFFI_CONTESTED,   /* the layout or placement differs between compiler versions or ISA levels */
  VFFI_TOO_LARGE,   /* exceeds a VFFI_MAX_ limit */
  VFFI_NO_MEMORY,
  VFFI_UNRELIABLE, /* a selected compiler miscompiles calls with this signature */
};

/* Every `struct vffi_error *` parameter may be NULL. */
struct vffi_error {
  enum vffi_status status;
  unsigned line, column; /* 1-based for errors in parsed text, otherwise 0 */
  char message[400];
};

/* ---- Type and signature descriptions. They are read-only and ABI-independent. ---- */

enum vffi_kind {
  VFFI_VOID,
  VFFI_BOOL,
  VFFI_CHAR,
  VFFI_SCHAR,
  VFFI_UCHAR,
  VFFI_SHORT,
  VFFI_USHORT,
  VFFI_INT,
  VFFI_UINT,
  VFFI_LONG,
  VFFI_ULONG,
  VFFI_LLONG,
  VFFI_ULLONG,
  VFFI_INT128,
  VFFI_UINT128,
  VFFI_FLOAT16,
  VFFI_BF16,
  VFFI_FLOAT,
  VFFI_DOUBLE,
  VFFI_LONG_DOUBLE,
  VFFI_FLOAT128,
  VFFI_POINTER,
  VFFI_ENUM, /* the first kind that vffi_scalar does not accept */
  VFFI_BIT_INT,
  VFFI_COMPLEX,
  VFFI_VECTOR,
  VFFI_SCALABLE, /* an SVE vector, tuple or predicate */
  VFFI_ARRAY,
  VFFI_STRUCT,
  VFFI_UNION,
};

/* The features that a type contains at any depth, and the convention attribute of a signature. */
enum vffi_feature {
  VFFI_HAS_INT128 = 1 << 0,
  VFFI_HAS_VECTOR = 1 << 1,
  VFFI_HAS_ODD_VECTOR = 1 << 2, /* a lane count that is not a power of two */
  VFFI_HAS_ENUM_LANES = 1 << 3,
  VFFI_HAS_BIT_FIELD = 1 << 4,
  VFFI_HAS_LONG_BIT_FIELD = 1 << 5, /* a bit-field of long or enum type that is wider than 32 bits */
  VFFI_HAS_FLOAT16 = 1 << 6,
  VFFI_HAS_BF16 = 1 << 7,
  VFFI_HAS_FLOAT128 = 1 << 8,
  VFFI_HAS_COMPLEX = 1 << 9,
  VFFI_HAS_BIT_INT = 1 << 10,
  VFFI_HAS_WIDE_BIT_INT = 1 << 11, /* more than 128 bits */
  VFFI_HAS_ATTRIBUTES = 1 << 12,   /* packed or aligned */
  VFFI_HAS_SCALABLE = 1 << 13,

  VFFI_DECLARED_VECTOR_PCS = 1 << 14, /* aarch64_vector_pcs */
  VFFI_DECLARED_SYSV_ABI = 1 << 15,
  VFFI_DECLARED_MS_ABI = 1 << 16,
  VFFI_DECLARED_VECTORCALL = 1 << 17,
  VFFI_HAS_ELLIPSIS = 1 << 18,
  VFFI_HAS_VARIADIC_BF16 = 1 << 19, /* a variadic argument of type __bf16 */
  VFFI_HAS_VARIADIC_SCALABLE = 1 << 20,
  VFFI_HAS_BIT_INT_LANES = 1 << 21,
};

/* The `packed` and `aligned` attributes of a struct, a union or a member. */
struct vffi_packing {
  bool is_packed;
  size_t align; /* 0 for none */
};

struct vffi_member {
  const struct vffi_type *type;
  const char *name; /* optional; used only in error messages */
  bool is_bit_field;
  bool is_padding; /* an unnamed bit-field, which holds no value */
  unsigned bit_width;
  struct vffi_packing packing;
};

struct vffi_type {
  enum vffi_kind kind;
  unsigned features;
  size_t count; /* lanes, elements, members, bits of a _BitInt, or vectors in an SVE tuple */
  /* The lane type, the element type, the real type of a complex type, or an enum's underlying type. For a _BitInt it is
   * int or unsigned, and for an SVE predicate _Bool. */
  const struct vffi_type *element;
  const struct vffi_member *members; /* of a struct or union */
  int64_t least;                     /* an enum's range, which always includes 0 */
  uint64_t greatest;
  struct vffi_packing packing;
  bool is_flexible; /* an array without a length */
  bool is_extended; /* a vector declared with ext_vector_type; affects only its mangled name */
  /* The type that vffi_aligned aligned, or NULL. The fields from `kind` to `is_extended` are copied from it. */
  const struct vffi_type *underlying;
  size_t typedef_align;
  const char *name; /* the type's file-scope name in parsed text, or NULL */
};

struct vffi_signature {
  const struct vffi_type *result;
  const struct vffi_type *const *params; /* the named parameters, then the variadic arguments of the call */
  size_t count, named_count;
  bool variadic;
  unsigned features;
};

struct vffi_types;

struct vffi_types *vffi_types_new(void);
void vffi_types_free(struct vffi_types *types);
/* The error of the latest failed builder or parser call. A builder that receives the NULL result of an earlier failure
 * preserves that error, so nested calls need only one check, at the end. */
const struct vffi_error *vffi_types_error(const struct vffi_types *types);

/* Returns the scalar type of `kind`, from VFFI_VOID to VFFI_POINTER. The result has static storage duration. */
const struct vffi_type *vffi_scalar(enum vffi_kind kind);
const struct vffi_type *vffi_enum(struct vffi_types *types, int64_t least, uint64_t greatest);
const struct vffi_type *vffi_packed_enum(struct vffi_types *types, int64_t least, uint64_t greatest);
const struct vffi_type *vffi_bit_int(struct vffi_types *types, size_t bits, bool is_signed);
const struct vffi_type *vffi_complex(struct vffi_types *types, const struct vffi_type *part);
/* Builds an SVE type of `vectors` vectors of `lane`: svint8x3_t is 3 of signed char, and svbool_t is 1 of _Bool. */
const struct vffi_type *vffi_scalable(struct vffi_types *types, const struct vffi_type *lane, size_t vectors);
/* The size of the vector is `lanes` times the size of `lane`, rounded up to a power of two. */
const struct vffi_type *vffi_vector(struct vffi_types *types, const struct vffi_type *lane, size_t lanes);
const struct vffi_type *vffi_array(struct vffi_types *types, const struct vffi_type *element, size_t length);
const struct vffi_type *vffi_flexible_array(struct vffi_types *types, const struct vffi_type *element);
const struct vffi_type *vffi_struct(struct vffi_types *types, const struct vffi_member *members, size_t count);
const struct vffi_type *vffi_union(struct vffi_types *types, const struct vffi_member *members, size_t count);
/* Builds a struct or union, as `kind` selects, with the attributes in `packing`. */
const struct vffi_type *vffi_record(struct vffi_types *types, enum vffi_kind kind, const struct vffi_member *members,
                                    size_t count, struct vffi_packing packing);
/* Builds a typedef of `type` with the attribute `aligned(align)`, which may raise or lower the alignment. */
const struct vffi_type *vffi_aligned(struct vffi_types *types, const struct vffi_type *type, size_t align);
const struct vffi_signature *vffi_function(struct vffi_types *types, const struct vffi_type *result,
                                           const struct vffi_type *const *params, size_t count);
/* The signature of one call of a variadic function. Types after the first `named_count` must already be promoted. */
const struct vffi_signature *vffi_variadic(struct vffi_types *types, const struct vffi_type *result,
                                           const struct vffi_type *const *params, size_t count, size_t named_count);

/* A copy of `signature` with `convention`: one VFFI_DECLARED_ feature, or 0 for none. */
const struct vffi_signature *vffi_declared(struct vffi_types *types, const struct vffi_signature *signature,
                                           unsigned convention);

/* ---- Targets. ---- */

enum vffi_abi {
  VFFI_X86_64_SYSV,
  VFFI_AARCH64_AAPCS64,
  VFFI_X86_64_WIN64, /* ms_abi on Linux: long has 8 bytes, and long double 16 */
  VFFI_AARCH64_APPLE,
  VFFI_X86_64_VECTORCALL, /* with Microsoft's layout: long has 4 bytes, and long double 8 */
};

/* The ISA level that the compiled caller or callee was built for. The placement of wide vectors depends on this level,
 * not on the CPU. */
enum vffi_isa {
  VFFI_ISA_UNSPECIFIED, /* a signature whose placement depends on the ISA level is refused */
  VFFI_ISA_AVX,
  VFFI_ISA_AVX512,
  VFFI_ISA_SVE,
  VFFI_ISA_BASE, /* SSE2 or NEON. The vffi_isa values are not ordered by vector width. */
};

/* The compilers that may have built the caller or callee. libvffi models GCC 12 to 16 and Clang 22 and 23. All
 * selected versions that can compile a signature must agree on its layout and placement; otherwise the error is
 * VFFI_CONTESTED. */
enum vffi_dialect {
  VFFI_DIALECT_COMMON = 0, /* every modelled compiler */
  VFFI_DIALECT_GCC = 1,    /* every version of GCC */
  VFFI_DIALECT_CLANG = 2,  /* every version of Clang */
  VFFI_DIALECT_VERSION_MASK = 0x7fffff00,
};

/* The dialect of version `major` of `family`, such as VFFI_DIALECT_VERSION(VFFI_DIALECT_GCC, 16). A version that
 * libvffi does not model is refused with VFFI_UNSUPPORTED. */
#define VFFI_DIALECT_VERSION(family, major)                                                                            \
  /* NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange) */                                                   \
  ((enum vffi_dialect)((unsigned)(family) | (unsigned)(major) << VFFI_DIALECT_VERSION_SHIFT))
#define VFFI_DIALECT_VERSION_SHIFT 8

struct vffi_target {
  enum vffi_abi abi;
  enum vffi_isa isa;
  enum vffi_dialect dialect;
  unsigned sve_bits; /* the vector length for VFFI_ISA_SVE, such as vffi_host_sve_bits() */
};

/* ---- C declarations. Types after `...` are the variadic arguments to pass. ---- */

struct vffi_declaration {
  const char *name;
  const struct vffi_signature *signature;
  unsigned line, column;
  size_t variadic_begin, variadic_end; /* byte range of the variadic types after `...`, which is not valid C */
  const struct vffi_declaration *next;
};

/* Returns the list of functions that `text` declares or defines. It is an error if there is none. `text` is C23 with
 * GNU extensions, without macros. A type that has no vffi_kind, such as _Float32, va_list or an enum with a fixed
 * underlying type, is described by a type with the same layout and placement. */
const struct vffi_declaration *vffi_parse(struct vffi_types *types, const char *text, size_t size);
/* Evaluates ABI-dependent constructs, such as sizeof(long) and int64_t, for `abi`; vffi_parse uses the host's ABI.
 * Types built after such a construct are refused for an ABI on which it has a different meaning. */
const struct vffi_declaration *vffi_parse_for(struct vffi_types *types, enum vffi_abi abi, const char *text,
                                              size_t size);
/* Prints `signature` as a function `f`, one declaration per line. Equal signatures give equal text. The caller frees
 * the result. */
char *vffi_print(const struct vffi_signature *signature);

/* ---- Layouts and plans, which can be computed for every ABI on every host. ---- */

/* `offsets` and `first_bits` have one entry for each member of a struct or union, and the lifetime of the type. */
struct vffi_layout {
  size_t size, align;
  const uint32_t *offsets;
  const uint8_t *first_bits; /* the first bit of a bit-field within the byte at its offset; 0 is the lowest */
  size_t lane_stride;        /* for a vector, the distance between lanes in bytes */
};

bool vffi_layout_of(const struct vffi_type *type, struct vffi_target target, struct vffi_layout *layout,
                    struct vffi_error *error);

/* Builds a record with the given `size` and `align`, which may differ from the natural layout of `members`, as in
 * Python's ctypes. It returns the first of a struct (possibly over-aligned), a packed struct and a union with that
 * layout under `abi`. If none matches, it keeps the members that fit, and repeats the last one to fill `size`. */
const struct vffi_type *vffi_sized_struct(struct vffi_types *types, enum vffi_abi abi,
                                          const struct vffi_member *members, size_t count, size_t size, size_t align);

struct vffi_plan;

/* The returned plan keeps no pointer to `signature`. */
struct vffi_plan *vffi_plan_new(const struct vffi_signature *signature, struct vffi_target target,
                                struct vffi_error *error);
void vffi_plan_free(struct vffi_plan *plan);
/* Returns one line for each value of `plan`, such as "argument 2: bytes 0..7 in xmm1". The caller frees the text. */
char *vffi_plan_describe(const struct vffi_plan *plan);
/* Whether a value is passed entirely in registers. `value` is 0 for the result, and counts arguments from 1. */
bool vffi_plan_in_registers(const struct vffi_plan *plan, size_t value);

/* ---- Calls and closures, which require a plan for the host's architecture. ---- */

enum vffi_abi vffi_host_abi(void);
/* The SVE vector length of this thread, or 0 without SVE. */
unsigned vffi_host_sve_bits(void);
/* Whether `target` is an ABI of the host's architecture, at an ISA level that the CPU supports. */
bool vffi_host_runs(struct vffi_target target);

typedef void (*vffi_fn)(void);
/* Calls `fn`. `args[i]` points to argument i and `result` to storage for the result, each aligned for its type. The
 * stub accesses no byte outside those objects, and does not modify the arguments. */
typedef void (*vffi_stub)(vffi_fn fn, void *result, void *const *args);
/* Handles a call of a closure. `args` and `result` are as for vffi_stub; `user` is from vffi_closure_new. */
typedef void (*vffi_handler)(void *result, void *const *args, void *user);

/* Returns the stub of `plan`, which is generated on first use and is valid until `plan` is freed. Where the system
 * forbids new executable memory, stubs and closures interpret the plan instead. */
vffi_stub vffi_plan_stub(struct vffi_plan *plan, struct vffi_error *error);
/* Disables code generation for `plan`. Call this before creating the plan's first stub or closure. */
void vffi_plan_use_interpreter(struct vffi_plan *plan);
/* Calls `fn` through the interpreter, without allocating. Returns false if the host cannot run `plan`. */
bool vffi_call(const struct vffi_plan *plan, vffi_fn fn, void *result, void *const *args);

struct vffi_closure;

/* The closure holds a reference to `plan`, so either may be freed first. A handler may free its own closure only while
 * another reference to the plan exists. */
struct vffi_closure *vffi_closure_new(struct vffi_plan *plan, vffi_handler handler, void *user,
                                      struct vffi_error *error);
/* Returns the entry point of `closure`. Cast it to the function pointer type of the closure's signature. */
vffi_fn vffi_closure_fn(const struct vffi_closure *closure);
void vffi_closure_free(struct vffi_closure *closure);

#ifdef __cplusplus
}
#endif

#endif
