/* The header that the abi_conformance_test rule of tools/tests checks. It needs the preprocessor. */
#ifndef LANES
#define LANES 2
#endif

typedef float lanes __attribute__((vector_size(LANES * sizeof(float))));

struct sample {
  lanes value;
  long time;
};

struct sample blend(struct sample a, lanes weights);
lanes scale(lanes value, double factor);
long count(const struct sample *samples, unsigned length);
