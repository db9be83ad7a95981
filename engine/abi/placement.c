/* Runs an ABI's placement function for one abi_rules, and compares and prints placements. */
#include "engine/abi/placement.h"

#include <stdlib.h>

#include "engine/base/x86_64_registers.h"

/* Upper bounds on the pieces of one value. LLVM's splitting is the worst case: a result has one piece for each member
 * and one padding byte for each GPR, and a vector has one piece for each eightbyte. */
constexpr size_t MAX_PIECES = 16;
constexpr size_t MAX_VECTOR_PIECES = 40;

struct abi_rules vf_make_rules(const struct abi *abi, enum vffi_isa isa, enum vffi_dialect family, quirk_set quirks) {
  enum data_model base_model = get_abi_model(abi->id);
  unsigned vector_size = is_aarch64_model(base_model) ? 16 : (unsigned)get_x86_vector_size(isa);
  struct abi_rules rules = {abi, quirks, family, base_model, .vector_register_size = vector_size};
  unsigned layout_rules = (quirks & get_quirk_bit(QUIRK_GCC_ALIGNED_BIT_FIELD_LAYOUT) ? RULE_GCC_BIT_FIELDS : 0) |
                          (quirks & get_quirk_bit(QUIRK_CLANG_PACKED_X87_LANES) ? RULE_PACKED_X87_LANES : 0);
  for (enum data_model model = base_model; model < MODEL_COUNT && get_base_model(model) == base_model; model++) {
    size_t required_size = data_models[model].vector_register_size;
    if (data_models[model].layout_rules == layout_rules && (!required_size || required_size == vector_size))
      rules.model = model;
  }
  return rules;
}

/* LLVM may also pass each lane of a non-power-of-two vector, or each padding byte of an HVA, as a separate piece. */
static size_t get_piece_capacity(const struct vffi_signature *signature) {
  size_t capacity = 0;
  for (size_t i = 0; i <= signature->count; i++) {
    const struct vffi_type *type = get_value_type(signature, i);
    capacity += type->features & VFFI_HAS_VECTOR ? MAX_VECTOR_PIECES : MAX_PIECES;
    if (type->features & (VFFI_HAS_ODD_VECTOR | VFFI_HAS_ATTRIBUTES))
      capacity += VFFI_MAX_VECTOR;
  }
  return capacity;
}

/* One allocation holds all `count` placements, each as an array of placed_value followed by an array of pieces. */
bool vf_allocate_placements(const struct vffi_signature *signature, struct vffi_target target,
                            struct placement *placements, size_t count) {
  size_t value_count = signature->count + 1;
  size_t size =
      round_up((value_count * sizeof(struct placed_value)) + (get_piece_capacity(signature) * sizeof(struct piece)),
               alignof(struct placed_value));
  char *memory = malloc(count * size);
  for (size_t i = 0; memory && i < count; i++)
    placements[i] = (struct placement){
        .target = target, .value_count = value_count, .values = (struct placed_value *)(memory + (i * size))};
  return memory;
}

static void set_integer_extension(const struct vffi_type *type, enum data_model model, struct placed_value *value) {
  if (!can_be_bit_field(type) || get_integer_width(type, model) >= 32)
    return;
  value->narrow_width = type->kind == VFFI_BOOL ? 8 : (uint8_t)get_integer_width(type, model);
  value->is_signed = is_signed_integer(type);
}

