#include "engine/runtime/interpreter.h"

#include "engine/runtime/host_cpu.h"

#define INLINE [[gnu::always_inline]] static inline
#define LIKELY(condition) __builtin_expect(!!(condition), true)

/* Returns alloca block `storage` aligned to `frame.align`. Probes it top-down, so that no guard page is skipped. */
INLINE uint8_t *probe_and_align_frame(void *storage, struct frame frame) {
  for (size_t remaining = frame.size + frame.align; remaining > STACK_PROBE_BYTES;) {
    remaining -= STACK_PROBE_BYTES;
    ((volatile uint8_t *)storage)[remaining] = 0;
  }
  return (uint8_t *)storage + (-(uintptr_t)storage & (frame.align - 1));
}

typedef uint64_t word_pair __attribute__((vector_size(16)));

INLINE uint8_t *get_vector_address(struct register_image *image, const struct piece *piece) {
  return image->vectors + ((size_t)piece->register_or_offset * image->vector_bytes);
}

INLINE uint8_t *get_piece_address(struct register_image *image, const struct piece *piece) {
  if (LIKELY(piece->location == IN_GPR))
    return (uint8_t *)&image->gprs[piece->register_or_offset];
  if (piece->location == IN_VECTOR || piece->location == IN_SCALABLE)
    return get_vector_address(image, piece) + piece->register_offset;
  if (LIKELY(piece->location == ON_STACK))
    return image->stack + piece->register_or_offset;
  return piece->location == IN_X87 ? image->x87[piece->register_or_offset]
                                   : image->predicates + ((size_t)piece->register_or_offset * piece->size);
}

/* Like memcpy, but a `size` of 4, 8 or 16 is copied inline, without a library call. */
INLINE void copy_bytes(void *to, const void *from, size_t size) {
  if (size == 8)
    memcpy(to, from, 8);
  else if (size == 4)
    memcpy(to, from, 4);
  else if (size == 16)
    memcpy(to, from, 16);
  else if (size)
    memcpy(to, from, size);
}

static uint8_t *load_address(const uint8_t *source) {
  uint8_t *address = nullptr;
  memcpy((void *)&address, source, sizeof address);
  return address;
}

/* Returns exactly `size` bytes (at most 8) from `bytes`, zero-extended to 64 bits. */
INLINE uint64_t load_word(const uint8_t *bytes, size_t size) {
  uint64_t word = 0;
  uint32_t half = 0;
  if (LIKELY(size == 8)) {
    memcpy(&word, bytes, 8);
  } else if (LIKELY(size == 4)) {
    memcpy(&half, bytes, 4);
    word = half;
  } else {
    while (size--)
      word = (word << 8) | bytes[size];
  }
  return word;
}

/* A piece of up to 8 bytes is stored as a whole register or stack slot, because a wider load after a narrow store
 * defeats store forwarding. Slots are filled in ascending order, so the next slot overwrites any excess bytes. */
INLINE void store_piece(struct register_image *image, const struct placed_value *value, const struct piece *piece,
                        const uint8_t *bytes) {
  uint8_t *address = get_piece_address(image, piece);
  size_t size = piece->size;
  bytes += piece->offset;
  if (LIKELY(size - 1 < 8 && (piece->location == IN_GPR || piece->location == ON_STACK))) {
    uint64_t word = load_word(bytes, size);
    if (!LIKELY(!value->narrow_width)) {
      uint64_t sign = (uint64_t)1 << (value->narrow_width - 1);
      word &= (2 * sign) - 1;
      word = value->is_signed ? (word ^ sign) - sign : word;
    }
    memcpy(address, &word, sizeof word);
  } else if (size <= 8 && piece->location == IN_VECTOR && !piece->register_offset) {
    word_pair words = {load_word(bytes, size)};
    memcpy(address, &words, sizeof words);
  } else {
    copy_bytes(address, bytes, size);
  }
}

