/* Tests tools/setup against mock package managers and compilers. */
#include "tools/tests/command.h"

/* Runs tools/setup with PATH set to `directory`, which has basic utilities and the programs `mock_commands` creates. */
static const struct command_result *run_setup(const char *directory, const char *mock_commands) {
  g_autofree char *script = g_strdup_printf(
      "mkdir '%1$s' && cd '%1$s' && for name in bash uname env mkdir rm touch flock find; do ln -s \"$(command -v "
      "$name)\" .; done && %2$s cd - >/dev/null && XDG_DATA_HOME='%1$s' PATH='%1$s' exec tools/setup",
      get_temporary_path(directory), mock_commands);
  return RUN_PROGRAM("sh", "-c", script);
}

#define MOCK(name, body) "printf '#!/bin/sh\\n" body "\\n' >" name " && chmod +x " name " && "
#define MOCK_APT MOCK("apt-get", "echo \"APT $*\"") MOCK("sudo", "exec \"$@\"") MOCK("bazel", "")
#define MOCK_MICROMAMBA MOCK("micromamba", "echo \"CONDA $*\"; mkdir -p \"$5\"")
#define MOCK_GCC_16 MOCK("gcc-16", "echo 16.2.0")

TEST(setup_lists_the_required_packages_without_apt) {
  const struct command_result *result = run_setup("no-apt", "");
  assert_exit_status(3);
  assert_contains(result->err, "\n  bazel-bootstrap\n");
  assert_contains(result->err, "\n  qemu-user\n");
}

TEST(setup_prints_and_installs_only_missing_packages) {
  const struct command_result *result = run_setup("apt", MOCK_APT MOCK_GCC_16);
  assert_exit_status(0);
  assert_contains(strstr(result->err, "is installing what is missing"),
                  "APT install -y -qq --no-install-recommends gcc ");
  assert_null(strstr(result->err, "bazel"));
  assert_string_equal(result->out, "");
}

TEST(setup_requires_gcc_16_or_micromamba) {
  assert_contains(run_setup("no-gcc", MOCK_APT MOCK("gcc", "echo 12.2.0"))->err,
                  "built with GCC 16, which is not installed");
  assert_exit_status(3);
}

TEST(setup_installs_only_the_missing_compilers_from_conda_forge) {
  assert_contains(run_setup("conda", MOCK_APT MOCK_MICROMAMBA)->err, "--channel conda-forge gcc_impl_linux-64=16");
  assert_exit_status(0);
  const struct command_result *result = run_setup("cross", MOCK_APT MOCK_MICROMAMBA MOCK_GCC_16);
  assert_contains(result->err, "--channel conda-forge gcc_impl_linux-aarch64");
  assert_null(strstr(result->err, "gcc_impl_linux-64"));
  assert_contains(run_setup("offline", MOCK_APT MOCK("micromamba", "exit 1") MOCK_GCC_16)->err,
                  "continues with aarch64-linux-gnu-gcc");
  assert_exit_status(0);
}
