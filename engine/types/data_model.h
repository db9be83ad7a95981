/* Data models. A model is one system's type sizes plus the layout rules that its ABI document leaves unspecified.
 * vf_make_rules selects the model of each compiler profile. All data is read-only. */
#pragma once

#include <limits.h>

#include "vffi.h"

/* The models of one system are adjacent. The first is the system's base model, whose `layout_rules` is 0. */
enum data_model {
  MODEL_X86_64,
  MODEL_X86_64_GCC,
  MODEL_X86_64_GCC_AVX,
  MODEL_X86_64_GCC_AVX512,
  MODEL_X86_64_CLANG,
  MODEL_AARCH64,
  MODEL_AARCH64_GCC,
  MODEL_APPLE,
  MODEL_MICROSOFT,
  MODEL_COUNT
};

/* A bit for each data_model. */
typedef uint32_t model_set;
static_assert(MODEL_COUNT <= sizeof(model_set) * CHAR_BIT);

enum layout_rule { RULE_GCC_BIT_FIELDS = 1 << 0, RULE_PACKED_X87_LANES = 1 << 1 };

static const struct data_model_definition {
  enum data_model base_model;
  unsigned layout_rules;
  /* The ISA level's vector register size in bytes, if one of `layout_rules` depends on it; otherwise 0. */
  unsigned vector_register_size;
} data_models[MODEL_COUNT] = {
    [MODEL_X86_64] = {MODEL_X86_64, 0, 0},
    [MODEL_X86_64_GCC] = {MODEL_X86_64, RULE_GCC_BIT_FIELDS, 16},
    [MODEL_X86_64_GCC_AVX] = {MODEL_X86_64, RULE_GCC_BIT_FIELDS, 32},
    [MODEL_X86_64_GCC_AVX512] = {MODEL_X86_64, RULE_GCC_BIT_FIELDS, 64},
    [MODEL_X86_64_CLANG] = {MODEL_X86_64, RULE_PACKED_X87_LANES, 0},
    [MODEL_AARCH64] = {MODEL_AARCH64, 0, 0},
    [MODEL_AARCH64_GCC] = {MODEL_AARCH64, RULE_GCC_BIT_FIELDS, 16},
    [MODEL_APPLE] = {MODEL_APPLE, 0, 0},
    [MODEL_MICROSOFT] = {MODEL_MICROSOFT, 0, 0},
};

static const enum data_model abi_models[] = {[VFFI_X86_64_SYSV] = MODEL_X86_64,
                                             [VFFI_X86_64_WIN64] = MODEL_X86_64,
                                             [VFFI_X86_64_VECTORCALL] = MODEL_MICROSOFT,
                                             [VFFI_AARCH64_AAPCS64] = MODEL_AARCH64,
                                             [VFFI_AARCH64_APPLE] = MODEL_APPLE};

[[nodiscard]] bool vf_validate_abi(enum vffi_abi abi, struct vffi_error *error);

/* The base model of `abi`, which must be valid. */
static inline enum data_model get_abi_model(enum vffi_abi abi) {
  return abi_models[abi];
}

static inline enum data_model get_base_model(enum data_model model) {
  return data_models[model].base_model;
}

static inline bool has_layout_rule(enum data_model model, enum layout_rule rule) {
  return data_models[model].layout_rules & rule;
}

static inline bool is_aarch64_model(enum data_model model) {
  return get_base_model(model) == MODEL_AARCH64 || model == MODEL_APPLE;
}

static inline bool is_aarch64_abi(enum vffi_abi abi) {
  return is_aarch64_model(get_abi_model(abi));
}