/* `image` is the first member, so that vf_pass_stack_arguments can cast its address to this type. */
struct outgoing_call {
  struct register_image image;
  const struct vffi_plan *plan;
  void *const *args;
  uint8_t *copies; /* the call frame with the by-reference copies; its stack argument area is unused */
};

static void pass_piece_by_reference(struct outgoing_call *call, const struct piece *piece, const uint8_t *bytes) {
  uint8_t *copy = call->copies + piece->copy_offset;
  copy_bytes(copy, bytes + piece->offset, piece->size);
  memcpy(get_piece_address(&call->image, piece), (const void *)&copy, sizeof copy);
}

/* Returns `size` bytes (4 to 8) from `bytes`, zero-extended to 64 bits, without a branch. */
INLINE uint64_t load_4_to_8_bytes(const uint8_t *bytes, size_t size) {
  return load_word(bytes, 4) | (load_word(bytes + size - 4, 4) << (8 * (size - 4)));
}

INLINE void pass_arguments(struct outgoing_call *call, const struct vffi_plan *plan, void *const *args) {
  struct register_image *image = &call->image;
  const struct piece *end = plan->placement.next_piece;
  for (const struct piece *piece = plan->values->pieces + plan->values->piece_count; piece < end; piece++) {
    const uint8_t *argument = args[piece->value_index - 1];
    const uint8_t *bytes = argument + piece->offset;
    if (LIKELY(piece->move == WORD_IN_GPR)) {
      image->gprs[piece->register_or_offset] = load_4_to_8_bytes(bytes, piece->size);
    } else if (piece->move == WORD_ON_STACK) {
      uint64_t word = load_4_to_8_bytes(bytes, piece->size);
      memcpy(image->stack + piece->register_or_offset, &word, sizeof word);
    } else if (piece->move == WORD_IN_VECTOR) {
      word_pair words = {load_4_to_8_bytes(bytes, piece->size)};
      memcpy(get_vector_address(image, piece), &words, sizeof words);
    } else if (piece->move == QUAD_IN_VECTOR) {
      memcpy(get_vector_address(image, piece), bytes, 16);
    } else if (piece->by_reference) {
      pass_piece_by_reference(call, piece, argument);
    } else {
      store_piece(image, &plan->values[piece->value_index], piece, argument);
    }
  }
}

void vf_pass_stack_arguments(struct register_image *image) {
  struct outgoing_call *call = (struct outgoing_call *)image;
  pass_arguments(call, call->plan, call->args);
}

INLINE void gather_value(struct register_image *image, const struct placed_value *value, uint8_t *bytes) {
  const struct piece *piece = value->pieces;
  for (size_t remaining = value->piece_count; remaining; remaining--, piece++) {
    if (LIKELY(piece->move == WORD_IN_GPR)) {
      copy_bytes(bytes + piece->offset, &image->gprs[piece->register_or_offset], piece->size);
    } else if (piece->move == QUAD_IN_VECTOR) {
      memcpy(bytes + piece->offset, get_vector_address(image, piece), 16);
    } else if (!piece->is_duplicate) {
      const uint8_t *address = get_piece_address(image, piece);
      copy_bytes(bytes + piece->offset, piece->by_reference ? load_address(address) : address, piece->size);
    }
  }
}

