/* Calls and closures that need no generated code. C code copies each piece between its value and a register image, and
 * assembly loads and stores that image. All state is on the stack, so the functions are thread-safe. */
#pragma once

/* Struct offsets and sizes for the interpreter's assembly files, checked by the static assertions below. */
#define IMAGE_X87 80
#define IMAGE_X87_COUNT 112
#define IMAGE_VECTOR_BYTES 120
#define IMAGE_IS_SCALABLE 124
#define IMAGE_STACK 128
#define IMAGE_STACK_SIZE 136
#define IMAGE_STACK_ALIGN 144
#define IMAGE_CHAIN 152
#define IMAGE_PREDICATES 160
#define IMAGE_VECTORS 288
#ifdef __x86_64__
#define IMAGE_BYTES (IMAGE_VECTORS + 8 * 64)
#else
#define IMAGE_BYTES (IMAGE_VECTORS + 8 * 256)
#endif
#define CLOSURE_PLAN 24
#define CLOSURE_BYTES 48
#define PLAN_VECTOR_BYTES 0
#define PLAN_PRESERVED 4
#define PRESERVED_SVE 3
#define PROBE_BYTES 2048
#define STATIC_TRAMPOLINES 4096

#ifndef __ASSEMBLER__

#include "engine/runtime/closure_pool.h"
#include "engine/runtime/plan.h"

/* An in-memory copy of a call's registers. Vector and predicate registers are contiguous, each at its actual width. */
struct register_image {
  uint64_t gprs[IMAGE_X87 / 8]; /* indexed by hardware register number */
  uint8_t x87[2][16];
  uint64_t x87_count; /* number of x87 registers that hold the result */
  uint32_t vector_bytes, is_scalable;
  uint8_t *stack;                   /* address of the stack arguments */
  uint64_t stack_size, stack_align; /* stack_align is at least 16 */
  const void *chain;                /* the static chain, passed in r10 or x15 */
  alignas(16) uint8_t predicates[IMAGE_VECTORS - IMAGE_PREDICATES];
  uint8_t vectors[IMAGE_BYTES - IMAGE_VECTORS];
};

#define HAS_OFFSET(member, offset) (offsetof(struct register_image, member) == (offset))
static_assert(HAS_OFFSET(x87, IMAGE_X87) && HAS_OFFSET(x87_count, IMAGE_X87_COUNT) && HAS_OFFSET(chain, IMAGE_CHAIN));
static_assert(HAS_OFFSET(vector_bytes, IMAGE_VECTOR_BYTES) && HAS_OFFSET(is_scalable, IMAGE_IS_SCALABLE));
static_assert(HAS_OFFSET(stack, IMAGE_STACK) && HAS_OFFSET(stack_size, IMAGE_STACK_SIZE) &&
              HAS_OFFSET(stack_align, IMAGE_STACK_ALIGN));
static_assert(HAS_OFFSET(predicates, IMAGE_PREDICATES) && HAS_OFFSET(vectors, IMAGE_VECTORS));
#undef HAS_OFFSET
static_assert(offsetof(struct vffi_closure, plan) == CLOSURE_PLAN && sizeof(struct vffi_closure) == CLOSURE_BYTES);
static_assert(offsetof(struct vffi_plan, vector_bytes) == PLAN_VECTOR_BYTES);
static_assert(offsetof(struct vffi_plan, preserved) == PLAN_PRESERVED && PRESERVED_SVE == PRESERVE_SVE);
static_assert(PROBE_BYTES == STACK_PROBE_BYTES && STATIC_TRAMPOLINES == VFFI_MAX_TRAMPOLINES);

/* The interpreter's assembly references the symbols below without the GOT or PLT, even in a shared library. */
#pragma GCC visibility push(hidden)

/* Loads the registers from `image`, calls `fn`, and stores the result registers in `image`. If `image->stack_size` is
 * nonzero, first allocates `image->stack_size` + 8 bytes on the stack and calls vf_pass_stack_arguments to write all
 * arguments, so that each argument is copied only once. */
void vf_call_with_image(struct register_image *image, vffi_fn fn);
void vf_pass_stack_arguments(struct register_image *image);
/* Assembly entry points of an interpreted call stub and an interpreted closure. A trampoline jumps to them. */
void vf_interpret_stub(void);
void vf_interpret_closure(void);
/* vf_interpret_stub calls vf_interpret_call, and vf_interpret_closure calls vf_dispatch_closure. */
void vf_interpret_call(const struct vffi_plan *plan, vffi_fn fn, void *result, void *const *args, const void *chain);
void vf_dispatch_closure(struct register_image *image, const struct vffi_closure *closure);
/* The assembly entry point for a call whose plan is not yet known. Saves the registers, and passes the register_image
 * and a context to a function with the signature of vf_dispatch_closure. Its input registers are:
 *
 *            context  function  vector bytes  enum preserved_registers
 *   x86-64   r10      r11       eax
 *   AArch64  x17      x16       w12           w11 */
void vf_capture_call(void);

#pragma GCC visibility pop

#endif
