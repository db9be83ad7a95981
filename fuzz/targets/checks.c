#include "fuzz/targets/checks.h"

#include <string.h>

/* check_plan and check_round_trips are skipped if the result and arguments together exceed this size in bytes. */
constexpr size_t MAX_CHECKED_CALL_SIZE = 1 << 17;

void check_printed_signature(const struct vffi_signature *signature, enum vffi_abi abi) {
  g_autofree char *text = require_allocation(vffi_print(signature));
  struct vffi_types *types = require_allocation(vffi_types_new());
  const struct vffi_declaration *parsed = vffi_parse_for(types, abi, text, strlen(text));
  CHECK(parsed, "cannot parse the output of vffi_print: %s\n%s", vffi_types_error(types)->message, text);
  CHECK_INVARIANT(parsed->signature->count == signature->count);
  CHECK_INVARIANT(parsed->signature->named_count == signature->named_count);
  CHECK_INVARIANT(parsed->signature->variadic == signature->variadic);
  for (size_t i = 0; i <= signature->count; i++)
    CHECK_INVARIANT(vf_is_same_type(get_value_type(parsed->signature, i), get_value_type(signature, i)));
  g_autofree char *reprinted_text = require_allocation(vffi_print(parsed->signature));
  CHECK_INVARIANT(strcmp(text, reprinted_text) == 0);
  vffi_types_free(types);
}

static struct vffi_layout get_checked_layout(const struct vffi_type *type, struct vffi_target target) {
  struct vffi_layout layout = {};
  CHECK_INVARIANT(vffi_layout_of(type, target, &layout, nullptr));
  CHECK_INVARIANT(is_power_of_two(layout.align));
  return layout;
}

static void set_bits(uint8_t *mask, size_t first_bit, size_t count) {
  for (size_t bit = first_bit; bit < first_bit + count; bit++)
    mask[bit / 8] |= (uint8_t)(1 << (bit % 8));
}

/* Sets the non-padding bits of `type` in `mask`. `mask` has the exact size of `type`, so ASan detects an overflow. */
static void set_value_bits(uint8_t *mask, const struct vffi_type *type, struct vffi_target target) {
  type = get_underlying_type(type);
  struct vffi_layout layout = get_checked_layout(type, target);
  bool is_x87 = type->kind == VFFI_LONG_DOUBLE && (target.abi == VFFI_X86_64_SYSV || target.abi == VFFI_X86_64_WIN64);
  if (has_elements(type)) {
    size_t stride = type->kind == VFFI_VECTOR ? layout.lane_stride : get_checked_layout(type->element, target).size;
    for (size_t i = 0; stride && i < type->count; i++)
      set_value_bits(mask + (i * stride), type->element, target);
  } else if (type->kind == VFFI_BIT_INT) {
    set_bits(mask, 0, type->count);
  } else if (!is_record(type)) {
    memset(mask, 0xff, is_x87 ? X87_VALUE_SIZE : layout.size);
  }
  for (size_t i = 0; is_record(type) && i < type->count; i++) {
    const struct vffi_member *member = &type->members[i];
    CHECK_INVARIANT(layout.offsets[i] <= layout.size);
    if (!member->is_bit_field)
      set_value_bits(mask + layout.offsets[i], member->type, target);
    else if (!member->is_padding)
      set_bits(mask + layout.offsets[i], layout.first_bits[i], member->bit_width);
  }
}

GPtrArray *create_value_masks(const struct vffi_signature *signature, struct vffi_target target) {
  GPtrArray *masks = g_ptr_array_new_with_free_func(free);
  g_ptr_array_set_size(masks, (int)signature->count + 1);
  for (size_t i = signature->result->kind == VFFI_VOID; i < masks->len; i++) {
    masks->pdata[i] = require_allocation(calloc(get_checked_layout(get_value_type(signature, i), target).size, 1));
    set_value_bits(masks->pdata[i], get_value_type(signature, i), target);
  }
  return masks;
}

static size_t get_stack_end(const struct piece *piece) {
  return piece->register_or_offset + (piece->by_reference ? 8 : piece->size);
}

