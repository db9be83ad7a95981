#include "fuzz/simd_checks/reference.h"

#include <math.h>
#include <string.h>

#define IS_FLOATING(type) ((type)0.5 != 0)
#define DESCRIBE(kind, type, arithmetic, minimum, maximum, acle)                                                       \
  {kind, sizeof(type), (kind) >= VFFI_FLOAT16, #type, #arithmetic, #minimum, #maximum, #acle},
const struct lane_type lane_types[LANE_TYPE_COUNT] = {FOR_EACH_LANE(DESCRIBE)};

const char *const task_names[LANE_TASK_COUNT] = {"any",         "all",    "ballot",         "broadcast",     "shuffle",
                                                 "shuffle_xor", "reduce", "inclusive scan", "exclusive scan"};
const char *const operation_names[VFFI_XOR + 1] = {"add", "min", "max", "mul", "and", "or", "xor"};

/* The loops are specialized for each type and operation, because the benchmark uses them as its scalar baseline. */
#define SPECIALIZED static inline __attribute__((always_inline))

/* NOLINTBEGIN(bugprone-macro-parentheses): these arguments are types */
#define DEFINE_ARITHMETIC(K, T, A, minimum, maximum, acle)                                                             \
  SPECIALIZED T combine_lanes_##K(enum vffi_operation operation, T a, T b) {                                           \
    if (operation == VFFI_ADD || operation == VFFI_MUL)                                                                \
      return (T)(operation == VFFI_ADD ? (A)a + (A)b : (A)a * (A)b);                                                   \
    if (operation == VFFI_AND || operation == VFFI_OR)                                                                 \
      return (T)(operation == VFFI_AND ? (uint64_t)a & (uint64_t)b : (uint64_t)a | (uint64_t)b);                       \
    if (operation == VFFI_XOR)                                                                                         \
      return (T)((uint64_t)a ^ (uint64_t)b);                                                                           \
    if (IS_FLOATING(T) && (isnan((double)a) || isnan((double)b)))                                                      \
      return isnan((double)a) ? b : a;                                                                                 \
    bool is_less = IS_FLOATING(T) && a == b ? signbit((double)a) != 0 : a < b;                                         \
    return is_less == (operation == VFFI_MIN) ? a : b;                                                                 \
  }                                                                                                                    \
  SPECIALIZED T canonicalize_nan_##K(T a) {                                                                            \
    return IS_FLOATING(T) && isnan((double)a) ? (T)(IS_FLOATING(T) ? NAN : 0) : a;                                     \
  }                                                                                                                    \
  /* `partial_sums` has the totals of aligned power-of-two runs of lanes: one for each set bit of i + 1. */            \
  SPECIALIZED void scan_lanes_##K(enum vffi_operation operation, enum lane_task task, size_t lane_count, const T *x,   \
                                  T *result) {                                                                         \
    const T identities[] = {0, (T)(maximum), (T)(minimum), 1, (T) - 1, 0, 0};                                          \
    bool is_order_dependent = IS_FLOATING(T) && (operation == VFFI_ADD || operation == VFFI_MUL);                      \
    T total = identities[operation];                                                                                   \
    T partial_sums[9];                                                                                                 \
    for (size_t i = 0, count = 0; i < lane_count; i++) {                                                               \
      if (task == TASK_EXCLUSIVE)                                                                                      \
        result[i] = canonicalize_nan_##K(total);                                                                       \
      total = is_order_dependent || (IS_FLOATING(T) && !i) ? x[i] : combine_lanes_##K(operation, total, x[i]);         \
      if (is_order_dependent) {                                                                                        \
        for (size_t run = i; run & 1 && count; run >>= 1)                                                              \
          total = combine_lanes_##K(operation, partial_sums[--count], total);                                          \
        partial_sums[count++] = total;                                                                                 \
        for (size_t k = count - 1; k && (task != TASK_REDUCE || i + 1 == lane_count); k--)                             \
          total = combine_lanes_##K(operation, partial_sums[k - 1], total);                                            \
      }                                                                                                                \
      if (task == TASK_INCLUSIVE)                                                                                      \
        result[i] = canonicalize_nan_##K(total);                                                                       \
    }                                                                                                                  \
    if (task == TASK_REDUCE)                                                                                           \
      *result = canonicalize_nan_##K(total);                                                                           \
  }

