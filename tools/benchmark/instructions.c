/* Compares the instruction counts of vffi's AArch64 stubs and GCC -O2's, because QEMU cannot measure their speed. */
#include <string.h>

#include "tools/benchmark/benchmark.h"

constexpr size_t SIGNATURE_COUNT = 200;
constexpr double INSTRUCTION_SIZE = 4;

/* Sets `sizes[i]` to the size of the symbol af<i>_caller in `object`. */
static void read_caller_sizes(struct benchmark *benchmark, const char *object, size_t *sizes) {
  g_autoptr(GPtrArray) command = create_string_list();
  APPEND_STRINGS(command, "aarch64-linux-gnu-nm", "--portability", "--radix=d", object);
  g_auto(process_result) process = run_process(benchmark->context->pool, command, 60);
  if (!has_process_succeeded(&process))
    exit_with_error("%s failed: %s", get_string(command, 0), describe_process_result(&process));
  for (char *line = process.output; (line = strstr(line, "\naf"));) {
    size_t index = strtoul(line + strlen("\naf"), &line, 10);
    if (index < SIGNATURE_COUNT && g_str_has_prefix(line, "_caller t "))
      sizes[index] = strtoul(strchr(line + strlen("_caller t "), ' '), nullptr, 10);
  }
}

void count_instructions(struct benchmark *benchmark) {
  g_autoptr(GPtrArray) signatures = generate_signatures(benchmark, SIGNATURE_COUNT);
  g_autoptr(scratch_file) source = write_unit_file(benchmark, "", signatures);
  g_autoptr(scratch_file) object = create_scratch_path(benchmark->context->scratch, ".o");
  time_command(benchmark, 1, "aarch64-linux-gnu-gcc -O2 -w -Wno-psabi -fno-ipa-icf -mbranch-protection=bti -c @ -o @",
               (const char *[]){source, object});
  size_t sizes[SIGNATURE_COUNT] = {};
  read_caller_sizes(benchmark, object, sizes);
  struct row_summary summary = {};
  for (size_t i = 0; i < SIGNATURE_COUNT; i++) {
    struct vffi_plan *plan =
        vffi_plan_new(signatures->pdata[i], (struct vffi_target){.abi = VFFI_AARCH64_AAPCS64}, nullptr);
    struct code code = {};
    if (plan && sizes[i]) {
      vf_emit_call_stub(&code, &plan->placement, &plan->frames);
      add_summary_row(&summary,
                      (struct row){nullptr, "insns", "compiler-built stub", (double)code.size / INSTRUCTION_SIZE,
                                   (double)sizes[i] / INSTRUCTION_SIZE, AT_MOST, .goal = 1.2});
    }
    vffi_plan_free(plan);
  }
  if (!summary.count)
    exit_with_error("none of %zu signatures has both an AArch64 plan and a compiled caller", SIGNATURE_COUNT);
  report_row(compute_mean_row(summary, "AArch64 stubs, random signatures"));
}
