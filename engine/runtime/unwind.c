/* Emits one CIE and one FDE in .eh_frame format (DWARF 5, section 6.4). */
#include "engine/runtime/unwind.h"

#include <stdlib.h>

#include "engine/runtime/host_cpu.h"

#ifdef __APPLE__
void register_frame(const void *fde) __asm__("___register_frame");
void deregister_frame(const void *fde) __asm__("___deregister_frame");
#else
void register_frame_info(const void *fde, void *state) __asm__("__register_frame_info");
void *deregister_frame(const void *fde) __asm__("__deregister_frame_info");
#endif

enum dwarf_opcode : uint8_t {
  CFA_DEF_CFA = 0x0c,
  CFA_VAL_EXPRESSION = 0x16,
  CFA_OFFSET = 0x80,
  OP_DEREF = 0x06,
  OP_CONST1U = 0x08,
  OP_CONST4U = 0x0c,
  OP_MINUS = 0x1c,
  OP_OR = 0x21,
  OP_BRA = 0x28,
  OP_EQ = 0x29,
  OP_SKIP = 0x2f,
  OP_BREG0 = 0x70,
  OP_DEREF_SIZE = 0x94,
};
constexpr size_t CIE_BYTES = 208;
constexpr size_t FDE_BYTES = 24;

static void emit_array(struct code *code, const uint8_t *bytes, size_t size) {
  for (size_t i = 0; i < size; i++)
    emit_bytes(code, bytes[i], 1);
}

#define EMIT_ARRAY(code, ...) emit_array(code, (const uint8_t[]){__VA_ARGS__}, sizeof((uint8_t[]){__VA_ARGS__}))

static void emit_call_site_test(struct code *code, struct unwind_rule rule, uint32_t call) {
  EMIT_ARRAY(code, OP_BREG0 + rule.return_address, 0x80 - rule.call_size, OP_DEREF_SIZE, rule.call_size, OP_CONST4U);
  emit_bytes(code, call, 4);
  emit_bytes(code, OP_EQ, 1);
}

/* Emits the CFI rule for `reg`, which is saved `depth` bytes below the caller's sp at a map loop's call site; the
 * return address is also saved at a stub's call site. At any other instruction (as in a profiler's signal handler) the
 * frame record may be absent, so the return address evaluates to 0, which ends the backtrace. */
static void emit_saved_register_rule(struct code *code, struct unwind_rule rule, uint8_t reg, size_t depth) {
  bool is_return_address = reg == rule.return_address;
  EMIT_ARRAY(code, CFA_VAL_EXPRESSION, reg, 0); /* the expression length, 0 here, is patched below */
  size_t begin = code->size;
  emit_call_site_test(code, rule, rule.loop_call);
  if (is_return_address) {
    emit_call_site_test(code, rule, rule.call);
    emit_bytes(code, OP_OR, 1);
  }
  EMIT_ARRAY(code, OP_BRA, 5, 0, is_return_address ? OP_CONST1U : OP_BREG0 + reg, 0);
  EMIT_ARRAY(code, OP_SKIP, 4, 0, OP_CONST1U, (uint8_t)depth, OP_MINUS, OP_DEREF);
  code->bytes[begin - 1] = (uint8_t)(code->size - begin);
}

/* Since GCC 13, libgcc allocates B-tree nodes in __register_frame_info and crashes if malloc fails. Allocating and
 * freeing a larger block first guarantees that malloc can allocate the nodes. Returns false if out of memory. */
static bool reserve_unwinder_memory(void) {
  void *volatile block = malloc(4096);
  bool is_reserved = block;
  free(block);
  return is_reserved;
}

bool vf_register_unwind_data(struct unwind_data *data, const void *begin, size_t size) {
  if (!reserve_unwinder_memory())
    return false;
  struct unwind_rule rule = host_backend->unwind;
  *data = (struct unwind_data){};
  struct code code = {.bytes = data->records, .capacity = sizeof data->records};
  emit_bytes(&code, CIE_BYTES - 4, 8);
  /* CIE version 1, no augmentation, code alignment factor 1, data alignment factor -8. */
  EMIT_ARRAY(&code, 1, 0, 1, 0x78, rule.return_address);
  EMIT_ARRAY(&code, CFA_DEF_CFA, rule.frame_pointer, rule.caller_sp_offset, CFA_OFFSET | rule.frame_pointer,
             rule.caller_sp_offset / 8);
  emit_saved_register_rule(&code, rule, rule.return_address, rule.caller_sp_offset - 8);
  for (size_t i = 0; i < LOOP_REGISTER_COUNT; i++)
    emit_saved_register_rule(&code, rule, rule.loop_registers[i], rule.caller_sp_offset + (8 * (i + 1)));
  code.size = CIE_BYTES;
  emit_bytes(&code, FDE_BYTES - 4, 4);
  emit_bytes(&code, CIE_BYTES + 4, 4);
  emit_bytes(&code, (uintptr_t)begin, 8);
  emit_bytes(&code, size, 8);
#ifdef __APPLE__
  register_frame(data->records + CIE_BYTES);
#else
  register_frame_info(data->records + CIE_BYTES, (void *)data->unwinder_state);
#endif
  return true;
}

void vf_deregister_unwind_data(struct unwind_data *data) {
  deregister_frame(data->records + CIE_BYTES);
}
