/* Fuzzes the type builder. An input encodes a sequence of builder calls, each of which must either fail with an error
 * message or return a type or signature that passes check_signature and check_printed_signature. */
#include "fuzz/targets/checks.h"
#include "oracles/model/target.h"

constexpr size_t POOL_SIZE = 8;
constexpr size_t MAX_ELEMENTS = 6; /* the maximum number of record members or function parameters */

struct decoder {
  const uint8_t *next, *end;
  struct vffi_types *types;
  const struct vffi_type *pool[POOL_SIZE]; /* the types that earlier builder calls returned */
};

static unsigned read_byte(struct decoder *input) {
  return input->next < input->end ? *input->next++ : 0;
}

/* Decodes one byte of `input` as a number below 64, or as a power of two plus -1, 0 or 1. */
static size_t read_number(struct decoder *input) {
  unsigned code = read_byte(input);
  return code < 64 ? code : ((size_t)1 << (code % 64)) + (code / 64) - 2;
}

static const struct vffi_type *read_type_reference(struct decoder *input) {
  unsigned code = read_byte(input);
  return code < 128 ? input->pool[code % POOL_SIZE] : vffi_scalar(code % 32);
}

static struct vffi_packing read_packing(struct decoder *input) {
  unsigned flags = read_byte(input);
  return (struct vffi_packing){flags & 1, flags & 2 ? read_number(input) : 0};
}

static const struct vffi_type *build_record(struct decoder *input) {
  struct vffi_member members[MAX_ELEMENTS];
  size_t count = read_byte(input) % (MAX_ELEMENTS + 1);
  for (size_t i = 0; i < count; i++) {
    unsigned flags = read_byte(input);
    members[i] = (struct vffi_member){.is_bit_field = flags & 1, .is_padding = flags & 2};
    members[i].type = read_type_reference(input);
    members[i].bit_width = flags & 4 ? (unsigned)read_number(input) : 0;
    members[i].packing = flags & 8 ? read_packing(input) : (struct vffi_packing){};
  }
  unsigned code = read_byte(input);
  return vffi_record(input->types, VFFI_ARRAY + ((code + 1) % 3), code == 0xff ? nullptr : members, count,
                     read_packing(input));
}

static const struct vffi_type *build_type(struct decoder *input) {
  static const struct vffi_type *(*const counted_builders[])(struct vffi_types *, const struct vffi_type *, size_t) = {
      vffi_vector, vffi_array, vffi_scalable, vffi_aligned};
  unsigned code = read_byte(input) % 12;
  if (code >= 9)
    return build_record(input);
  const struct vffi_type *element = code < 6 ? read_type_reference(input) : nullptr;
  size_t count = read_number(input);
  if (code < COUNT_OF(counted_builders))
    return counted_builders[code](input->types, element, count);
  if (code < 6)
    return (code == 4 ? vffi_complex : vffi_flexible_array)(input->types, element);
  if (code == 6)
    return vffi_bit_int(input->types, count, read_byte(input) & 1);
  return (code == 7 ? vffi_enum : vffi_packed_enum)(input->types, (int64_t)-count, read_number(input));
}

static const struct vffi_signature *build_signature(struct decoder *input) {
  const struct vffi_type *params[MAX_ELEMENTS];
  const struct vffi_type *result = read_type_reference(input);
  size_t count = read_byte(input) % (MAX_ELEMENTS + 1);
  for (size_t i = 0; i < count; i++)
    params[i] = read_type_reference(input);
  unsigned flags = read_byte(input);
  const struct vffi_signature *signature = flags & 1
                                               ? vffi_variadic(input->types, result, params, count, read_number(input))
                                               : vffi_function(input->types, result, params, count);
  return flags & 2 ? vffi_declared(input->types, signature, (unsigned)read_number(input)) : signature;
}

static void check_builder_error(const struct decoder *input, const void *built) {
  const struct vffi_error *error = vffi_types_error(input->types);
  CHECK_INVARIANT(built || (error->status != VFFI_OK && *error->message));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  struct decoder input = {data, data + size, require_allocation(vffi_types_new()), {}};
  while (input.next < input.end) {
    unsigned code = read_byte(&input);
    if (code < 192) {
      const struct vffi_type *built = build_type(&input);
      check_builder_error(&input, built);
      input.pool[code % POOL_SIZE] = built;
      continue;
    }
    const struct vffi_signature *signature = build_signature(&input);
    check_builder_error(&input, signature);
    struct vffi_target target = {.abi = read_byte(&input) % (TARGET_COUNT + 1)};
    target.isa = read_byte(&input) % (VFFI_ISA_BASE + 2);
    target.sve_bits = target.isa == VFFI_ISA_SVE ? (unsigned)read_number(&input) : 0;
    check_signature(signature, target, nullptr);
    if (signature)
      check_printed_signature(signature, VFFI_X86_64_SYSV);
  }
  vffi_types_free(input.types);
  return 0;
}
