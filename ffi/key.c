/* Validates and lays out ffi_types, and builds a `struct key`. This dominates the cost of ffi_prep_cif, so any check
 * that can be made on the key is deferred to translation.c.
 *
 * Each read_ function writes nodes at `next`, and returns the end of those nodes, or nullptr on failure. */
#include "ffi/key.h"

#include <stdatomic.h>

/* The limit on a key's length. Types may share members, so a few ffi_types can expand to exponentially many nodes. */
constexpr size_t MAX_KEY_NODES = (size_t)8 * VFFI_MAX_NODES;
constexpr size_t MAX_NODES_PER_TYPE = 3; /* excluding members, and including a NODE_REPEAT */
constexpr size_t VALIDATED_STRUCT_CAPACITY = 256;
constexpr uint64_t GOLDEN_RATIO = 0x9e3779b97f4a7c15U;

struct reader {
  const struct convention *convention;
  struct node *limit; /* MAX_NODES_PER_TYPE nodes can be written at any address below `limit` */
  bool is_buffer_full;
};

/* Fingerprints of validated structs above MAX_REGISTER_STRUCT_SIZE. A struct that is later modified in place may skip
 * validation, but is still passed correctly, because only its size and alignment determine its placement. */
static _Atomic uint64_t validated_structs[VALIDATED_STRUCT_CAPACITY];

/* Writes a node at `next` with one 64-bit store, so that store forwarding succeeds for the load in hash_nodes. */
static inline struct node *append_node(struct node *next, size_t size, size_t alignment, size_t code) {
  uint64_t word = size | alignment << 32 | code << 48;
  memcpy(next, &word, sizeof word);
  return next + 1;
}

static inline struct node *append_type_node(struct node *next, const ffi_type *type) {
  uint32_t alignment_and_code = 0;
  memcpy(&alignment_and_code, &type->alignment, sizeof alignment_and_code);
  return append_node(next, get_min_size(type->size, UINT32_MAX), alignment_and_code, 0);
}

/* Sets the layout of `type`. The release store makes `alignment` visible to any thread that loads a nonzero `size`. */
static void publish_layout(ffi_type *type, size_t size, size_t align) {
  __atomic_store_n(&type->alignment, (unsigned short)align, __ATOMIC_RELAXED);
  __atomic_store_n(&type->size, size, __ATOMIC_RELEASE);
}

static inline size_t load_published_size(const ffi_type *type) {
  return __atomic_load_n(&type->size, __ATOMIC_ACQUIRE);
}

static inline size_t get_run_length(ffi_type *const *elements) {
  size_t count = 1;
  while (elements[count] == *elements)
    count++;
  return count;
}

static struct node *read_vector(const struct reader *reader, struct node *next, ffi_type *vector) {
  const ffi_type *lane = vector->elements ? vector->elements[0] : nullptr;
  if (!lane || !is_code_in_set(lane->type, LANE_CODES) || !lane->size || lane->size > 8)
    return nullptr;
  size_t count = get_run_length(vector->elements);
  for (; vector->elements[count]; count++)
    if (vector->elements[count]->type != lane->type || vector->elements[count]->size != lane->size)
      return nullptr;
  size_t size = round_up_to_power_of_two(count * lane->size);
  if (size > reader->convention->max_vector_size)
    return nullptr;
  if (!load_published_size(vector))
    publish_layout(vector, size, get_min_size(size, reader->convention->max_vector_align));
  return vector->size == size ? append_node(append_type_node(next, vector), count, 0, lane->type) : nullptr;
}

static struct node *read_complex(struct node *next, const ffi_type *number) {
  const ffi_type *part = number->elements ? number->elements[0] : nullptr;
  return part && is_code_in_set(part->type, SCALAR_CODES)
             ? append_node(append_type_node(next, number), 2, 0, part->type)
             : nullptr;
}

static struct node *read_struct(struct reader *reader, struct node *next, ffi_type *type, unsigned depth);

[[gnu::always_inline]] static inline struct node *read_type(struct reader *reader, struct node *next, ffi_type *type,
                                                            unsigned depth) {
  if (__builtin_expect(next >= reader->limit, false)) {
    reader->is_buffer_full = true;
    return nullptr;
  }
  if (__builtin_expect(is_code_in_set(type->type, SCALAR_CODES), true))
    return append_type_node(next, type);
  if (type->type == FFI_TYPE_STRUCT)
    return read_struct(reader, next, type, depth + 1);
  if (type->type == FFI_TYPE_VECTOR)
    return read_vector(reader, next, type);
  return type->type == FFI_TYPE_COMPLEX ? read_complex(next, type) : nullptr;
}

/* Python's ctypes describes a nested struct without fields by size 0 and an empty `elements` array. */
static inline bool is_empty_struct(const ffi_type *type) {
  return !load_published_size(type) && type->type == FFI_TYPE_STRUCT && type->elements && !*type->elements;
}

static struct node *read_members(struct reader *reader, struct node *next, const ffi_type *type, unsigned depth) {
  size_t count = 0;
  for (ffi_type **member = type->elements; member && *member; member += count) {
    count = get_run_length(member);
    if (is_empty_struct(*member))
      continue;
    next = read_type(reader, next, *member, depth);
    if (!next)
      return nullptr;
    if (count > 1) /* if `count` is clamped, the struct is so large that the key omits its members */
      next = append_node(next, get_min_size(count, MAX_REGISTER_STRUCT_SIZE), 0, NODE_REPEAT);
  }
  return next;
}

