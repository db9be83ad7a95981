/* Times the rounding average of two blocks of pixels, as in a video decoder: one map call for each block, at several
 * positions in three frames. */
#include "tools/benchmark/benchmark.h"
#include "vffi_map.h"

#ifdef __x86_64__
#include <immintrin.h>
#include <string.h>

constexpr size_t PITCH = 208;
constexpr size_t HEIGHT = 16;
constexpr size_t POSITION_COUNT = 8;

alignas(64) static uint8_t frames[3][HEIGHT][PITCH];

/* NOLINTBEGIN(portability-simd-intrinsics) */
static uint8_t average_1_pixel(uint8_t a, uint8_t b) {
  return (uint8_t)((a + b + 1) >> 1);
}

/* Averages 16 lanes. It is also called with 8-lane vectors, which are passed in the low half of an XMM register. */
static __m128i average_16_pixels(__m128i a, __m128i b) {
  return _mm_avg_epu8(a, b);
}

[[gnu::target("avx2")]] static __m256i average_32_pixels(__m256i a, __m256i b) {
  return _mm256_avg_epu8(a, b);
}

[[gnu::target("avx512bw")]] static __m512i average_64_pixels(__m512i a, __m512i b) {
  return _mm512_avg_epu8(a, b);
}
/* NOLINTEND(portability-simd-intrinsics) */

struct variant {
  size_t block_size;
  struct vffi_map *map;
  const struct libffi *libffi;
  void *cif;
};

static const struct vffi_signature *build_binary_signature(struct vffi_types *types, const struct vffi_type *type) {
  return vffi_function(types, type, (const struct vffi_type *[]){type, type}, 2);
}

/* Maps the average of `lane_count` pixels. Unless `may_pack`, the map is convergent, so no call spans several rows. */
static struct vffi_map *create_average_map(struct vffi_types *types, size_t lane_count, bool may_pack) {
  static const vffi_fn functions[] = {(vffi_fn)average_16_pixels, (vffi_fn)average_32_pixels,
                                      (vffi_fn)average_64_pixels};
  static const void *const identities[] = {nullptr, "", ""};
  static const enum vffi_isa levels[] = {VFFI_ISA_BASE, VFFI_ISA_AVX, VFFI_ISA_AVX512};
  struct vffi_vector_function function = {
      .fn = functions[lane_count / 32],
      .signature = build_binary_signature(types, vffi_vector(types, vffi_scalar(VFFI_UCHAR), lane_count)),
      .target = {.abi = vffi_host_abi(), .isa = levels[lane_count / 32]}};
  return require_allocation(vffi_map_new(
      &function, &(struct vffi_map_options){.is_convergent = !may_pack, .identities = identities}, nullptr));
}

static void run_map_loop(const void *context, size_t iteration_count) {
  const struct variant *variant = context;
  for (size_t i = 0; i < iteration_count; i++) {
    size_t x = 16 * (i % POSITION_COUNT);
    const struct vffi_operand operands[] = {
        {&frames[0][0][x], PITCH}, {&frames[1][0][x], PITCH}, {&frames[2][0][x + 1], PITCH}};
    vffi_map_run(variant->map, variant->block_size, variant->block_size, operands, nullptr);
  }
}

static void run_libffi_loop(const void *context, size_t iteration_count) {
  const struct variant *variant = context;
  for (size_t i = 0; i < iteration_count; i++) {
    for (size_t y = 0, left = 16 * (i % POSITION_COUNT); y < variant->block_size; y++) {
      for (size_t x = left; x < left + variant->block_size; x++) {
        uint64_t result = 0;
        variant->libffi->call(variant->cif, (vffi_fn)average_1_pixel, &result,
                              (void *[]){&frames[1][y][x], &frames[2][y][x + 1]});
        frames[0][y][x] = (uint8_t)result;
      }
    }
  }
}

static void check_pixel_averages(const struct timed_loop *loop, size_t block_size) {
  memset(frames[0], 0, sizeof frames[0]);
  loop->run(loop->context, 1);
  for (size_t y = 0; y < block_size; y++)
    for (size_t x = 0; x < block_size; x++)
      if (frames[0][y][x] != average_1_pixel(frames[1][y][x], frames[2][y][x + 1]))
        exit_with_error("pixel (%zu, %zu) of a %zu x %zu block is %d; expected the average of %d and %d", x, y,
                        block_size, block_size, frames[0][y][x], frames[1][y][x], frames[2][y][x + 1]);
}

static void time_pixel_block(struct vffi_types *types, size_t block_size, struct variant libffi_variant) {
  size_t lane_count = __builtin_cpu_supports("avx2") ? 32 : 16;
  lane_count = __builtin_cpu_supports("avx512bw") ? 64 : lane_count;
  libffi_variant.block_size = block_size;
  struct variant variants[] = {{.block_size = block_size, .map = create_average_map(types, lane_count, true)},
                               {.block_size = block_size, .map = create_average_map(types, lane_count, false)},
                               {.block_size = block_size, .map = create_average_map(types, block_size, true)},
                               libffi_variant};
  static const char *const peers[] = {nullptr, "row by row, same function", "row by row, function of one row",
                                      "libffi per element"};
  struct timed_loop loops[COUNT_OF(variants)];
  size_t count = COUNT_OF(variants) - !libffi_variant.cif;
  for (size_t i = 0; i < count; i++) {
    loops[i] = (struct timed_loop){variants[i].map ? run_map_loop : run_libffi_loop, &variants[i], 0};
    check_pixel_averages(&loops[i], block_size);
  }
  time_loops(loops, count, 0.1);
  const char *name = format_label("pixel average, %zu x %zu packed into %zu lanes", block_size, block_size, lane_count);
  for (size_t i = 1; i < count; i++)
    report_row((struct row){name, "ns", peers[i], loops[0].nanoseconds, loops[i].nanoseconds, AT_LEAST,
                            .goal = variants[i].map ? 2 : 20});
  for (size_t i = 0; i < count; i++)
    vffi_map_free(variants[i].map);
}

void time_pixel_averaging(struct benchmark *benchmark) {
  for (size_t i = 0; i < 3 * HEIGHT * PITCH; i++)
    ((uint8_t *)frames)[i] = (uint8_t)combine_hash(i, 0);
  struct libffi libffi;
  struct libffi_signature signature = {};
  const char *load_error = open_libffi(&libffi, benchmark->libffi_path);
  if (load_error)
    fprintf(stderr, "skipped the 'libffi per element' rows: %s\n", load_error);
  else if (!prepare_libffi_signature(&signature, &libffi, (struct vffi_target){.abi = vffi_host_abi()},
                                     build_binary_signature(benchmark->types, vffi_scalar(VFFI_UCHAR))))
    exit_with_error("--libffi '%s' cannot prepare a cif for unsigned char(unsigned char, unsigned char)",
                    benchmark->libffi_path);
  for (size_t block_size = 8; block_size <= 16; block_size *= 2)
    time_pixel_block(benchmark->types, block_size,
                     (struct variant){.libffi = &libffi, .cif = load_error ? nullptr : signature.cif});
  release_libffi_signature(&signature);
}
#else
void time_pixel_averaging(struct benchmark *) {
  fputs("skipped the pixel average rows: their functions require x86-64\n", stderr);
}
#endif
