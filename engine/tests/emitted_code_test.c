/* Checks ABI rules that execution on Linux does not enforce: landing pads, stack alignment and the reserved x18. The
 * tests disassemble random stubs, random map loops and libvffi itself. */
#include <regex.h>

#include "engine/jit/stubs.h"
#include "engine/simd/map.h"
#include "engine/tests/disassembler.h"
#include "fuzz/generator/generator.h"
#include "fuzz/simd_checks/map_check.h"
#include "oracles/model/target.h"
#include "testing/subprocess.h"
#include "testing/test.h"

constexpr size_t SIGNATURE_COUNT = 1000;
constexpr size_t MAP_COUNT = 40;

static uint8_t bytes[1 << 24];

/* Disassembles the call and closure stubs of random signatures for `target_name`, and on AArch64 a trampoline without
 * its address literal. `inject_fault`, if not null, modifies each plan first. */
static const char *disassemble_stubs(const char *target_name, void (*inject_fault)(struct vffi_plan *plan)) {
  const struct target *target = find_target(target_name);
  struct code code = {.bytes = bytes, .capacity = sizeof bytes};
  for (uint64_t seed = 0; seed < (inject_fault ? 20 : SIGNATURE_COUNT); seed++) {
    const struct isa_level *level = &target->levels[seed % target->level_count];
    struct vffi_types *types = vffi_types_new();
    struct vffi_plan *plan = vffi_plan_new(
        generate_signature(types, seed,
                           (struct grammar){.unsupported_features = get_unsupported_features(target, level)}),
        (struct vffi_target){target->abi, level->isa, VFFI_DIALECT_CLANG, level->sve_bits}, nullptr);
    if (plan && inject_fault)
      inject_fault(plan);
    for (size_t i = 0; plan && i < 2; i++)
      (i ? vf_emit_closure_stub : vf_emit_call_stub)(&code, &plan->placement, &plan->frames);
    vffi_plan_free(plan);
    vffi_types_free(types);
  }
  if (is_aarch64_abi(target->abi)) {
    vf_aarch64_backend.emit_trampoline(&code, 0);
    code.size -= 8;
  }
  return disassemble_code(&code, is_aarch64_abi(target->abi), false);
}

/* Counts the instructions in `listing` that match the regex `pattern` but not `allowed`, which may be null. */
static size_t count_matching_instructions(const char *listing, const char *pattern, const char *allowed) {
  regex_t patterns[2];
  assert_int_equal(regcomp(&patterns[0], pattern, REG_EXTENDED | REG_NOSUB), 0);
  assert_int_equal(regcomp(&patterns[1], allowed ? allowed : "^$", REG_EXTENDED | REG_NOSUB), 0);
  size_t count = 0;
  char line[200];
  for (size_t size = 0; *listing; listing += size + (listing[size] == '\n')) {
    size = strcspn(listing, "\n");
    snprintf(line, sizeof line, "%.*s", (int)size, listing);
    count += line[0] == '\t' && regexec(&patterns[0], line + 1, 0, nullptr, 0) == 0 &&
             regexec(&patterns[1], line + 1, 0, nullptr, 0) != 0;
  }
  regfree(&patterns[0]);
  regfree(&patterns[1]);
  return count;
}

static const char x18_pattern[] = "[\t [,][xw]18([^0-9a-f]|$)";

/* Counts the instructions in `listing` that may misalign sp or x29. sp is aligned on entry, so it stays aligned if
 * every instruction that writes it preserves alignment. x29 is only ever copied from sp. */
static size_t count_stack_misalignments(const char *listing) {
  return count_matching_instructions(
      listing, "^[a-z]+\t(sp|x29),|\\[sp[^]]*\\]!|\\[sp\\], ",
      "^(stp\tx29, x30, \\[sp, #-16\\]!|ldp\tx29, x30, \\[sp\\], #16|mov\tx29, sp|mov\tsp, x29|"
      "sub\tsp, sp, #0x[0-9a-f]*0|and\tsp, x12, #0x[0-9a-f]*0)$");
}

