#include "engine/abi/resolver/contest.h"

#include "engine/base/text.h"

/* The maximum characters of a printed placement, so that two placements fit in the message of a vffi_error. */
constexpr long MAX_PLACEMENT_LENGTH = 125;

/* Prints "GCC has ", or "GCC 16 has " or "GCC 12 to 15 has " if `profiles` omits a GCC version of `selection`. */
static void print_compiler_versions(FILE *out, const struct selection *selection, profile_set profiles) {
  const struct profile *first = get_first_profile(profiles);
  const struct profile *last = get_last_profile(profiles);
  fputs(get_family_name(first->family), out);
  if (profiles != (selection->profiles & vf_get_dialect_profiles(first->family))) {
    fprintf(out, " %u", first->major_version);
    if (last != first)
      fprintf(out, " to %u", last->major_version);
  }
  fputs(" has ", out);
}

/* Prints the layout of `type` under `models[side]`, with the first member whose offset differs between `models`. */
static void print_layout(FILE *out, const struct vffi_type *type, const enum data_model models[2], size_t side) {
  const struct layout *layouts[] = {get_layout(type, models[0]), get_layout(type, models[1])};
  size_t index = 0;
  while (is_record(type) && index < type->count &&
         get_bit_offset(layouts[0], index) == get_bit_offset(layouts[1], index))
    index++;
  fprintf(out, "size %u, alignment %u", layouts[side]->size, layouts[side]->align);
  if (type->kind == VFFI_VECTOR)
    fprintf(out, ", lane stride %zu", get_lane_stride(type, models[side]));
  else if (index < type->count)
    fprintf(out, ", member %zu at bit %zu", index + 1, get_bit_offset(layouts[side], index));
}

static void print_truncated_placement(FILE *out, const struct placement *placement, size_t value_index) {
  long start = ftell(out);
  vf_print_placed_value(out, placement, value_index);
  if (ftell(out) - start > MAX_PLACEMENT_LENGTH && fseek(out, start + MAX_PLACEMENT_LENGTH - 3, SEEK_SET) == 0)
    fputs("...", out);
}

bool vf_report_contested_value(const struct selection *selection, const struct vffi_signature *signature,
                               const struct contest *contest, struct vffi_error *error) {
  struct text_stream text;
  FILE *out = vf_open_text_stream(&text);
  if (!out)
    return vf_report_out_of_memory(error);
  if (contest->layout_type) {
    fprintf(out, "the layout of %.60s is contested", vf_get_type_label(contest->layout_type));
  } else {
    vf_print_value_name(out, contest->value_index);
    fprintf(out, " (%.60s) is contested", vf_get_type_label(get_value_type(signature, contest->value_index)));
  }
  for (size_t side = 0; side < 2; side++) {
    fputs(side ? "; " : ": ", out);
    print_compiler_versions(out, selection, contest->profiles[side]);
    if (contest->layout_type)
      print_layout(out, contest->layout_type, contest->models, side);
    else
      print_truncated_placement(out, &contest->placements[side], contest->value_index);
  }
  fputc('\0', out); /* discards any text that print_truncated_placement left after the "..." */
  char *message = vf_close_text_stream(&text);
  if (!message)
    return vf_report_out_of_memory(error);
  vf_report_error(error, VFFI_CONTESTED, "%s", message);
  free(message);
  return false;
}

bool vf_report_unspecified_isa(const struct vffi_type *type, struct vffi_error *error) {
  return vf_report_error(error, VFFI_CONTESTED,
                         "target.isa is unspecified, but the layout or placement of %.60s depends on it: set it to the "
                         "level of the compiled caller or callee (VFFI_ISA_BASE, VFFI_ISA_AVX or VFFI_ISA_AVX512)",
                         type ? vf_get_type_label(type) : "this signature");
}