#define SCAN_WITH(K, operation_)                                                                                       \
  case operation_:                                                                                                     \
    if (request->task == TASK_REDUCE)                                                                                  \
      scan_lanes_##K(operation_, TASK_REDUCE, lane_count, x, result);                                                  \
    else                                                                                                               \
      scan_lanes_##K(operation_, request->task, lane_count, x, result);                                                \
    return

#define DEFINE_TASKS(K, T, A, minimum, maximum, acle)                                                                  \
  static void compute_vote_##K(const struct lane_request *request, void *result) {                                     \
    const T *x = request->value;                                                                                       \
    if (request->task != TASK_BALLOT) {                                                                                \
      size_t count = 0;                                                                                                \
      for (size_t i = 0; i < request->lane_count; i++)                                                                 \
        count += x[i] != 0;                                                                                            \
      *(bool *)result = request->task == TASK_ANY ? count > 0 : count == request->lane_count;                          \
      return;                                                                                                          \
    }                                                                                                                  \
    uint64_t words[2] = {};                                                                                            \
    for (size_t i = 0; i < request->lane_count; i++)                                                                   \
      words[i >= 64] |= (uint64_t)(x[i] != 0) << (i % 64);                                                             \
    memcpy(result, words, sizeof words);                                                                               \
  }                                                                                                                    \
  static void compute_move_##K(const struct lane_request *request, void *result) {                                     \
    move_lanes(request->task, request->lane_count, sizeof(T), request->sources, request->value, result);               \
  }                                                                                                                    \
  static void compute_scan_##K(const struct lane_request *request, void *result) {                                     \
    const T *x = request->value;                                                                                       \
    size_t lane_count = request->lane_count;                                                                           \
    switch (IS_FLOATING(T) ? request->operation % VFFI_AND : request->operation) {                                     \
      SCAN_WITH(K, VFFI_ADD);                                                                                          \
      SCAN_WITH(K, VFFI_MIN);                                                                                          \
      SCAN_WITH(K, VFFI_MAX);                                                                                          \
      SCAN_WITH(K, VFFI_MUL);                                                                                          \
      SCAN_WITH(K, VFFI_AND);                                                                                          \
      SCAN_WITH(K, VFFI_OR);                                                                                           \
      SCAN_WITH(K, VFFI_XOR);                                                                                          \
    default:                                                                                                           \
      return;                                                                                                          \
    }                                                                                                                  \
  }
/* NOLINTEND(bugprone-macro-parentheses) */

SPECIALIZED void move_lanes(enum lane_task task, size_t lane_count, size_t size, const uint32_t *sources,
                            const char *restrict value, char *restrict result) {
  if (task == TASK_BROADCAST) {
    for (size_t i = 0, source = *sources; source < lane_count && i < lane_count; i++)
      memcpy(result + (i * size), value + (source * size), size);
    return;
  }
  for (size_t i = 0; i < lane_count; i++) {
    size_t source = task == TASK_SHUFFLE ? sources[i] : sources[i] ^ i;
    if (source < lane_count)
      memcpy(result + (i * size), value + (source * size), size);
  }
}

FOR_EACH_LANE(DEFINE_ARITHMETIC)
FOR_EACH_LANE(DEFINE_TASKS)

void compute_reference_result(const struct lane_request *request, void *result) {
#define ROW(K, ...)                                                                                                    \
  [K] = {compute_vote_##K, compute_vote_##K, compute_vote_##K, compute_move_##K, compute_move_##K,                     \
         compute_move_##K, compute_scan_##K, compute_scan_##K, compute_scan_##K},
  static void (*const tasks[][LANE_TASK_COUNT])(const struct lane_request *, void *) = {FOR_EACH_LANE(ROW)};
  tasks[request->type->kind][request->task](request, result);
}

bool is_lane_less_or_equal(const struct lane_type *type, const void *a, const void *b) {
#define COMPARE(K, T, ...)                                                                                             \
  if (type->kind == (K))                                                                                               \
    return *(const T *)a <= *(const T *)b;
  FOR_EACH_LANE(COMPARE)
  return false;
}