static void aarch64_stubs_follow_the_bti_x18_and_stack_alignment_rules(const void *target_name) {
  const char *listing = disassemble_stubs(target_name, nullptr);
  assert_true(count_matching_instructions(listing, "^bti\tc", nullptr) > 3 * SIGNATURE_COUNT / 2);
  assert_int_equal(count_matching_instructions(listing, "undefined|^udf|^\\.inst", nullptr), 0);
  assert_int_equal(count_matching_instructions(listing, x18_pattern, nullptr), 0);
  assert_int_equal(count_stack_misalignments(listing), 0);
  /* The only PC-relative or absolute reference is the trampoline's literal. */
  assert_int_equal(count_matching_instructions(listing, "^(adrp?|bl?)\t|^ldr\t[a-z0-9]+,[^[]*$", nullptr), 1);
  /* Every stub starts with a landing pad, and `bti c` accepts a jump through x16. */
  assert_int_equal(count_matching_instructions(listing, "^bti\tc", nullptr),
                   count_matching_instructions(listing, "^(ret|br\tx16)", nullptr));
  assert_int_equal(count_matching_instructions(listing, "^br\t", "x16"), 0);
  /* The stubs include both unscaled-offset and register-offset addressing. */
  assert_true(count_matching_instructions(listing, "^(ld|st)ur", nullptr) &&
              count_matching_instructions(listing, "\\[sp, x15\\]|, sp, x15", nullptr));
}

TEST_WITH(aarch64_stubs_follow_the_bti_x18_and_stack_alignment_rules, "aarch64-aapcs64", "aarch64-aapcs64")
TEST_WITH(aarch64_stubs_follow_the_bti_x18_and_stack_alignment_rules, "aarch64-apple", "aarch64-apple")

static void x86_64_stubs_have_landing_pads_and_no_embedded_addresses(const void *target_name) {
  const char *listing = disassemble_stubs(target_name, nullptr);
  assert_true(count_matching_instructions(listing, "^endbr64", nullptr) > 3 * SIGNATURE_COUNT / 2);
  assert_int_equal(count_matching_instructions(listing, "^endbr64", nullptr),
                   count_matching_instructions(listing, "^(ret|jmp)", nullptr));
  assert_int_equal(count_matching_instructions(listing, "bad|movabs|%rip|^(call|jmp) +0x", nullptr), 0);
}

TEST_WITH(x86_64_stubs_have_landing_pads_and_no_embedded_addresses, "x86_64-sysv", "x86_64-sysv")
TEST_WITH(x86_64_stubs_have_landing_pads_and_no_embedded_addresses, "x86_64-win64", "x86_64-win64")
TEST_WITH(x86_64_stubs_have_landing_pads_and_no_embedded_addresses, "x86_64-vectorcall", "x86_64-vectorcall")

static const char *disassemble_loops(const struct target *target) {
  static const uint64_t zero;
  const void *identities[MAX_MAPPED_VALUES];
  for (size_t i = 0; i < MAX_MAPPED_VALUES; i++)
    identities[i] = &zero;
  struct code code = {.bytes = bytes, .capacity = sizeof bytes};
  struct choice_source choices = {};
  for (size_t i = 0; i < MAP_COUNT; i++) {
    const struct isa_level *level = &target->levels[i % target->level_count];
    struct vffi_types *types = vffi_types_new();
    struct random_function generated;
    generate_vector_function(&choices, types,
                             (struct vffi_target){target->abi, level->isa, VFFI_DIALECT_CLANG, level->sve_bits},
                             &generated);
    generated.mapped.function.fn = abort;
    struct vffi_map *map = vf_create_uncompiled_map(
        &generated.mapped.function,
        &(struct vffi_map_options){.is_convergent = generated.mapped.is_convergent, .identities = identities}, nullptr);
    if (map)
      vf_emit_map_loops(&code, map);
    vffi_map_free(map);
    vffi_types_free(types);
  }
  return disassemble_code(&code, is_aarch64_abi(target->abi), false);
}

static void map_loops_have_landing_pads_and_follow_the_abi_rules(const void *target_name) {
  const struct target *target = find_target(target_name);
  const char *listing = disassemble_loops(target);
  size_t loop_count = count_matching_instructions(listing, "^ret", nullptr);
  assert_true(loop_count > 2 * MAP_COUNT);
  assert_int_equal(count_matching_instructions(listing, "^(bti\tc|endbr64)", nullptr), loop_count);
  assert_int_equal(
      count_matching_instructions(listing, "undefined|^udf|^\\.inst|\\(bad|movabs|%rip|^(adrp?|bl?)\t", nullptr), 0);
  if (is_aarch64_abi(target->abi))
    assert_int_equal(count_stack_misalignments(listing) + count_matching_instructions(listing, x18_pattern, nullptr),
                     0);
}