/* Lays out struct `type`, aligning each member to its `alignment`. Stores member offsets in `offsets` if not null. */
static bool lay_out_struct(ffi_type *type, size_t *offsets) {
  size_t end = 0;
  size_t align = 1;
  for (size_t i = 0; type->elements && type->elements[i]; i++) {
    const ffi_type *member = type->elements[i];
    if (!member->size || !is_power_of_two(member->alignment) || member->size > PTRDIFF_MAX - end)
      return false;
    end = round_up(end, member->alignment);
    if (offsets)
      offsets[i] = end;
    end += member->size;
    align = get_max_size(align, member->alignment);
  }
  if (end)
    publish_layout(type, round_up(end, align), align);
  return end;
}

static inline uint64_t compute_fingerprint(const struct reader *reader, const ffi_type *type) {
  uint64_t address_hash = ((uintptr_t)type->elements * GOLDEN_RATIO) + (uintptr_t)reader->convention;
  uintptr_t first = type->elements ? (uintptr_t)*type->elements : 0;
  return (address_hash ^ (first << 16) ^ type->size) * GOLDEN_RATIO;
}

static inline _Atomic uint64_t *get_fingerprint_slot(uint64_t fingerprint) {
  return &validated_structs[(fingerprint >> 56) % VALIDATED_STRUCT_CAPACITY];
}

static inline bool is_fingerprint_cached(uint64_t fingerprint) {
  return atomic_load_explicit(get_fingerprint_slot(fingerprint), memory_order_relaxed) == fingerprint;
}

/* The VFFI_MAX_DEPTH limit on `depth` also terminates the recursion for a `type` that contains itself. */
static struct node *read_struct(struct reader *reader, struct node *next, ffi_type *type, unsigned depth) {
  struct node *end = next + 1;
  if (load_published_size(type) <= MAX_REGISTER_STRUCT_SIZE ||
      !is_fingerprint_cached(compute_fingerprint(reader, type))) {
    end = depth < VFFI_MAX_DEPTH ? read_members(reader, end, type, depth) : nullptr;
    if (!end || (!load_published_size(type) && !lay_out_struct(type, nullptr)))
      return nullptr;
    if (type->size > MAX_REGISTER_STRUCT_SIZE) {
      uint64_t fingerprint = compute_fingerprint(reader, type);
      atomic_store_explicit(get_fingerprint_slot(fingerprint), fingerprint, memory_order_relaxed);
      end = next + 1;
    }
  }
  append_type_node(next, type);
  reader->is_buffer_full = end > reader->limit;
  return reader->is_buffer_full ? nullptr : append_node(end, 0, 0, NODE_END);
}

static inline struct reader create_reader(struct key_buffer *buffer, ffi_abi abi) {
  buffer->key.nodes = buffer->inline_nodes;
  return (struct reader){get_convention(abi),
                         buffer->inline_nodes + COUNT_OF(buffer->inline_nodes) - MAX_NODES_PER_TYPE};
}

/* Grows `buffer` if the last read failed because it was full. Returns whether the read can be retried. */
static bool grow_buffer(struct reader *reader, struct key_buffer *buffer) {
  size_t capacity = 8 * (size_t)(reader->limit + MAX_NODES_PER_TYPE - buffer->key.nodes);
  struct node *nodes = reader->is_buffer_full && capacity <= MAX_KEY_NODES ? malloc(capacity * sizeof *nodes) : nullptr;
  if (!nodes)
    return false;
  release_key(buffer);
  buffer->key.nodes = nodes;
  *reader = (struct reader){reader->convention, nodes + capacity - MAX_NODES_PER_TYPE};
  return true;
}

static inline struct node *read_signature_types(struct reader *reader, struct node *next, const ffi_cif *cif) {
  ffi_type **types = cif->arg_types;
  next = read_type(reader, next, cif->rtype, 0);
  for (size_t i = 0, count = cif->nargs; next && i < count; i++)
    next = types[i] ? read_type(reader, next, types[i], 0) : nullptr;
  return next;
}

static inline uint64_t hash_nodes(const struct node *node, const struct node *end) {
  uint64_t hash = 0;
  for (; node < end; node++)
    hash = (hash << 23 | hash >> 41) + (get_node_bits(*node) * GOLDEN_RATIO) + hash;
  hash = (hash ^ hash >> 32) * GOLDEN_RATIO;
  return hash ^ hash >> 32;
}

ffi_status vf_build_key(struct key_buffer *buffer, const ffi_cif *cif, unsigned named_count) {
  struct reader reader = create_reader(buffer, cif->abi);
  if (!reader.convention)
    return FFI_BAD_ABI;
  if (!cif->rtype || (cif->nargs && !cif->arg_types) || cif->nargs > VFFI_MAX_PARAMS)
    return FFI_BAD_TYPEDEF;
  do {
    struct node *nodes = buffer->key.nodes;
    struct node *end = read_signature_types(&reader, append_node(nodes, named_count, cif->abi, NODE_SIGNATURE), cif);
    if (end) {
      buffer->key = (struct key){hash_nodes(nodes, end), end - nodes, nodes};
      return FFI_OK;
    }
  } while (grow_buffer(&reader, buffer));
  return FFI_BAD_TYPEDEF;
}

ffi_status ffi_get_struct_offsets(ffi_abi abi, ffi_type *struct_type, size_t *offsets) {
  struct key_buffer buffer;
  struct reader reader = create_reader(&buffer, abi);
  if (!reader.convention)
    return FFI_BAD_ABI;
  if (!struct_type || struct_type->type != FFI_TYPE_STRUCT)
    return FFI_BAD_TYPEDEF;
  bool is_valid = false;
  do
    is_valid = read_members(&reader, buffer.key.nodes, struct_type, 1);
  while (!is_valid && grow_buffer(&reader, &buffer));
  release_key(&buffer);
  return is_valid && lay_out_struct(struct_type, offsets) ? FFI_OK : FFI_BAD_TYPEDEF;
}
