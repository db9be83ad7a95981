/* Finds SIMD variants by the Vector Function ABIs of x86-64 and AArch64. A variant's symbol is
 * `_ZGV<isa><mask><lanes><parameters>_<name>`. */
#include <string.h>

#include "engine/runtime/host_cpu.h"
#include "vffi_names.h"

struct extension {
  char letter;
  enum vffi_isa isa;
  enum cpu_level level;
  size_t integer_bytes, floating_bytes; /* register size; 0 if scalable */
};

/* The ISA extensions, in descending order of preference. */
static const struct extension extensions[] = {
#ifdef __x86_64__
    {'e', VFFI_ISA_AVX512, CPU_AVX512, 64, 64},
    {'d', VFFI_ISA_AVX, CPU_AVX2, 32, 32},
    {'c', VFFI_ISA_AVX, CPU_AVX, 16, 32},
    {'b', VFFI_ISA_BASE, CPU_BASE, 16, 16},
#else
    {'s', VFFI_ISA_SVE, CPU_BASE, 0, 0},
    {'n', VFFI_ISA_BASE, CPU_BASE, 16, 16},
#endif
};

struct variant_search {
  struct vffi_types *types;
  const struct vffi_variant_query *query;
  size_t min_data_size, max_data_size; /* the narrowest and widest data size (NDS, WDS), uniform parameters included */
  size_t min_lane_size;
  bool has_equal_lane_sizes; /* all vector parameters and the result have the same lane size */
  size_t sve_bytes;
  char *symbol;
};

struct candidate {
  const struct extension *extension;
  size_t lane_count;
  bool is_masked;
  bool is_length_agnostic;
};

static bool is_uniform_parameter(const struct variant_search *search, size_t value) {
  return value && (search->query->uniform >> (value - 1)) & 1;
}

/* Returns the lane type for scalar `type`. ACLE has no plain char or long long vectors, so those kinds are replaced. */
static const struct vffi_type *get_lane_type(const struct vffi_type *type) {
  enum vffi_kind kind = type->kind == VFFI_ENUM ? type->element->kind : type->kind;
  if (kind == VFFI_LLONG || kind == VFFI_ULLONG)
    kind = kind == VFFI_LLONG ? VFFI_LONG : VFFI_ULONG;
  return vffi_scalar(kind == VFFI_CHAR ? VFFI_UCHAR : kind);
}

/* Returns the lane size of `type` in bytes, or 0 if `type` cannot be the lane type of a SIMD variant. */
static size_t get_variant_lane_size(const struct vffi_type *type) {
  size_t size = get_lane_type(type) ? get_lane_size(get_lane_type(type)) : 0;
  return size <= 8 ? size : 0;
}

static bool compute_data_sizes(struct variant_search *search) {
  const struct vffi_signature *scalar = search->query->signature;
  search->min_data_size = search->min_lane_size = 8;
  search->has_equal_lane_sizes = true;
  for (size_t i = 0; i <= scalar->count; i++) {
    const struct vffi_type *type = get_value_type(scalar, i);
    size_t size = get_variant_lane_size(type);
    if (!size && !is_uniform_parameter(search, i))
      return vf_report_error(
          &search->types->error, VFFI_UNSUPPORTED,
          "value %zu of 'query->signature' (0 is the result) is %s, which is not a supported lane type", i,
          vf_get_type_label(type));
    search->has_equal_lane_sizes &= is_uniform_parameter(search, i) || size == get_variant_lane_size(scalar->result);
    search->min_data_size = get_min_size(search->min_data_size, size ? size : 8);
    search->min_lane_size = get_min_size(search->min_lane_size, is_uniform_parameter(search, i) ? 8 : size);
    /* The Vector Function ABI uses the pointee size of a uniform pointer, but a vffi_type has no pointee. */
    if (type->kind != VFFI_POINTER)
      search->max_data_size = get_max_size(search->max_data_size, size ? size : 8);
  }
  return true;
}

static size_t count_register_lanes(const struct extension *extension, const struct vffi_type *type) {
  return count_lanes(is_floating(type) ? extension->floating_bytes : extension->integer_bytes, get_lane_type(type));
}