static bool do_pieces_overlap(const struct piece *a, const struct piece *b) {
  if (a->location != ON_STACK || b->location != ON_STACK) {
    bool is_same_register_file = a->location == b->location ||
                                 (a->location == IN_VECTOR && b->location == IN_SCALABLE) ||
                                 (a->location == IN_SCALABLE && b->location == IN_VECTOR);
    return is_same_register_file && a->register_or_offset == b->register_or_offset;
  }
  return a->register_or_offset < get_stack_end(b) && b->register_or_offset < get_stack_end(a) && a->size && b->size;
}

static void check_value_placement(const struct placement *placement, size_t value_index, const uint8_t *mask) {
  const struct placed_value *value = &placement->values[value_index];
  g_autofree uint8_t *placed_bytes = require_allocation(calloc(value->size, 1));
  for (const struct piece *piece = value->pieces; piece < value->pieces + value->piece_count; piece++) {
    CHECK_INVARIANT(piece->offset + piece->size <= value->size);
    CHECK_INVARIANT(piece->location == ON_STACK ? get_stack_end(piece) <= placement->stack_size
                                                : piece->register_or_offset < 16);
    memset(placed_bytes + piece->offset, 0xff, piece->size);
    for (size_t earlier_index = 1; earlier_index < value_index; earlier_index++)
      for (size_t i = 0; i < placement->values[earlier_index].piece_count; i++)
        CHECK_INVARIANT(!do_pieces_overlap(piece, &placement->values[earlier_index].pieces[i]));
  }
  for (size_t i = 0; i < value->size; i++)
    CHECK_INVARIANT(!(mask[i] & ~placed_bytes[i]));
}

/* Calls `emit` without a buffer to measure the stub, then with a buffer of exactly the measured size. */
static void check_stub_encoding(const struct vffi_plan *plan, emit_function *emit) {
  struct code measured = {};
  emit(&measured, &plan->placement, &plan->frames);
  struct code code = {.bytes = g_malloc0(measured.size), .capacity = measured.size};
  emit(&code, &plan->placement, &plan->frames);
  CHECK_INVARIANT(code.size && code.size == measured.size);
  CHECK_INVARIANT(!is_aarch64_abi(plan->placement.target.abi) || code.size % 4 == 0);
  g_free(code.bytes);
}

void check_plan(const struct vffi_plan *plan, const GPtrArray *masks) {
  for (size_t i = 0; i < masks->len; i++)
    check_value_placement(&plan->placement, i, masks->pdata[i]);
  CHECK_INVARIANT(plan->frames.call.size >= plan->placement.stack_size);
  CHECK_INVARIANT(is_power_of_two(plan->frames.call.align) && is_power_of_two(plan->frames.closure.align));
  check_stub_encoding(plan, vf_emit_call_stub);
  check_stub_encoding(plan, vf_emit_closure_stub);
}

static size_t get_call_size(const struct vffi_plan *plan) {
  size_t size = 0;
  for (size_t i = 0; i < plan->placement.value_count; i++)
    size += plan->values[i].size + plan->values[i].align;
  return size;
}

void compare_classifiers(const struct vffi_signature *signature, struct vffi_target target) {
  struct placement placements[2];
  CHECK_INVARIANT(vf_allocate_placements(signature, target, placements, 2));
  for (size_t i = 0; i < COUNT_OF(placements); i++) {
    enum vffi_dialect family = i ? VFFI_DIALECT_CLANG : VFFI_DIALECT_GCC;
    struct abi_rules rules = vf_make_rules(vf_get_abi(target.abi, nullptr), target.isa, family, 0);
    CHECK_INVARIANT(vf_place_by_rules(signature, &rules, &placements[i], nullptr));
  }
  for (size_t i = 0; i <= signature->count; i++) {
    const struct placed_value *gcc = &placements[0].values[i];
    const struct placed_value *clang = &placements[1].values[i];
    bool is_equal = gcc->piece_count == clang->piece_count;
    for (size_t k = 0; is_equal && k < gcc->piece_count; k++)
      is_equal = gcc->pieces[k].offset == clang->pieces[k].offset && gcc->pieces[k].size == clang->pieces[k].size &&
                 vf_has_same_location(&gcc->pieces[k], &clang->pieces[k]);
    CHECK(is_equal, "the GCC and Clang classifiers differ on value %zu at ISA level %d:\n%s", i, target.isa,
          vffi_print(signature));
  }
  CHECK_INVARIANT(placements[0].stack_size == placements[1].stack_size);
  free(placements->values);
}

