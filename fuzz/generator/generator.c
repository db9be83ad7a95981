#include "fuzz/generator/generator.h"

#include "fuzz/generator/type_generator.h"

/* The sum of 16 leading scalar arguments, the largest `argument_count_limits` value, and 2 trailing sentinels. */
constexpr size_t MAX_ARGUMENTS = 48;

/* The `unsupported_features` of a portable grammar: a fixed set, so that a seed gives one signature on all targets. */
constexpr unsigned NONPORTABLE_FEATURES =
    VFFI_HAS_FLOAT128 | VFFI_HAS_WIDE_BIT_INT | VFFI_HAS_ENUM_LANES | VFFI_HAS_SCALABLE | DECLARED_CONVENTIONS;

static unsigned choose_swarm_features(struct type_generator *generator) {
  unsigned features = 0;
  for (size_t i = 0; i < COUNT_OF(swarm_choices); i++)
    if (draw_bool(generator, swarm_choices[i].percent) &&
        !(swarm_choices[i].required_vffi_features & generator->grammar.unsupported_features))
      features |= swarm_choices[i].feature;
  /* Only GCC supports enum lanes, and some GCC versions lack odd lane counts, __bf16 or _BitInt. */
  if (features & SWARM_ENUM_LANES)
    features &= ~(SWARM_ODD_LANE_COUNTS | SWARM_BF16 | SWARM_BIT_INT);
  return generator->grammar.is_portable_signature ? features & ~(SWARM_BIT_FIELDS | SWARM_LONG_DOUBLE_LANES) : features;
}

static const struct vffi_signature *generate_function_type(struct type_generator *generator) {
  const struct vffi_type *result =
      draw_bool(generator, VOID_RESULT_PERCENT) ? vffi_scalar(VFFI_VOID) : generate_type(generator);
  const struct vffi_type *params[MAX_ARGUMENTS];
  size_t count = 0;
  /* Leading scalars exhaust one register class, so that later arguments get the last register or a stack slot. */
  const struct vffi_type *register_classes[] = {vffi_scalar(VFFI_LONG), vffi_scalar(VFFI_DOUBLE)};
  for (size_t i = 0; i < COUNT_OF(register_classes); i++)
    if (draw_bool(generator, FILLER_ARGUMENTS_PERCENT))
      for (size_t remaining = 3 + draw_index(generator, 6); remaining; remaining--)
        params[count++] = register_classes[i];
  if (!draw_bool(generator, NO_ARGUMENTS_PERCENT))
    for (size_t remaining = 1 + draw_index(generator, DRAW_WEIGHTED(generator, argument_count_limits)); remaining;
         remaining--)
      params[count++] = generate_type(generator);
  /* Sentinel arguments detect whether earlier arguments consumed the wrong number of registers of either class. */
  if (draw_bool(generator, SENTINEL_ARGUMENTS_PERCENT))
    for (size_t i = 0; i < COUNT_OF(register_classes); i++)
      params[count++] = register_classes[i];
  if (!count || !draw_bool(generator, VARIADIC_PERCENT) || generator->grammar.unsupported_features & VFFI_HAS_ELLIPSIS)
    return vffi_function(generator->types, result, params, count);
  size_t named_count = 1 + draw_index(generator, count);
  /* C17 7.16.1.4: the default argument promotions must not change the last named or any variadic argument. */
  for (size_t i = named_count - 1; i < count; i++)
    if (params[i] && is_promotable_type(params[i]))
      params[i] = vffi_scalar(params[i]->kind == VFFI_FLOAT ? VFFI_DOUBLE : VFFI_INT);
  return vffi_variadic(generator->types, result, params, count, named_count);
}

const struct vffi_signature *generate_signature(struct vffi_types *types, uint64_t seed, struct grammar grammar) {
  if (grammar.is_portable_signature)
    grammar.unsupported_features = NONPORTABLE_FEATURES;
  struct type_generator generator = {.types = types, .prng = {seed}, .grammar = grammar};
  generator.swarm_features = choose_swarm_features(&generator);
  const struct vffi_signature *signature = generate_function_type(&generator);
  /* GCC rejects aarch64_vector_pcs on a function with SVE types. */
  if (!(grammar.unsupported_features & VFFI_DECLARED_VECTOR_PCS) && !(generator.swarm_features & SWARM_SCALABLE) &&
      draw_bool(&generator, VECTOR_PCS_PERCENT))
    return vffi_declared(types, signature, VFFI_DECLARED_VECTOR_PCS);
  return signature;
}
