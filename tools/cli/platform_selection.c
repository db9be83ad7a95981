#include "tools/cli/platform_selection.h"

/* Returns 1 << the index of `name` in `target->levels`, or 0 if `name` is nullptr or is not found. */
static unsigned get_level_bit(const struct target *target, const char *name) {
  const struct isa_level *level = name ? find_isa_level(target, name) : nullptr;
  return level ? 1U << (level - target->levels) : 0;
}

static bool has_scalable_types(const struct case_file *file) {
  for (const struct vffi_declaration *function = file->functions; function; function = function->next)
    if (function->signature->features & VFFI_HAS_SCALABLE)
      return true;
  return false;
}

unsigned get_linux_target_mask() {
  unsigned mask = 0;
  for (size_t i = 0; i < TARGET_COUNT; i++)
    if (!targets[i].triple && !targets[i].prelude)
      mask |= 1U << i;
  return mask;
}

void select_platforms(struct job *job, const struct case_file *file, struct platform_choice choices[TARGET_COUNT]) {
  select_header_platforms(job, file, ~0U, choices);
}

void select_header_platforms(struct job *job, const struct case_file *file, unsigned default_target_mask,
                             struct platform_choice choices[TARGET_COUNT]) {
  const struct options *options = job->options;
  const char *file_level = file ? file->values[KEY_ISA] : nullptr;
  bool should_use_file_target = file && file->values[KEY_TARGET] && !options->targets->len;
  bool has_named_target = should_use_file_target || options->targets->len;
  bool has_named_level = options->levels->len || file_level;
  bool needs_sve = !file || has_scalable_types(file);
  for (const struct target *target = targets; target < targets + TARGET_COUNT; target++) {
    unsigned level_mask = 0;
    FOR_EACH_POINTER (const char, name, options->levels)
      level_mask |= get_level_bit(target, name);
    if (!level_mask && (has_named_target || !options->levels->len))
      level_mask = get_level_bit(target, file_level);
    bool is_named = should_use_file_target ? target == file->target : has_string(options->targets, target->name);
    bool is_default = default_target_mask & (1U << (target - targets));
    bool is_selected = has_named_target ? is_named : is_default && (level_mask || !has_named_level);
    struct platform_choice *choice = &choices[target - targets];
    choice->count = 0;
    for (size_t i = 0; is_selected && i < target->level_count; i++) {
      if (level_mask ? !(level_mask & (1U << i)) : target->levels[i].sve_bits && !needs_sve)
        continue;
      const struct platform *platform = get_platform(job->registry, target, &target->levels[i]);
      if (platform)
        choice->platforms[choice->count++] = platform;
      job->has_unmet_request |= !platform && level_mask;
    }
    job->has_unmet_request |= is_named && !choice->count;
  }
}

void require_requested_parties(struct job *job) {
  g_autoptr(GError) error = nullptr;
  if (!validate_requested_parties(job->registry, &error))
    cancel_job(job, error);
}
