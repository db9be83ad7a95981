/* The probability distributions of the generator and the mutator. Any change here changes the signatures that a seed
 * produces, so stored runs would no longer resume to the same signatures. */
#pragma once

#include "fuzz/generator/prng.h"
#include "vffi.h"

/* Swarm testing: each signature enables a random subset of the features beyond standard C and ordinary vectors. With
 * all of them enabled, nearly every signature would be contested or unsupported by one of the compilers. */
enum swarm_feature : unsigned {
  SWARM_ODD_LANE_COUNTS = 1 << 0,
  SWARM_FLOAT16 = 1 << 1,
  SWARM_BF16 = 1 << 2,
  SWARM_FLOAT128 = 1 << 3,
  SWARM_COMPLEX = 1 << 4,
  SWARM_BIT_INT = 1 << 5,
  SWARM_BIT_FIELDS = 1 << 6,
  SWARM_PACKED = 1 << 7,
  SWARM_ALIGNED = 1 << 8,
  SWARM_EMPTY_TYPES = 1 << 9, /* empty records, zero-length arrays and flexible array members */
  SWARM_LONG_DOUBLE_LANES = 1 << 10,
  SWARM_ENUM_LANES = 1 << 11,
  SWARM_SCALABLE = 1 << 12,
  ALL_SWARM_FEATURES = (2 * SWARM_SCALABLE) - 1,
};

struct swarm_choice {
  unsigned feature, percent, required_vffi_features;
};

constexpr struct swarm_choice swarm_choices[] = {{SWARM_ODD_LANE_COUNTS, 8, 0},
                                                 {SWARM_FLOAT16, 14, 0},
                                                 {SWARM_BF16, 6, 0},
                                                 {SWARM_FLOAT128, 8, VFFI_HAS_FLOAT128},
                                                 {SWARM_COMPLEX, 14, 0},
                                                 {SWARM_BIT_INT, 7, 0},
                                                 {SWARM_BIT_FIELDS, 18, 0},
                                                 {SWARM_PACKED, 16, 0},
                                                 {SWARM_ALIGNED, 16, 0},
                                                 {SWARM_EMPTY_TYPES, 14, 0},
                                                 {SWARM_LONG_DOUBLE_LANES, 2, 0},
                                                 {SWARM_ENUM_LANES, 2, VFFI_HAS_ENUM_LANES},
                                                 {SWARM_SCALABLE, 30, VFFI_HAS_SCALABLE}};

/* The probability in percent of each random Boolean choice, given that its swarm_feature, if it has one, is enabled. */
// clang-format off
enum choice_percent : uint8_t {
  /* Signatures */
  VOID_RESULT_PERCENT = 8, FILLER_ARGUMENTS_PERCENT = 20, NO_ARGUMENTS_PERCENT = 2, SENTINEL_ARGUMENTS_PERCENT = 75,
  VARIADIC_PERCENT = 15, VECTOR_PCS_PERCENT = 8,
  /* Categories of types. SWARM_RECORD_PERCENT applies if a swarm feature that needs a record is enabled. */
  SCALABLE_PERCENT = 45, RECORD_PERCENT = 36, SWARM_RECORD_PERCENT = 55, NESTED_RECORD_PERCENT = 14,
  VECTOR_PERCENT = 28, NESTED_VECTOR_PERCENT = 16, POINTER_PERCENT = 4, FLOATING_PERCENT = 48,
  /* Scalars */
  EXTENDED_FLOATING_PERCENT = 50, COMPLEX_PERCENT = 45, PACKED_ENUM_PERCENT = 50, BIT_INT_PERCENT = 45,
  SIGNED_BIT_INT_PERCENT = 50, POWER_OF_TWO_WIDTH_PERCENT = 20,
  /* Vectors */
  LONG_DOUBLE_LANE_PERCENT = 40, ENUM_LANE_PERCENT = 40, BIT_INT_LANE_PERCENT = 12, EXTENDED_FLOATING_LANE_PERCENT = 30,
  REJECT_SINGLE_LANE_PERCENT = 60, ODD_LANE_COUNT_PERCENT = 60, SVE_PREDICATE_PERCENT = 28,
  SVE_SINGLE_VECTOR_PERCENT = 55,
  /* Records */
  HETEROGENEOUS_PERCENT = 75, UNION_PERCENT = 22, NO_MEMBERS_PERCENT = 14, ARRAY_MEMBER_PERCENT = 16,
  NESTED_ARRAY_PERCENT = 8, FLEXIBLE_ARRAY_PERCENT = 12, BIT_FIELD_PERCENT = 45, UNNAMED_BIT_FIELD_PERCENT = 30,
  ZERO_WIDTH_PERCENT = 45,
  /* Homogeneous records */
  HVA_PERCENT = 45, HVA_LANE_CHANGE_PERCENT = 30, HFA_BF16_PERCENT = 15, HOMOGENEOUS_NESTING_PERCENT = 12,
  HOMOGENEOUS_ARRAY_PERCENT = 12,
  /* Members of size zero */
  EMPTY_BIT_FIELD_PERCENT = 10, EMPTY_MEMBER_PERCENT = 18, EMPTY_STRUCT_PERCENT = 80, ZERO_LENGTH_ARRAY_PERCENT = 45,
  ZERO_LENGTH_VECTORS_PERCENT = 15, EMPTY_RECORD_ARRAY_PERCENT = 20,
  /* The probabilities of the `aligned` attribute. On records and members, `packed` is twice as probable. */
  ALIGNED_TYPEDEF_PERCENT = 14, ALIGNED_RECORD_PERCENT = 18, ALIGNED_MEMBER_PERCENT = 6,
  ALIGNED_EMPTY_RECORD_PERCENT = 10, ALIGNED_MUTANT_PERCENT = 40,
  /* Mutation and crossover */
  NO_SWARM_FEATURES_PERCENT = 50, WRAP_TYPE_PERCENT = 15, WRAP_IN_ARRAY_PERCENT = 25, WRAP_IN_UNION_PERCENT = 25,
  REPLACE_TYPE_PERCENT = 15, MUTATE_ELEMENT_PERCENT = 50, MUTATE_LANE_COUNT_PERCENT = 60, DUPLICATE_MEMBER_PERCENT = 30,
  INSERT_BIT_FIELD_PERCENT = 30, DUPLICATE_ARGUMENT_PERCENT = 40, INTEGER_FILLER_PERCENT = 50,
  TYPE_CROSSOVER_PERCENT = 50,
};
// clang-format on