static size_t count_parameters(const struct variant_search *search, struct candidate candidate) {
  size_t count = candidate.is_masked;
  for (size_t i = 1; i <= search->query->signature->count; i++) {
    const struct vffi_type *type = get_value_type(search->query->signature, i);
    count += is_uniform_parameter(search, i)
                 ? 1
                 : get_max_size(candidate.lane_count / count_register_lanes(candidate.extension, type), 1);
  }
  return count;
}

/* Whether the CPU and vffi_map support `candidate`. Excludes unpacked SVE vectors, padded Advanced SIMD vectors, x86-64
 * results in multiple registers (on which compilers differ), and over VFFI_MAX_MAP_PARAMS parameters. */
static bool is_supported_candidate(const struct variant_search *search, struct candidate candidate) {
  const struct vffi_type *result = search->query->signature->result;
  if (candidate.extension->level > vf_get_cpu_level())
    return false;
  if (candidate.extension->letter == 's')
    return candidate.is_masked && search->has_equal_lane_sizes &&
           search->max_data_size == get_variant_lane_size(result) &&
           candidate.lane_count * search->max_data_size == search->sve_bytes;
  if (candidate.is_length_agnostic || !is_power_of_two(candidate.lane_count))
    return false;
  if (candidate.extension->letter == 'n')
    return candidate.lane_count * (candidate.is_masked ? search->min_data_size : search->min_lane_size) >= 8 &&
           candidate.lane_count * search->min_data_size <= 16;
  return candidate.lane_count <= count_register_lanes(candidate.extension, result) &&
         count_parameters(search, candidate) <= VFFI_MAX_MAP_PARAMS;
}

static void format_symbol(const struct variant_search *search, struct candidate candidate) {
  char *end =
      search->symbol + sprintf(search->symbol, "_ZGV%c%c", candidate.extension->letter, "NM"[candidate.is_masked]);
  end += candidate.is_length_agnostic ? sprintf(end, "x") : sprintf(end, "%zu", candidate.lane_count);
  for (size_t i = 1; i <= search->query->signature->count; i++)
    *end++ = is_uniform_parameter(search, i) ? 'u' : 'v';
  sprintf(end, "_%s", search->query->name);
}

/* Returns the vector type that `candidate` uses for scalar `type`. Lanes that exceed one register are passed in
 * `*part_count` parameters on x86-64, and as an "extended short vector", a struct, on AArch64. */
static const struct vffi_type *build_vector_type(const struct variant_search *search, struct candidate candidate,
                                                 const struct vffi_type *type, size_t *part_count) {
  *part_count = 1;
  if (candidate.extension->letter == 's')
    return vffi_scalable(search->types, get_lane_type(type), 1);
  size_t lanes = get_max_size(get_min_size(candidate.lane_count, count_register_lanes(candidate.extension, type)), 1);
  const struct vffi_type *vector = vffi_vector(search->types, get_lane_type(type), lanes);
  if (candidate.extension->letter == 'n' && lanes < candidate.lane_count) {
    struct vffi_member member = {.type = vffi_array(search->types, vector, candidate.lane_count / lanes)};
    return vffi_struct(search->types, &member, 1);
  }
  *part_count = candidate.lane_count / lanes;
  return vector;
}

static const struct vffi_type *build_mask_type(const struct variant_search *search, struct candidate candidate) {
  static const enum vffi_kind by_size[] = {VFFI_UCHAR, VFFI_USHORT, VFFI_UINT, VFFI_ULONG};
  size_t part_count = 0;
  switch (candidate.extension->letter) {
  case 's':
    return vffi_scalable(search->types, vffi_scalar(VFFI_BOOL), 1);
  case 'n':
    return build_vector_type(search, candidate, vffi_scalar(by_size[__builtin_ctzl(search->min_data_size)]),
                             &part_count);
  case 'e':
    return vffi_scalar(candidate.lane_count > 32 ? VFFI_ULONG : VFFI_UINT);
  default:
    return build_vector_type(search, candidate, search->query->signature->result, &part_count);
  }
}

