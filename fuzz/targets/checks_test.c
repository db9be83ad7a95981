#include "fuzz/targets/checks.h"

#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "fuzz/generator/enumeration.h"
#include "fuzz/generator/generator.h"
#include "testing/test.h"

/* Whether check_plan aborts on a valid plan after `corrupt_plan`, which may be nullptr, has modified it. */
static bool does_check_plan_abort(void (*corrupt_plan)(struct vffi_plan *plan)) {
  static const char text[] = "struct s { long a, b; }; void f(struct s, long);";
  struct vffi_target target = {.abi = VFFI_AARCH64_AAPCS64, .dialect = VFFI_DIALECT_GCC};
  pid_t child = fork();
  if (!child) {
    signal(SIGABRT, SIG_DFL);
    const struct vffi_signature *signature = vffi_parse(vffi_types_new(), text, strlen(text))->signature;
    struct vffi_plan *plan = vffi_plan_new(signature, target, nullptr);
    GPtrArray *masks = create_value_masks(signature, target);
    if (corrupt_plan)
      corrupt_plan(plan);
    check_plan(plan, masks);
    _exit(0);
  }
  int status = 0;
  assert_int_equal(waitpid(child, &status, 0), child);
  return WIFSIGNALED(status) && WTERMSIG(status) == SIGABRT;
}

static void remove_piece(struct vffi_plan *plan) {
  plan->values[1].piece_count--;
}

static void overlap_registers(struct vffi_plan *plan) {
  plan->values[2].pieces->register_or_offset--;
}

TEST(check_plan_rejects_a_missing_piece_and_overlapping_arguments) {
  assert_false(does_check_plan_abort(nullptr));
  assert_true(does_check_plan_abort(remove_piece));
  assert_true(does_check_plan_abort(overlap_registers));
}

TEST(without_quirks_the_gcc_and_clang_classifiers_agree) {
  constexpr size_t RANDOM_SIGNATURE_COUNT = 200'000;
  const struct target *target = find_target("x86_64-sysv");
  for (size_t index = 0; index < get_enumeration_size() + RANDOM_SIGNATURE_COUNT; index++) {
    const struct isa_level *level = &target->levels[index % target->level_count];
    struct grammar grammar = {.unsupported_features = get_unsupported_features(target, level)};
    struct vffi_types *types = vffi_types_new();
    const struct vffi_signature *signature = index < get_enumeration_size()
                                                 ? get_enumerated_signature(types, target, 1, index)
                                                 : generate_signature(types, index, grammar);
    if (signature)
      compare_classifiers(signature, (struct vffi_target){.abi = target->abi, .isa = level->isa});
    vffi_types_free(types);
  }
}