/* ---- Weighted choices, as {weight, value}. A "limit" is the upper bound of a second, uniform choice. ---- */

typedef struct weighted_choice weight_table[];

constexpr weight_table argument_count_limits = {{35, 3}, {45, 7}, {18, 14}, {2, 30}};
/* Most records are small, because most ABI rules apply to values that fit in registers. */
constexpr weight_table member_counts = {{22, 1}, {42, 2}, {22, 3}, {10, 4}, {3, 5}, {1, 6}};
/* Long arrays test the sizes at which copies become loops, offsets overflow immediates, and stack frames span pages. */
constexpr weight_table array_length_limits = {{850, 4}, {130, 17}, {16, 300}, {3, 5000}, {1, 70000}};
constexpr weight_table bit_int_width_limits = {{20, 8}, {25, 33}, {20, 65}, {25, 128}, {8, 300}, {2, 2000}};
constexpr weight_table bit_field_width_limits = {{5, 8}, {4, 33}, {3, 2000}};
constexpr weight_table alignments = {{30, 1},  {30, 2}, {35, 4},  {40, 8},  {50, 16},
                                     {20, 32}, {8, 64}, {2, 256}, {1, 4096}};
constexpr weight_table vector_sizes = {{1, 1},   {2, 2},   {5, 4},   {50, 8}, {85, 16},
                                       {32, 32}, {22, 64}, {2, 128}, {1, 256}};
constexpr weight_table floating_kinds = {{20, VFFI_FLOAT}, {16, VFFI_DOUBLE}, {6, VFFI_LONG_DOUBLE}};
constexpr weight_table integer_kinds = {{4, VFFI_BOOL},   {4, VFFI_CHAR},    {3, VFFI_SCHAR}, {3, VFFI_UCHAR},
                                        {4, VFFI_SHORT},  {3, VFFI_USHORT},  {6, VFFI_INT},   {3, VFFI_UINT},
                                        {5, VFFI_LONG},   {2, VFFI_ULONG},   {1, VFFI_LLONG}, {1, VFFI_ULLONG},
                                        {3, VFFI_INT128}, {2, VFFI_UINT128}, {3, VFFI_ENUM}};
constexpr weight_table lane_kinds = {{60, VFFI_FLOAT}, {30, VFFI_DOUBLE}, {8, VFFI_CHAR},   {4, VFFI_SCHAR},
                                     {8, VFFI_UCHAR},  {10, VFFI_SHORT},  {6, VFFI_USHORT}, {16, VFFI_INT},
                                     {6, VFFI_UINT},   {8, VFFI_LONG},    {3, VFFI_ULONG},  {3, VFFI_LLONG},
                                     {2, VFFI_ULLONG}, {1, VFFI_INT128},  {1, VFFI_UINT128}};

enum record_mutation { INSERT_MEMBER, REMOVE_MEMBER, MUTATE_MEMBER, UNWRAP, TOGGLE_UNION, PACK_RECORD, PACK_MEMBER };
constexpr weight_table record_mutations = {{6, INSERT_MEMBER}, {3, REMOVE_MEMBER}, {8, MUTATE_MEMBER}, {1, UNWRAP},
                                           {2, TOGGLE_UNION},  {1, PACK_RECORD},   {1, PACK_MEMBER}};

enum signature_mutation { MUTATE_VALUE, ADD_VALUE, ADD_FILLERS, REMOVE_VALUE, SWAP_VALUES, MOVE_ELLIPSIS, TOGGLE_PCS };
constexpr weight_table signature_mutations = {{20, MUTATE_VALUE}, {6, ADD_VALUE},   {5, ADD_FILLERS},
                                              {5, REMOVE_VALUE},  {4, SWAP_VALUES}, {3, MOVE_ELLIPSIS},
                                              {1, TOGGLE_PCS}};