static const struct vffi_variant *create_variant(const struct variant_search *search, struct candidate candidate,
                                                 vffi_fn fn) {
  const struct vffi_signature *scalar = search->query->signature;
  struct vffi_vector_function function = {
      .fn = fn,
      .target = {.abi = vffi_host_abi(),
                 .isa = candidate.extension->isa,
                 .sve_bits = candidate.extension->letter == 's' ? (unsigned)(8 * search->sve_bytes) : 0},
      .is_masked = candidate.is_masked};
  const struct vffi_type *params[VFFI_MAX_MAP_PARAMS];
  size_t count = 0;
  size_t part_count = 0;
  for (size_t i = 1; i <= scalar->count; i++) {
    part_count = 1;
    const struct vffi_type *type = get_value_type(scalar, i);
    type = is_uniform_parameter(search, i) ? type : build_vector_type(search, candidate, type, &part_count);
    function.invariant |= (uint32_t)is_uniform_parameter(search, i) << count;
    while (part_count--)
      params[count++] = type;
  }
  if (candidate.is_masked)
    params[count++] = build_mask_type(search, candidate);
  function.signature =
      vffi_function(search->types, build_vector_type(search, candidate, scalar->result, &part_count), params, count);
  if (candidate.extension->letter == 'n')
    function.signature = vffi_declared(search->types, function.signature, VFFI_DECLARED_VECTOR_PCS);
  struct vffi_variant *variant = function.signature ? vf_allocate_memory(search->types, sizeof *variant) : nullptr;
  if (variant)
    *variant = (struct vffi_variant){function, search->symbol, candidate.lane_count};
  return variant;
}

static const struct vffi_variant *find_widest_variant(const struct variant_search *search) {
  const struct vffi_variant_query *query = search->query;
  size_t max_lanes = query->max_lanes ? get_min_size(query->max_lanes, VFFI_MAX_VECTOR) : VFFI_MAX_VECTOR;
  for (size_t lanes = max_lanes; lanes > 1; lanes--) {
    for (size_t i = 0; i < 4 * COUNT_OF(extensions); i++) {
      struct candidate candidate = {&extensions[i / 4], lanes, i & 2, i & 1};
      if (!is_supported_candidate(search, candidate))
        continue;
      format_symbol(search, candidate);
      void *address = query->lookup(query->library, search->symbol);
      if (address)
        return create_variant(search, candidate, (vffi_fn)address);
    }
  }
  return vf_report_error(
      &search->types->error, VFFI_UNSUPPORTED,
      "'query->lookup' found no variant of '%.200s' with at most %zu lanes that the host CPU supports", query->name,
      max_lanes);
}

const struct vffi_variant *vffi_find_variant(struct vffi_types *types, const struct vffi_variant_query *query) {
  if (!types || (query && !validate_not_null(types, query->signature, "query->signature")))
    return nullptr;
  if (!query)
    return vf_report_error(&types->error, VFFI_INVALID, "'query' is NULL");
  if (!query->name || !query->lookup)
    return vf_report_error(&types->error, VFFI_INVALID, "'query->%s' is NULL", query->name ? "lookup" : "name");
  if (query->signature->variadic)
    return vf_report_error(&types->error, VFFI_INVALID,
                           "'query->signature' of '%.200s' is variadic; expected a fixed parameter list", query->name);
  if (query->signature->count >= VFFI_MAX_MAP_PARAMS)
    return vf_report_error(&types->error, VFFI_TOO_LARGE,
                           "'query->signature' of '%.200s' has %zu parameters; the limit is %d", query->name,
                           query->signature->count, VFFI_MAX_MAP_PARAMS - 1);
  struct variant_search search = {
      .types = types,
      .query = query,
      .sve_bytes = vffi_host_sve_bits() / 8,
      .symbol = vf_allocate_memory(types, sizeof "_ZGVsM256_" + query->signature->count + strlen(query->name))};
  return search.symbol && compute_data_sizes(&search) ? find_widest_variant(&search) : nullptr;
}