TEST_WITH(map_loops_have_landing_pads_and_follow_the_abi_rules, "aarch64-aapcs64", "aarch64-aapcs64")
TEST_WITH(map_loops_have_landing_pads_and_follow_the_abi_rules, "x86_64-sysv", "x86_64-sysv")

/* Disassembles a map loop that packs 8 rows of 8 bytes into each call. `operands` has the operand index of each
 * argument. */
static const char *disassemble_packed_loop(const uint8_t operands[2]) {
  static const char text[] = "typedef char v __attribute__((vector_size(64))); v f(v, v);";
  struct vffi_types *types = vffi_types_new();
  struct vffi_map *map = vf_create_uncompiled_map(
      &(struct vffi_vector_function){.fn = abort,
                                     .signature = vffi_parse(types, text, strlen(text))->signature,
                                     .target = {.abi = VFFI_X86_64_SYSV, .isa = VFFI_ISA_AVX512}},
      &(struct vffi_map_options){.operands = operands}, nullptr);
  struct code code = {.bytes = bytes, .capacity = sizeof bytes};
  vf_emit_loop(&code, &map->body, (struct tile){.rows = 8, .columns = 8, .unroll_factor = 1});
  vffi_map_free(map);
  vffi_types_free(types);
  return disassemble_code(&code, false, false);
}

TEST(an_operand_that_is_passed_twice_is_loaded_once) {
  static const char row_load[] = "^v[a-z]+ +\\(%rax\\),";
  const char *listing = disassemble_packed_loop((uint8_t[]){1, 2});
  assert_int_equal(count_matching_instructions(listing, row_load, nullptr), 16);
  listing = disassemble_packed_loop((uint8_t[]){1, 1});
  assert_int_equal(count_matching_instructions(listing, row_load, nullptr), 8);
  assert_int_equal(count_matching_instructions(listing, "^vmovaps %zmm0,%zmm1", nullptr), 1);
  assert_int_equal(count_matching_instructions(listing, "^call", nullptr), 1);
}

static void misalign_frame(struct vffi_plan *plan) {
  plan->frames.closure.size += 8;
}

static void assign_result_to_x18(struct vffi_plan *plan) {
  if (plan->values[0].piece_count && plan->values[0].pieces[0].location == IN_GPR)
    plan->values[0].pieces[0].register_or_offset = 18;
}

TEST(injected_rule_violations_are_detected) {
  assert_true(count_stack_misalignments(disassemble_stubs("aarch64-aapcs64", misalign_frame)) > 0);
  assert_true(count_matching_instructions(disassemble_stubs("aarch64-aapcs64", assign_result_to_x18), x18_pattern,
                                          nullptr) > 0);
}

TEST(the_engine_does_not_use_x18) {
  const char *listing = CAPTURE_OUTPUT(0, "aarch64-linux-gnu-objdump", "-d", "--no-show-raw-insn", "--no-addresses",
                                       "engine/vffi-aarch64");
  assert_contains(listing, "<vf_interpret_closure>:");
  assert_true(count_matching_instructions(listing, "[\t [,][xw]17([^0-9a-f]|$)", nullptr) > 0);
  assert_int_equal(count_matching_instructions(listing, x18_pattern, nullptr), 0);
}

/* The linker enables BTI or CET for a program only if every object file has the GNU property note. */
TEST(every_object_of_the_engine_is_marked_for_bti_or_cet) {
  static const char *const properties[][2] = {{"engine/vffi-aarch64", "feature: BTI"},
                                              {"engine/vffi-x86_64", "feature: IBT, SHSTK"}};
  for (size_t i = 0; i < COUNT_OF(properties); i++) {
    const char *notes = CAPTURE_OUTPUT(0, "readelf", "-n", properties[i][0]);
    size_t object_count = 0;
    for (const char *file = strstr(notes, "File: "); file; file = strstr(file + 1, "File: "), object_count++) {
      const char *property = strstr(file, properties[i][1]);
      const char *next = strstr(file + 1, "File: ");
      require(property && (!next || property < next), "GNU property '%s' is missing from %.100s", properties[i][1],
              file);
    }
    assert_true(object_count > 20);
  }
}

TEST(the_interpreter_assembles_for_apple) {
  CAPTURE_OUTPUT(0, "clang-22", "--target=arm64-apple-macos", "-I.", "-c", "engine/runtime/interpreter_aarch64.S", "-o",
                 "/dev/null");
}
