#include "tools/cli/fuzzer_input.h"

#include <stdlib.h>

#include "fuzz/campaign/in_process.h"
#include "fuzz/simd_checks/simd_checks.h"
#include "tools/cli/platform_selection.h"

static bool is_simd_check_finding(const struct case_file *file) {
  return file->values[KEY_SIGN] && file->values[KEY_SEED] && file->values[KEY_ROUND] &&
         g_str_has_prefix(file->values[KEY_SIGN], SIMD_CHECK_SIGN);
}

bool is_fuzzer_input(const struct case_file *file) {
  static const char *const artifact_prefixes[] = {"crash-", "leak-", "oom-", "timeout-", "minimized-from-"};
  g_autofree char *name = g_path_get_basename(file->name);
  for (size_t i = 0; file->text && i < G_N_ELEMENTS(artifact_prefixes); i++)
    if (g_str_has_prefix(name, artifact_prefixes[i]))
      return !strchr(name, '.');
  return is_simd_check_finding(file) || g_strcmp0(file->values[KEY_SIGN], IN_PROCESS_SIGN) == 0;
}

void replay_fuzzer_input(struct job *job, const struct case_file *file) {
  struct platform_choice choices[TARGET_COUNT];
  select_platforms(job, file->functions || is_simd_check_finding(file) ? file : nullptr, choices);
  if (is_simd_check_finding(file)) {
    run_simd_checks(job->queue, choices, strtoull(file->values[KEY_SEED], nullptr, 10),
                    strtoul(file->values[KEY_ROUND], nullptr, 10), 1);
    return;
  }
  for (size_t i = 0; i < TARGET_COUNT; i++) {
    if (choices[i].count) {
      replay_in_process(job->queue, choices[i].platforms[0], file);
      return;
    }
  }
}
