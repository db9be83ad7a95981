#include "oracles/model/target.h"

#include "engine/base/x86_64_registers.h"
#include "engine/introspection.h"
#include "oracles/support/error.h"

static void print_x86_64_register(FILE *out, struct location location, size_t last_byte) {
  if (location.kind == LOCATION_GPR)
    fputs(get_x86_gpr_name(location.register_number), out);
  else
    fprintf(out, "%s%u", location.kind == LOCATION_X87 ? "st" : get_x86_vector_prefix(last_byte + 1),
            location.register_number);
}

static void print_aarch64_register(FILE *out, struct location location, size_t last_byte) {
  static const char prefixes[] = {[LOCATION_GPR] = 'x', [LOCATION_VECTOR] = 'v', [LOCATION_PREDICATE] = 'p'};
  fprintf(out, "%c%u", location.kind == LOCATION_VECTOR && last_byte >= 16 ? 'z' : prefixes[location.kind],
          location.register_number);
}

#define X86_64                                                                                                         \
  .architecture = "x86_64", .debian_packages = "gcc-x86-64-linux-gnu libc6-dev-amd64-cross",                           \
  .print_register = print_x86_64_register, .level_count = 3,                                                           \
  .levels = {{"sse2", VFFI_ISA_BASE, nullptr, 16, true, 0, "-mno-avx"},                                                \
             {"avx", VFFI_ISA_AVX, "-mavx", 32, true, 0, "-mno-avx512f"},                                              \
             {"avx512", VFFI_ISA_AVX512, "-mavx512f", 64, false, 0, nullptr}}
#define AARCH64                                                                                                        \
  .architecture = "aarch64", .debian_packages = "gcc-aarch64-linux-gnu libc6-dev-arm64-cross",                         \
  .print_register = print_aarch64_register, .argument_gpr_count = 8, .argument_vector_count = 8
#define NEON {"neon", VFFI_ISA_BASE, nullptr, 16, true, 0, nullptr}
#define SVE(bits) {"sve:" #bits, VFFI_ISA_SVE, "-march=armv8.2-a+sve+bf16", 16, true, bits, nullptr}
#define ALL_CONVENTIONS_EXCEPT(convention) (DECLARED_CONVENTIONS & ~(convention))

static const char win64_prelude[] = {
#embed "oracles/model/preludes/win64.inc" suffix(, 0)
};

/* Defines memcpy, because code for Windows calls it with Microsoft's convention and libc's uses System V's. */
static const char vectorcall_prelude[] = {
#embed "oracles/model/preludes/vectorcall.inc" suffix(, 0)
};

const struct target targets[TARGET_COUNT] = {
    {.name = "x86_64-sysv",
     .abi = VFFI_X86_64_SYSV,
     X86_64,
     .argument_gpr_count = 6,
     .argument_vector_count = 8,
     .is_lp64 = true,
     .has_simd_checks = true,
     .unsupported_features = ALL_CONVENTIONS_EXCEPT(VFFI_DECLARED_SYSV_ABI)},
    {.name = "aarch64-aapcs64",
     .abi = VFFI_AARCH64_AAPCS64,
     AARCH64,
     .is_lp64 = true,
     .has_simd_checks = true,
     .unsupported_features = ALL_CONVENTIONS_EXCEPT(VFFI_DECLARED_VECTOR_PCS),
     .optional_features = VFFI_HAS_WIDE_BIT_INT,
     .level_count = 6,
     .levels = {NEON, SVE(128), SVE(256), SVE(512), SVE(1024), SVE(2048)}},
    {.name = "x86_64-win64",
     .abi = VFFI_X86_64_WIN64,
     X86_64,
     .argument_gpr_count = 4,
     .argument_vector_count = 4,
     .is_lp64 = true,
     .prelude = win64_prelude,
     .unsupported_features = ALL_CONVENTIONS_EXCEPT(VFFI_DECLARED_MS_ABI)},
    {.name = "aarch64-apple",
     .abi = VFFI_AARCH64_APPLE,
     AARCH64,
     .is_lp64 = true,
     .triple = "arm64-apple-macos-elf",
     .flags = "-ffreestanding -fno-stack-protector -fPIC",
     .unsupported_features = ALL_CONVENTIONS_EXCEPT(VFFI_DECLARED_VECTOR_PCS) | VFFI_HAS_WIDE_BIT_INT |
                             VFFI_HAS_FLOAT128 | VFFI_HAS_ENUM_LANES,
     .level_count = 1,
     .levels = {NEON}},
    {.name = "x86_64-vectorcall",
     .abi = VFFI_X86_64_VECTORCALL,
     X86_64,
     .argument_gpr_count = 4,
     .argument_vector_count = 6,
     .prelude = vectorcall_prelude,
     .triple = "x86_64-pc-windows-msvc-elf",
     .flags = "-ffreestanding -fno-stack-protector -mno-stack-arg-probe",
     .unsupported_features = ALL_CONVENTIONS_EXCEPT(VFFI_DECLARED_VECTORCALL) | VFFI_HAS_FLOAT128 |
                             VFFI_HAS_ENUM_LANES | VFFI_HAS_LONG_BIT_FIELD | VFFI_HAS_ELLIPSIS},
};

bool is_host_target(const struct target *target) {
  return vffi_host_runs((struct vffi_target){.abi = target->abi});
}

const struct target *find_target(const char *name) {
  for (size_t i = 0; i < TARGET_COUNT; i++)
    if (g_ascii_strcasecmp(targets[i].name, name) == 0)
      return &targets[i];
  return nullptr;
}

const struct isa_level *find_isa_level(const struct target *target, const char *name) {
  for (size_t i = 0; i < target->level_count; i++)
    if (g_ascii_strcasecmp(target->levels[i].name, name) == 0)
      return &target->levels[i];
  return nullptr;
}

bool is_isa_level_name(const char *name) {
  for (size_t i = 0; i < TARGET_COUNT; i++)
    if (find_isa_level(&targets[i], name))
      return true;
  return false;
}

char *format_target_list() {
  GString *list = g_string_new(nullptr);
  for (size_t i = 0; i < TARGET_COUNT; i++) {
    g_string_append_printf(list, "%s%s (", i ? ", " : "", targets[i].name);
    for (size_t k = 0; k < targets[i].level_count; k++)
      g_string_append_printf(list, "%s%s", k ? ", " : "", targets[i].levels[k].name);
    g_string_append_c(list, ')');
  }
  return g_string_free(list, false);
}
