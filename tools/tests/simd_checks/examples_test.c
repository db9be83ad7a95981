/* The example programs print the output that the documentation shows. */
#include <dlfcn.h>

#include "tools/tests/command.h"

static const char *run_example(const char *path) {
  const char *output = RUN_PROGRAM(path)->out;
  assert_exit_status(0);
  return output;
}

TEST(lanes_example_selects_the_positive_lanes) {
  assert_string_equal(run_example("examples/lanes"), "ballot 0x65 keeps 3 4 9 2\n");
}

TEST(map_example_applies_pow_only_to_its_block) {
  if (!dlopen("libmvec.so.1", RTLD_NOW))
    skip();
  const char *output = run_example("examples/map");
  assert_contains(output, "vv_pow\nstrided");
  assert_contains(output, "last row: 8 64 512 8\n");
}
