/* The callees for one vector type. callees.c instantiates this template GROUP_COUNT times, and the compilers under test
 * build it. These macros must be defined: GROUP (a name suffix), SHAPE, LANE, ARITHMETIC, MINIMUM, MAXIMUM, IS_FLOATING
 * and LANES. Optional macros: SCALABLE (an SVE type), VARIANT (a Vector Function ABI name prefix) and CLONES (an OpenMP
 * pragma). The enumerators match vffi_operation and lane_task. */
#ifndef NAME
#define PASTE_EXPANDED(a, b) a##_##b
#define PASTE(a, b) PASTE_EXPANDED(a, b)
#define NAME(name) PASTE(name, GROUP)
#define QUOTE_EXPANDED(text) #text
#define QUOTE(text) QUOTE_EXPANDED(text)
#define V NAME(vector)
#define FOR_EACH_LANE(i) for (unsigned i = 0; i < LANES; i++)
#ifdef __clang__
#define CALLEE __attribute__((overloadable))
#else
#define CALLEE
#endif
#define HELPER static __attribute__((noinline))

enum { ADD, MIN, MAX, MUL, AND, OR, XOR };
enum { BROADCAST = 3, SHUFFLE, SHUFFLE_XOR, REDUCE, INCLUSIVE, EXCLUSIVE };
typedef unsigned ballot_mask __attribute__((vector_size(16)));
unsigned long call_count;
#endif

#if defined(SCALABLE)
typedef SCALABLE V;
#define DECLARE(name) _Alignas(16) LANE name[LANES]
#define AS_VECTOR(name) (*(V *)name)
#else
#if LANES & (LANES - 1)
typedef LANE V __attribute__((ext_vector_type(LANES)));
#else
typedef LANE V __attribute__((vector_size(LANES * sizeof(LANE))));
#endif
#define DECLARE(name) V name
#define AS_VECTOR(name) name
#endif
#define UNPACK(name, value)                                                                                            \
  DECLARE(name);                                                                                                       \
  AS_VECTOR(name) = value

const int NAME(shape)[] = {SHAPE};

HELPER LANE NAME(combine_lanes)(int operation, LANE a, LANE b) {
  LANE c = a;
  if (operation == ADD)
    c = (LANE)((ARITHMETIC)a + (ARITHMETIC)b);
  else if (operation == MUL)
    c = (LANE)((ARITHMETIC)a * (ARITHMETIC)b);
#if IS_FLOATING
  else if (a != a || (a == b && !__builtin_signbit((double)a) == (operation == MIN)))
    c = b;
#else
  else if (operation >= AND)
    c = operation == AND ? a & b : operation == OR ? a | b : a ^ b;
#endif
  else if (operation == MIN ? b < a : b > a)
    c = b;
#if IS_FLOATING
  if (c != c)
    c = (LANE)__builtin_nanf("");
#endif
  return c;
}

CALLEE V NAME(scan_lanes)(V value, int operation, int task) {
  const LANE identities[] = {0, MAXIMUM, MINIMUM, 1, (LANE)-1, 0, 0};
  UNPACK(x, value);
  UNPACK(result, value);
  x[0] = NAME(combine_lanes)(MIN, x[0], x[0]); /* canonicalizes a NaN */
  for (unsigned span = 1; span < LANES; span *= 2)
    FOR_EACH_LANE(i) if (i & span) x[i] = NAME(combine_lanes)(operation, x[(i & -span) - 1], x[i]);
  FOR_EACH_LANE(i)
  result[i] = task == REDUCE ? x[LANES - 1] : task == INCLUSIVE ? x[i] : i ? x[i - 1] : identities[operation];
  return AS_VECTOR(result);
}

CALLEE V NAME(move_lanes)(V value, void *sources, int task) {
  UNPACK(x, value);
  UNPACK(result, value);
  FOR_EACH_LANE(i) {
    unsigned source = (unsigned)((unsigned long *)sources)[task == BROADCAST ? 0 : i];
    source ^= task == SHUFFLE_XOR ? i : 0;
    if (source < LANES)
      result[i] = x[source];
  }
  return AS_VECTOR(result);
}

CALLEE _Bool NAME(compute_vote)(V value, _Bool requires_all) {
  UNPACK(x, value);
  FOR_EACH_LANE(i) if ((x[i] != 0) != requires_all) return !requires_all;
  return requires_all;
}

CALLEE ballot_mask NAME(compute_ballot)(V value) {
  UNPACK(x, value);
  ballot_mask mask = {0};
  FOR_EACH_LANE(i) mask[i / 32 % 4] |= (unsigned)(x[i] != 0) << (i % 32);
  return mask;
}

/* A convergent function: every lane gets the sum of the lanes whose index is at most `last`. */
CALLEE V NAME(sum_lanes_up_to)(V value, V indices, LANE last) {
  UNPACK(x, value);
  UNPACK(index, indices);
  FOR_EACH_LANE(i) x[i] = index[i] <= last ? x[i] : 0;
  call_count++;
  return NAME(scan_lanes)(AS_VECTOR(x), ADD, REDUCE);
}

#define SCALED(a, b, factor) NAME(combine_lanes)(ADD, NAME(combine_lanes)(MUL, a, factor), b)

CALLEE V NAME(scale_vector)(V first, V second, LANE factor) {
  UNPACK(a, first);
  UNPACK(b, second);
  FOR_EACH_LANE(i) a[i] = SCALED(a[i], b[i], factor);
  call_count++;
  return AS_VECTOR(a);
}

#ifdef VARIANT
/* An SVE vector variant also receives a predicate as its last argument. scale_variant does not use or declare it. */
#if defined(__aarch64__) && !defined(SCALABLE)
#define VARIANT_CONVENTION __attribute__((aarch64_vector_pcs))
#else
#define VARIANT_CONVENTION
#endif
VARIANT_CONVENTION V NAME(scale_variant)(V, V, LANE) __asm__(VARIANT "vvu_" QUOTE(NAME(explicit)));
VARIANT_CONVENTION V NAME(scale_variant)(V first, V second, LANE factor) {
  return NAME(scale_vector)(first, second, factor);
}

/* GCC generates and mangles the vector variants of scale_scalar, as the OpenMP pragma CLONES requests. */
#ifdef CLONES
_Pragma(CLONES) LANE NAME(scale_scalar)(LANE a, LANE b, LANE factor) {
  return SCALED(a, b, factor);
}
#endif
#endif

#undef GROUP
#undef SHAPE
#undef LANE
#undef ARITHMETIC
#undef MINIMUM
#undef MAXIMUM
#undef IS_FLOATING
#undef LANES
#undef SCALABLE
#undef VARIANT
#undef CLONES
#undef DECLARE
#undef AS_VECTOR