INLINE void interpret_call(const struct vffi_plan *plan, vffi_fn fn, void *result, void *const *args, const void *chain,
                           bool uses_fast_path) {
  const struct placement *placement = &plan->placement;
  const struct placed_value *result_value = plan->values;
  struct frame frame = plan->frames.call;
  struct outgoing_call call;
  struct register_image *image = &call.image;
  call.copies = (uint8_t *)&call.copies; /* a valid address for an empty frame */
  if (!uses_fast_path && can_hold_copies(frame))
    call.copies = probe_and_align_frame(__builtin_alloca(frame.size + frame.align), frame);
  image->stack = call.copies; /* a placeholder until vf_call_with_image allocates the stack arguments */
  image->stack_size = placement->stack_size;
  image->vector_bytes = plan->vector_bytes;
  image->is_scalable = plan->preserved == PRESERVE_SVE;
  image->chain = chain;
  image->x87_count = uses_fast_path ? 0 : count_x87_pieces(result_value);
  image->gprs[0] = placement->vector_register_count; /* passed in al on System V */
  bool is_in_memory = !uses_fast_path && is_by_reference(result_value);
  uint8_t *storage = result;
  if (is_in_memory) {
    storage = needs_result_copy(result_value) ? call.copies + result_value->pieces[0].copy_offset : storage;
    image->gprs[result_value->pieces[0].register_or_offset] = (uintptr_t)storage;
  }
  if (placement->stack_size) {
    image->stack_align = placement->stack_align;
    call.plan = plan;
    call.args = args;
  } else {
    pass_arguments(&call, plan, args);
  }
  vf_call_with_image(image, fn);
  if (!is_in_memory)
    gather_value(image, result_value, result);
  else if (storage != result)
    copy_bytes(result, storage, result_value->pieces[0].size);
}

/* Not inlined, so that the fast path of vffi_call does not set up this function's frame. */
[[gnu::noinline]] void vf_interpret_call(const struct vffi_plan *plan, vffi_fn fn, void *result, void *const *args,
                                         const void *chain) {
  interpret_call(plan, fn, result, args, chain, false);
}

bool vffi_call(const struct vffi_plan *plan, vffi_fn fn, void *result, void *const *args) {
  if (LIKELY(plan && plan->uses_fast_path))
    interpret_call(plan, fn, result, args, nullptr, true);
  else if (plan && plan->is_executable_on_host)
    vf_interpret_call(plan, fn, result, args, nullptr);
  else
    return false;
  return true;
}

INLINE uint8_t *get_value_address(struct register_image *image, const struct placed_value *value, uint8_t *frame) {
  if (value->slot_offset != IN_PLACE_SLOT)
    return frame + value->slot_offset;
  return is_by_reference(value) ? load_address(get_piece_address(image, value->pieces))
                                : get_piece_address(image, value->pieces);
}

void vf_dispatch_closure(struct register_image *image, const struct vffi_closure *closure) {
  const struct vffi_plan *plan = closure->plan;
  struct frame layout = plan->frames.closure;
  uint8_t *frame = probe_and_align_frame(__builtin_alloca(layout.size + layout.align), layout);
  void **args = (void **)frame;
  for (size_t i = 1; i < plan->placement.value_count; i++) {
    const struct placed_value *value = &plan->values[i];
    args[i - 1] = get_value_address(image, value, frame);
    if (value->slot_offset != IN_PLACE_SLOT && !value->is_all_padding)
      gather_value(image, value, args[i - 1]);
  }
  /* A handler called through ffi/ may free its closure and plan, so the result's placement is copied first. */
  struct placed_value result_copy = *plan->values;
  const struct placed_value *result_value = &result_copy;
  size_t piece_bytes = result_value->piece_count * sizeof(struct piece);
  result_copy.pieces = memcpy(__builtin_alloca(piece_bytes + 1), result_value->pieces, piece_bytes);
  uint8_t *result = get_value_address(image, plan->values, frame);
  closure->handler(result, args, closure->user);
  image->x87_count = count_x87_pieces(result_value);
  if (!is_by_reference(result_value)) {
    for (size_t i = 0; i < result_value->piece_count; i++)
      store_piece(image, result_value, &result_value->pieces[i], result);
    return;
  }
  uint8_t *storage = load_address(get_piece_address(image, result_value->pieces));
  if (storage != result && !result_value->is_all_padding)
    copy_bytes(storage, result, result_value->pieces[0].size);
  if (host_backend->hidden_result != NO_REGISTER)
    image->gprs[host_backend->hidden_result] = (uintptr_t)storage;
}