/* Checks that `plan` is valid for every profile and ISA level that its target selects, including the profiles and
 * levels that vffi_plan_new skips because it predicts the same placement for them. */
static void check_selected_profiles(const struct vffi_signature *signature, const struct vffi_plan *plan) {
  struct vffi_target target = plan->placement.target;
  struct selection selection;
  struct placement profile_placement;
  CHECK_INVARIANT(
      vf_select_profiles(&selection, target, vf_get_dialect_profiles(target.dialect), signature->features, nullptr));
  CHECK_INVARIANT(vf_allocate_placements(signature, target, &profile_placement, 1));
  for (profile_set remaining = selection.profiles; remaining; remaining &= remaining - 1) {
    for (size_t level = 0; level < selection.level_count; level++) {
      struct abi_rules rules = make_profile_rules(&selection, get_first_profile(remaining), selection.levels[level]);
      CHECK_INVARIANT(vf_place_by_rules(signature, &rules, &profile_placement, nullptr));
      CHECK_INVARIANT(vf_find_placement_difference(signature, rules.model, &plan->placement, &profile_placement) >
                      signature->count);
      CHECK_INVARIANT(profile_placement.stack_size <= plan->placement.stack_size);
    }
  }
  free(profile_placement.values);
}

static struct vffi_plan *create_checked_plan(const struct vffi_signature *signature, struct vffi_target target,
                                             plan_visitor *visit) {
  struct vffi_error error = {};
  struct vffi_plan *plan = vffi_plan_new(signature, target, &error);
  CHECK_INVARIANT(plan ? error.status == VFFI_OK : error.status != VFFI_OK && *error.message);
  if (visit)
    visit(signature, target, plan, error.status);
  return plan;
}

/* Returns whether `target.dialect` accepts `signature`. With `should_check_bytes`, also validates and runs the plan. */
static bool check_dialect_plan(const struct vffi_signature *signature, struct vffi_target target, plan_visitor *visit,
                               bool should_check_bytes) {
  struct vffi_plan *plan = create_checked_plan(signature, target, visit);
  if (plan && should_check_bytes && get_call_size(plan) <= MAX_CHECKED_CALL_SIZE) {
    g_autoptr(GPtrArray) masks = create_value_masks(signature, target);
    check_plan(plan, masks);
    if (vffi_host_runs(target))
      check_round_trips(signature, target, masks);
  }
  bool is_accepted = plan;
  vffi_plan_free(plan);
  return is_accepted;
}

void check_signature(const struct vffi_signature *signature, struct vffi_target target, plan_visitor *visit) {
  target.dialect = VFFI_DIALECT_COMMON;
  struct vffi_plan *common_plan = create_checked_plan(signature, target, visit);
  size_t accepted_count = 0;
  if (common_plan)
    check_selected_profiles(signature, common_plan);
  for (enum vffi_dialect family = VFFI_DIALECT_GCC; family <= VFFI_DIALECT_CLANG; family++) {
    target.dialect = family;
    /* If `common_plan` exists, GCC and Clang agree, so check_plan and check_round_trips run for only one family. */
    if (check_dialect_plan(signature, target, visit, !common_plan || !accepted_count)) {
      accepted_count++;
      continue;
    }
    for (profile_set remaining = vf_get_dialect_profiles(family); !common_plan && remaining;
         remaining &= remaining - 1) {
      target.dialect = get_profile_dialect(get_first_profile(remaining));
      accepted_count += check_dialect_plan(signature, target, nullptr, true);
    }
  }
  CHECK_INVARIANT(!common_plan || accepted_count);
  if (accepted_count)
    compare_classifiers(signature, target);
  vffi_plan_free(common_plan);
}

/* With ASan's default quarantine of 256 MB, page faults take a fifth of the run time. No input frees 16 MB or more. */
const char *get_asan_options() __asm__("__asan_default_options");
const char *get_asan_options() {
  return "quarantine_size_mb=16:malloc_context_size=8";
}
