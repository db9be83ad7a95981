/* The runner program, built for the target: loads one compiled batch and runs its signatures. See protocol.h. */
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include "oracles/runner/foreign.h"
#include "oracles/runner/memory.h"
#include "oracles/runner/output.h"
#include "oracles/runner/sandbox.h"
#include "oracles/runner/signature.h"

static struct job_header *map_job_file(const char *path) {
  int descriptor = open(path, O_RDWR);
  struct stat status;
  void *job = descriptor >= 0 && fstat(descriptor, &status) == 0
                  ? mmap(nullptr, status.st_size, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0)
                  : MAP_FAILED;
  if (job == MAP_FAILED)
    exit_with_error("cannot map job file '%s': %s", path, strerror(errno));
  return job;
}

/* Loads the units in `path`. Returns their endpoints, indexed by signature and then party, for the caller to free. */
static struct endpoint *load_units(const char *path, const struct job_header *job) {
  void *library = dlopen(path, RTLD_NOW);
  if (!library)
    exit_with_error("cannot load the compiled units in '%s': %s", path, dlerror());
  struct endpoint *endpoints = allocate_zeroed((size_t)job->signature_count * job->party_count, sizeof *endpoints);
  const uint32_t *unit_ids = (const uint32_t *)(job + 1);
  for (unsigned i = 0; i < job->unit_count; i++) {
    char symbol[32];
    snprintf(symbol, sizeof symbol, "abifuzz_unit_%u", unit_ids[i]);
    void *const *unit = (void *const *)dlsym(library, symbol);
    if (!unit)
      exit_with_error("the compiled units in '%s' do not define symbol '%s'", path, symbol);
    for (void *const *words = unit + 1; *words; words += UNIT_WORD_COUNT) {
      const unsigned *layout = words[UNIT_LAYOUT];
      if (layout[0] >= job->signature_count)
        exit_with_error("'%s' has signature index %u; expected less than %u", symbol, layout[0], job->signature_count);
      endpoints[(layout[0] * job->party_count) + (unit_ids[i] % MAX_PARTIES)] =
          (struct endpoint){.scalars = unit[0],
                            .layout = layout + 1,
                            .samples = (const uint8_t *const *)words[UNIT_SAMPLES],
                            .caller = (vffi_stub)words[UNIT_CALLER],
                            .callee = (vffi_fn)words[UNIT_CALLEE]};
    }
  }
  return endpoints;
}

int main(int argc, char **argv) {
  if (argc == 3) {
    struct library_file file = {.is_libffi = strcmp(argv[1], "libffi") == 0};
    snprintf(file.path, sizeof file.path, "%s", argv[2]);
    print_library_info(&file);
    return 0;
  }
  if (argc != 5)
    exit_with_error("usage: runner SHARED_LIBRARY JOB_FILE RESULTS_FILE FIRST_SIGNATURE_INDEX");
  struct job_header *header = map_job_file(argv[2]);
  open_results_file(argv[3], header);
  size_t first_index = strtoul(argv[4], nullptr, 10);
  struct endpoint *endpoints = load_units(argv[1], header);
  if (!vffi_host_runs(header->target))
    exit_with_error("the CPU does not support vffi_isa %d with sve_bits %u", header->target.isa,
                    header->target.sve_bits);
  for (size_t i = 0; i < MAX_LIBRARIES; i++)
    if (*header->libraries[i].path)
      load_library(i, &header->libraries[i]);
  init_sandbox(header->target);
  const char *next = (const char *)(header + 1) + (header->unit_count * sizeof(uint32_t));
  for (size_t i = 0; i < header->signature_count; i++) {
    struct job_signature job;
    memcpy(&job, next, sizeof job);
    if (i >= first_index)
      run_signature(header, &job, next + sizeof job, endpoints + (i * header->party_count));
    next += sizeof job + job.text_size;
  }
  free(endpoints);
  return 0;
}
