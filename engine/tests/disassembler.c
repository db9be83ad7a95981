#include "engine/tests/disassembler.h"

#include "testing/subprocess.h"
#include "testing/test.h"

const char *disassemble_code(const struct code *code, bool is_aarch64, bool shows_addresses) {
  assert_in_range(code->size, 0, code->capacity);
  FILE *file = tmpfile();
  require(file && fwrite(code->bytes, 1, code->size, file) == code->size && fflush(file) == 0,
          "cannot write %zu bytes to a temporary file", code->size);
  char path[32];
  snprintf(path, sizeof path, "/dev/fd/%d", fileno(file));
  const char *listing = CAPTURE_OUTPUT(0, is_aarch64 ? "aarch64-linux-gnu-objdump" : "x86_64-linux-gnu-objdump", "-D",
                                       "-b", "binary", "-m", is_aarch64 ? "aarch64" : "i386:x86-64",
                                       "--no-show-raw-insn", path, shows_addresses ? nullptr : "--no-addresses");
  fclose(file);
  return listing;
}