bool vf_place_by_rules(const struct vffi_signature *signature, struct abi_rules *rules, struct placement *placement,
                       struct vffi_error *error) {
  const struct abi *abi = rules->abi;
  enum data_model model = rules->model;
  *placement =
      (struct placement){placement->target, .value_count = placement->value_count, .values = placement->values};
  placement->stack_align = 16;
  placement->next_piece = (struct piece *)(placement->values + placement->value_count);
  for (size_t i = 0; i < placement->value_count; i++) {
    const struct vffi_type *type = get_value_type(signature, i);
    const struct layout *layout = get_layout(type, model);
    placement->values[i] = (struct placed_value){
        .size = layout->size * (type->kind == VFFI_SCALABLE ? placement->target.sve_bits / 128 : 1),
        .align = layout->align,
        .passed_align = get_layout(get_underlying_type(type), model)->align,
        .is_all_padding = get_type_impl(type)->is_all_padding};
    if (abi->extends_integers)
      set_integer_extension(type, model, &placement->values[i]);
  }
  if (!abi->place(signature, rules, placement, error))
    return false;
  if (signature->result->kind == VFFI_VECTOR && is_by_reference(placement->values))
    placement->values->pieces->size = (uint32_t)get_vector_store_size(signature->result, model);
  return true;
}

bool vf_has_same_location(const struct piece *a, const struct piece *b) {
  if (a->location != b->location || a->by_reference != b->by_reference)
    return false;
  if (a->location == ON_STACK && !a->by_reference)
    return a->register_or_offset - a->offset == b->register_or_offset - b->offset;
  return a->register_or_offset == b->register_or_offset &&
         a->offset - a->register_offset == b->offset - b->register_offset;
}

/* Whether `first` and `second` assign the same location to every non-padding byte of `type`. */
static bool has_same_placement(const struct vffi_type *type, enum data_model model, const struct placed_value *first,
                               const struct placed_value *second) {
  for (size_t i = 0; i < first->piece_count; i++) {
    for (size_t k = 0; k < second->piece_count; k++) {
      const struct piece *a = &first->pieces[i];
      const struct piece *b = &second->pieces[k];
      size_t begin = get_max_size(a->offset, b->offset);
      size_t end = get_min_size(a->offset + a->size, b->offset + b->size);
      if (begin < end && !a->is_duplicate && !b->is_duplicate && !vf_has_same_location(a, b) &&
          vf_has_value_bytes(type, model, begin, end))
        return false;
    }
  }
  return true;
}

size_t vf_find_placement_difference(const struct vffi_signature *signature, enum data_model model,
                                    const struct placement *first, const struct placement *second) {
  size_t index = 0;
  while (index < first->value_count &&
         has_same_placement(get_value_type(signature, index), model, &first->values[index], &second->values[index]))
    index++;
  return index;
}

void vf_print_value_name(FILE *out, size_t value_index) {
  if (value_index)
    fprintf(out, "argument %zu", value_index);
  else
    fputs("result", out);
}

static void print_location(FILE *out, const struct piece *piece, bool is_aarch64) {
  static const char *const aarch64_prefixes[] = {
      [IN_GPR] = "x", [IN_VECTOR] = "v", [IN_SCALABLE] = "z", [IN_PREDICATE] = "p"};
  if (piece->location == ON_STACK)
    fprintf(out, " at sp+%u", piece->register_or_offset);
  else if (is_aarch64)
    fprintf(out, " in %s%u", aarch64_prefixes[piece->location], piece->register_or_offset);
  else if (piece->location == IN_GPR)
    fprintf(out, " in %s", get_x86_gpr_name(piece->register_or_offset));
  else
    fprintf(out, " in %s%u",
            piece->location == IN_X87 ? "st" : get_x86_vector_prefix(piece->register_offset + piece->size),
            piece->register_or_offset);
  if (piece->register_offset)
    fprintf(out, "+%u", piece->register_offset);
}

void vf_print_placed_value(FILE *out, const struct placement *placement, size_t value_index) {
  const struct placed_value *value = &placement->values[value_index];
  if (!value->piece_count)
    fputs("nothing", out);
  for (size_t i = 0; i < value->piece_count; i++) {
    const struct piece *piece = &value->pieces[i];
    if (piece->is_duplicate)
      fputs(" and", out);
    else if (is_by_reference(value))
      fputs("by reference", out);
    else
      fprintf(out, "%sbytes %u..%u%s", i ? ", " : "", piece->offset, piece->offset + piece->size - 1,
              piece->by_reference ? " by reference" : "");
    print_location(out, piece, is_aarch64_abi(placement->target.abi));
  }
}
