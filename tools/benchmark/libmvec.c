/* Times vffi_map_run on glibc's libmvec functions against a loop of intrinsics that calls the same vector variant. */
#include "tools/benchmark/benchmark.h"
#include "vffi_map.h"

#ifdef __x86_64__
#include <dlfcn.h>
#include <immintrin.h>
#include <string.h>

struct arrays {
  struct vffi_map *map;
  vffi_fn fn;
  size_t count;
  void *result, *x, *y;
};

/* NOLINTBEGIN(portability-simd-intrinsics,bugprone-macro-parentheses) */
#define DEFINE_INTRINSICS_LOOPS(isa, bits, mm)                                                                         \
  [[gnu::target(isa)]] static void run_sinf_##bits(const void *context, size_t iteration_count) {                      \
    const struct arrays a = *(const struct arrays *)context;                                                           \
    __m##bits (*sine)(__m##bits) = (__m##bits (*)(__m##bits))a.fn;                                                     \
    while (iteration_count--)                                                                                          \
      for (size_t i = 0; i < a.count; i += bits / 32)                                                                  \
        mm##_storeu_ps((float *)a.result + i, sine(mm##_loadu_ps((float *)a.x + i)));                                  \
  }                                                                                                                    \
  [[gnu::target(isa)]] static void run_pow_##bits(const void *context, size_t iteration_count) {                       \
    const struct arrays a = *(const struct arrays *)context;                                                           \
    __m##bits##d (*power)(__m##bits##d, __m##bits##d) = (typeof(power))a.fn;                                           \
    while (iteration_count--)                                                                                          \
      for (size_t i = 0; i < a.count; i += bits / 64)                                                                  \
        mm##_storeu_pd((double *)a.result + i,                                                                         \
                       power(mm##_loadu_pd((double *)a.x + i), mm##_loadu_pd((double *)a.y + i)));                     \
  }

DEFINE_INTRINSICS_LOOPS("sse2", 128, _mm)
DEFINE_INTRINSICS_LOOPS("avx", 256, _mm256)
DEFINE_INTRINSICS_LOOPS("avx512f", 512, _mm512)
/* NOLINTEND(portability-simd-intrinsics,bugprone-macro-parentheses) */

static void run_map_loop(const void *context, size_t iteration_count) {
  const struct arrays *a = context;
  const struct vffi_operand operands[] = {{a->result, 0}, {a->x, 0}, {a->y, 0}};
  while (iteration_count--)
    vffi_map_run(a->map, 1, a->count, operands, nullptr);
}

static void time_vector_variant(const struct vffi_variant *variant, bool is_pow, size_t count) {
  static void (*const intrinsics_loops[][2])(const void *, size_t) = {[VFFI_ISA_BASE] = {run_sinf_128, run_pow_128},
                                                                      [VFFI_ISA_AVX] = {run_sinf_256, run_pow_256},
                                                                      [VFFI_ISA_AVX512] = {run_sinf_512, run_pow_512}};
  size_t size = count * (is_pow ? 8 : 4);
  g_autofree char *memory = require_allocation(aligned_alloc(64, 4 * size));
  struct arrays a = {.map = require_allocation(vffi_map_new(&variant->function, nullptr, nullptr)),
                     .fn = variant->function.fn,
                     .count = count,
                     .result = memory,
                     .x = memory + size,
                     .y = memory + (2 * size)};
  for (size_t i = 0; i < count; i++) {
    double x = 0.1 + ((double)(combine_hash(i, 0) % 10000) / 1000);
    if (is_pow)
      ((double *)a.x)[i] = x, ((double *)a.y)[i] = 5 - x;
    else
      ((float *)a.x)[i] = (float)x;
  }
  struct timed_loop loops[] = {{run_map_loop, &a, 0}, {intrinsics_loops[variant->function.target.isa][is_pow], &a, 0}};
  loops[0].run(&a, 1);
  memcpy(memory + (3 * size), a.result, size);
  memset(a.result, 0, size);
  loops[1].run(&a, 1);
  if (memcmp(memory + (3 * size), a.result, size) != 0)
    exit_with_error("vffi_map_run and the intrinsics loop return different results for %s on %zu elements",
                    variant->symbol, count);
  time_loops(loops, 2, 0.1);
  const char *name = format_label("map of %s, %zu elements", variant->symbol, count);
  report_row((struct row){name, "ns", "intrinsics loop", loops[0].nanoseconds / (double)count,
                          loops[1].nanoseconds / (double)count, AT_LEAST, .goal = 0.9});
  vffi_map_free(a.map);
}

void time_libmvec(struct benchmark *benchmark) {
  static const char text[] = "float sinf(float); double pow(double, double);";
  void *library = dlopen("libmvec.so.1", RTLD_NOW);
  if (!library)
    fprintf(stderr, "skipped the libmvec rows: cannot load libmvec.so.1: %s\n", dlerror());
  const struct vffi_declaration *function = vffi_parse(benchmark->types, text, strlen(text));
  for (; library && function; function = function->next) {
    const struct vffi_variant *variant = vffi_find_variant(
        benchmark->types, &(struct vffi_variant_query){function->name, function->signature, 0, 0, dlsym, library});
    if (!variant)
      exit_with_error("libmvec has no variant of %s for the host CPU: %s", function->name,
                      vffi_types_error(benchmark->types)->message);
    for (size_t count = 1 << 12; count <= 1 << 20; count *= 16)
      time_vector_variant(variant, !function->next, count);
  }
}
#else
void time_libmvec(struct benchmark *) {
  fputs("skipped the libmvec rows: the intrinsics loops require x86-64\n", stderr);
}
#endif
