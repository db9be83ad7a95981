/* Compares the x86-64 and AArch64 encoders with the disassembly from binutils' objdump. */
#include "engine/base/text.h"
#include "engine/jit/aarch64_encoder.h"
#include "engine/jit/x86_64_encoder.h"
#include "engine/tests/disassembler.h"
#include "testing/test.h"

static uint8_t bytes[1 << 16];
static struct code buffer = {.bytes = bytes, .capacity = sizeof bytes};
static struct code *const code = &buffer;
static struct text_stream expected;

#define EXPECT(emission, ...) ((emission), fprintf(expected.stream, __VA_ARGS__), fputc('\n', expected.stream))

SET_UP(open_expected_listing) {
  assert_non_null(vf_open_text_stream(&expected));
}

/* Prints the instruction on `line` with single spaces and without a trailing comment. */
static void print_normalized_instruction(FILE *out, const char *line) {
  const char *text = memmem(line, strcspn(line, "\n"), ":\t", 2);
  if (!text)
    return;
  bool follows_space = false;
  for (text += 2; *text != '\n' && strncmp(text, "//", 2) != 0 && strncmp(text, "# ", 2) != 0; text++) {
    bool is_space = *text == ' ' || *text == '\t';
    if (!is_space)
      fprintf(out, "%s%c", follows_space ? " " : "", *text);
    follows_space = is_space;
  }
  fputc('\n', out);
}

static void assert_disassembly(bool is_aarch64) {
  struct text_stream text;
  FILE *out = vf_open_text_stream(&text);
  for (const char *line = disassemble_code(code, is_aarch64, true); *line; line += strcspn(line, "\n") + 1)
    print_normalized_instruction(out, line);
  char *listing = vf_close_text_stream(&text);
  char *expected_listing = vf_close_text_stream(&expected);
  require(listing && expected_listing, "cannot allocate the actual or the expected disassembly listing");
  size_t mismatch = 0; /* offset of the first line that differs */
  for (size_t i = 0; expected_listing[i] && expected_listing[i] == listing[i]; i++)
    mismatch = listing[i] == '\n' ? i + 1 : mismatch;
  require(!expected_listing[mismatch] && !listing[mismatch],
          "the disassembly differs at offset %zu:\ngot %.60s\nexpected %.60s", mismatch, listing + mismatch,
          expected_listing + mismatch);
  free(listing);
  free(expected_listing);
}

static void assert_x86_64_disassembly(void) {
  assert_disassembly(false);
}

static void assert_aarch64_disassembly(void) {
  assert_disassembly(true);
}

TEST(x86_memory_operands_encode_every_base_and_displacement) {
  static const size_t displacements[] = {0, 1, 64, 127, 128, 8128, 8192, 0x1234567};
  static const char *const moves[][2] = {{"ss", "xmm"}, {"sd", "xmm"}, {"ups", "xmm"}, {"ups", "ymm"}, {"ups", "zmm"}};
  for (unsigned base = 0; base < 16; base++) {
    for (size_t i = 0; i < COUNT_OF(displacements); i++) {
      struct memory memory = make_memory_operand(base, displacements[i]);
      char operand[32];
      if (displacements[i] || base % 8 == RBP)
        snprintf(operand, sizeof operand, "0x%zx(%%%s)", displacements[i], get_x86_gpr_name(base));
      else
        snprintf(operand, sizeof operand, "(%%%s)", get_x86_gpr_name(base));
      unsigned reg = 15 - base;
      EXPECT(x86_load_gpr(code, 8, false, reg, memory), "mov %s,%%%s", operand, get_x86_gpr_name(reg));
      EXPECT(x86_emit_lea(code, reg, memory), "lea %s,%%%s", operand, get_x86_gpr_name(reg));
      for (size_t k = 0; k < COUNT_OF(moves); k++) {
        EXPECT(x86_transfer_vector(code, LOAD, 4 << k, true, reg, memory), "vmov%s %s,%%%s%u", moves[k][0], operand,
               moves[k][1], reg);
        EXPECT(x86_transfer_vector(code, STORE, 4 << k, k > 2, reg, memory), "%smov%s %%%s%u,%s", k > 2 ? "v" : "",
               moves[k][0], moves[k][1], reg, operand);
      }
    }
  }
  assert_x86_64_disassembly();
}

TEST(x86_stub_instructions_match_objdump) {
  struct memory memory = make_memory_operand(RAX, 0);
  EXPECT(x86_emit_endbr64(code), "endbr64");
  EXPECT(x86_emit_backward_jnz(code, 0), "jne 0x0");
  EXPECT(x86_move_address(code, R10, 0x7fedcba98765), "movabs $0x7fedcba98765,%%r10");
  EXPECT(x86_emit_movq(code, LOAD, false, 5, RCX), "movq %%rcx,%%xmm5");
  EXPECT(x86_emit_movq(code, STORE, false, 1, R11), "movq %%xmm1,%%r11");
  EXPECT(x86_emit_movq(code, LOAD, true, 7, R11), "vmovq %%r11,%%xmm7");
  EXPECT(x86_emit_movq(code, STORE, true, 0, RCX), "vmovq %%xmm0,%%rcx");
  EXPECT(x86_move_subvector(code, LOAD, 5, 48), "vinsertf32x4 $0x3,%%xmm15,%%zmm5,%%zmm5");
  EXPECT(x86_move_subvector(code, STORE, 2, 32), "vextractf32x4 $0x2,%%zmm2,%%xmm15");
  EXPECT(x86_move_subvector(code, LOAD, 7, 16), "vinsertf128 $0x1,%%xmm15,%%ymm7,%%ymm7");
  EXPECT(x86_move_subvector(code, STORE, 1, 16), "vextractf128 $0x1,%%ymm1,%%xmm15");
  EXPECT(x86_emit_shift(code, X86_SAR, RDI, 57), "sar $0x39,%%rdi");
  EXPECT(x86_emit_arithmetic(code, X86_ADD, RSP, 48), "add $0x30,%%rsp");
  EXPECT(x86_load_gpr(code, 1, true, RSI, memory), "movsbq (%%rax),%%rsi");
  EXPECT(x86_load_gpr(code, 2, true, R8, memory), "movswq (%%rax),%%r8");
  EXPECT(x86_load_gpr(code, 1, false, RDI, memory), "movzbl (%%rax),%%edi");
  EXPECT(x86_load_gpr(code, 2, false, RCX, memory), "movzwl (%%rax),%%ecx");
  EXPECT(x86_load_gpr(code, 4, true, R9, memory), "movslq (%%rax),%%r9");
  EXPECT(x86_load_low_bytes(code, 1, RSI, memory), "mov (%%rax),%%sil");
  EXPECT(x86_load_low_bytes(code, 2, R9, memory), "mov (%%rax),%%r9w");
  EXPECT(x86_store_gpr(code, 1, memory, RDI), "mov %%dil,(%%rax)");
  EXPECT(x86_store_gpr(code, 2, memory, RDX), "mov %%dx,(%%rax)");
  EXPECT(x86_move_gpr(code, R11, RDI), "mov %%rdi,%%r11");
  EXPECT(x86_move_immediate(code, R11, 0x12345), "mov $0x12345,%%r11d");
  EXPECT(x86_emit_arithmetic(code, X86_SUB, RSP, 127), "sub $0x7f,%%rsp");
  EXPECT(x86_emit_arithmetic(code, X86_SUB, RSP, 128), "sub $0x80,%%rsp");
  EXPECT(x86_emit_arithmetic(code, X86_AND, RSP, -256), "and $0xffffffffffffff00,%%rsp");
  EXPECT(x86_emit_shift(code, X86_SHL, R8, 16), "shl $0x10,%%r8");
  EXPECT(x86_emit_shift(code, X86_SHR, RAX, 32), "shr $0x20,%%rax");
  EXPECT(x86_emit_branch(code, BRANCH_CALL, R11), "call *%%r11");
  EXPECT(x86_emit_indirect_jump(code, make_memory_operand(R10, 8)), "jmp *0x8(%%r10)");
  EXPECT(x86_push_gpr(code, RBP), "push %%rbp");
  EXPECT(x86_transfer_x87(code, LOAD, memory), "fldt (%%rax)");
  EXPECT(x86_transfer_x87(code, STORE, memory), "fstpt (%%rax)");
  EXPECT(x86_emit_nullary_instruction(code, X86_REP_MOVSB), "rep movsb %%ds:(%%rsi),%%es:(%%rdi)");
  EXPECT(x86_emit_nullary_instruction(code, X86_VZEROUPPER), "vzeroupper");
  EXPECT(x86_emit_nullary_instruction(code, X86_LEAVE), "leave");
  EXPECT(x86_emit_nullary_instruction(code, X86_RET), "ret");
  assert_x86_64_disassembly();
}

TEST(x86_loop_instructions_match_objdump) {
  struct memory memory = make_memory_operand(RAX, 0);
  EXPECT(x86_emit_sign_branch(code, true, 0x1234), "js 0x1234");
  EXPECT(x86_emit_sign_branch(code, false, 0), "jns 0x0");
  EXPECT(x86_add_gpr(code, RAX, R10), "add %%r10,%%rax");
  EXPECT(x86_move_vector(code, 8, false, 7, 1), "movaps %%xmm1,%%xmm7");
  EXPECT(x86_move_vector(code, 16, true, 1, 6), "vmovaps %%xmm6,%%xmm1");
  EXPECT(x86_move_vector(code, 32, true, 2, 0), "vmovaps %%ymm0,%%ymm2");
  EXPECT(x86_move_vector(code, 64, true, 5, 3), "vmovaps %%zmm3,%%zmm5");
  EXPECT(x86_transfer_high_half(code, LOAD, false, 3, memory), "movhps (%%rax),%%xmm3");
  EXPECT(x86_transfer_high_half(code, LOAD, true, 15, memory), "vmovhps (%%rax),%%xmm15,%%xmm15");
  EXPECT(x86_transfer_high_half(code, STORE, true, 15, make_memory_operand(R10, 8)), "vmovhps %%xmm15,0x8(%%r10)");
  for (size_t i = 0; i < 3; i++) {
    size_t size = (size_t)1 << i;
    EXPECT(x86_transfer_lane(code, LOAD, size, 15, 12, memory), "vpinsr%c $0x%zx,(%%rax),%%xmm15,%%xmm15", "bwd"[i],
           12 / size);
    EXPECT(x86_transfer_lane(code, STORE, size, 2, 4, memory), "vpextr%c $0x%zx,%%xmm2,(%%rax)", "bwd"[i], 4 / size);
  }
  EXPECT(x86_transfer_lane(code, LOAD, 16, 1, 16, memory), "vinsertf128 $0x1,(%%rax),%%ymm1,%%ymm1");
  EXPECT(x86_transfer_lane(code, LOAD, 16, 7, 48, add_offset(memory, 16)),
         "vinsertf32x4 $0x3,0x10(%%rax),%%zmm7,%%zmm7");
  EXPECT(x86_transfer_lane(code, STORE, 16, 0, 32, memory), "vextractf32x4 $0x2,%%zmm0,(%%rax)");
  assert_x86_64_disassembly();
}

TEST(a64_loop_instructions_match_objdump) {
  EXPECT(a64_emit_sign_branch(code, true, 0x1234), "b.mi 0x1234");
  EXPECT(a64_emit_sign_branch(code, false, 0), "b.pl 0x0");
  EXPECT(a64_add_gpr(code, 10, 9), "add x10, x10, x9");
  EXPECT(a64_move_vector(code, IN_VECTOR, 7, 2), "mov v7.16b, v2.16b");
  EXPECT(a64_move_vector(code, IN_SCALABLE, 1, 5), "mov z1.d, z5.d");
  EXPECT(a64_access_lane(code, LOAD, 4, 3, 12, 10), "ld1 {v3.s}[3], [x10]");
  EXPECT(a64_access_lane(code, STORE, 8, 0, 8, 10), "st1 {v0.d}[1], [x10]");
  assert_aarch64_disassembly();
}

TEST(a64_addressing_mode_depends_on_the_offset) {
  for (size_t i = 0; i < 5; i++) {
    size_t size = (size_t)1 << i;
    char name = "bhsdq"[i];
    EXPECT(a64_access_memory(code, LOAD, IN_VECTOR, size, 7, make_memory_operand(A64_SP, 4095 * size)),
           "ldr %c7, [sp, #%zu]", name, 4095 * size);
    EXPECT(a64_access_memory(code, STORE, IN_VECTOR, size, 16, make_memory_operand(10, 255)), "%s %c16, [x10, #255]",
           i ? "stur" : "str", name);
    EXPECT(a64_access_memory(code, LOAD, IN_VECTOR, size, 0, make_memory_operand(10, 0x10000 + size)),
           "mov x15, #0x%zx\nmovk x15, #0x1, lsl #16\nldr %c0, [x10, x15]", size, name);
  }
  EXPECT(a64_access_memory(code, STORE, IN_GPR, 8, 1, make_memory_operand(A64_SP, 32768)),
         "mov x15, #0x8000\nstr x1, [sp, x15]");
  EXPECT(a64_access_memory(code, LOAD, IN_GPR, 4, 2, make_memory_operand(3, 257)),
         "mov x15, #0x101\nldr w2, [x3, x15]");
  EXPECT(a64_access_memory(code, LOAD, IN_GPR, 8, 2, (struct memory){3, -256}), "ldur x2, [x3, #-256]");
  EXPECT(a64_access_memory(code, LOAD, IN_GPR, 8, 2, (struct memory){3, -257}),
         "mov x15, #0xfffffffffffffeff\nldr x2, [x3, x15]");
  EXPECT(a64_access_memory(code, STORE, IN_GPR, 8, 2, (struct memory){3, -0x20001}),
         "mov x15, #0xffffffffffffffff\nmovk x15, #0xfffd, lsl #16\nstr x2, [x3, x15]");
  EXPECT(a64_access_memory(code, LOAD, IN_GPR, 2, 2, make_memory_operand(3, 4)), "ldrh w2, [x3, #4]");
  EXPECT(a64_access_memory(code, STORE, IN_GPR, 1, 2, make_memory_operand(3, 6)), "strb w2, [x3, #6]");
  EXPECT(a64_emit_arithmetic(code, A64_SUB, A64_SP, A64_SP, 4095), "sub sp, sp, #0xfff");
  EXPECT(a64_emit_arithmetic(code, A64_SUB, A64_SP, A64_SP, 4096), "mov x15, #0x1000\nsub sp, sp, x15");
  EXPECT(a64_load_address(code, 3, make_memory_operand(A64_SP, 5000)), "mov x15, #0x1388\nadd x3, sp, x15");
  assert_aarch64_disassembly();
}

TEST(a64_stub_instructions_match_objdump) {
  EXPECT(a64_emit_bti_c(code), "bti c");
  EXPECT(a64_emit_backward_bne(code, 0), "b.ne 0x0");
  EXPECT(a64_load_literal(code, 17, 0x10000), "ldr x17, 0x10000");
  EXPECT(a64_align_gpr(code, A64_SP, 12, 64), "and sp, x12, #0xffffffffffffffc0");
  EXPECT(a64_extend_gpr(code, 3, 7, true), "sbfx x3, x3, #0, #7");
  EXPECT(a64_extend_gpr(code, 4, 20, false), "ubfx w4, w4, #0, #20");
  EXPECT(a64_access_sve_register(code, LOAD, IN_SCALABLE, 23, 12, 15), "ldr z23, [x12, #15, mul vl]");
  EXPECT(a64_access_sve_register(code, STORE, IN_SCALABLE, 1, 10, 0), "str z1, [x10]");
  EXPECT(a64_access_sve_register(code, LOAD, IN_PREDICATE, 3, 10, 0), "ldr p3, [x10]");
  EXPECT(a64_access_sve_register(code, STORE, IN_PREDICATE, 15, 12, 139), "str p15, [x12, #139, mul vl]");
  EXPECT(a64_push_frame_record(code, 32), "stp x29, x30, [sp, #-32]!");
  EXPECT(a64_pop_frame_record(code, 32), "ldp x29, x30, [sp], #32");
  EXPECT(a64_move_gpr(code, A64_FP, A64_SP), "mov x29, sp");
  EXPECT(a64_move_gpr(code, 16, 0), "mov x16, x0");
  EXPECT(a64_emit_arithmetic(code, A64_SUBS, 14, 14, 1), "subs x14, x14, #0x1");
  EXPECT(a64_access_vector_post_indexed(code, LOAD, 16, 10), "ldr q16, [x10], #16");
  EXPECT(a64_access_vector_post_indexed(code, STORE, 16, 13), "str q16, [x13], #16");
  EXPECT(a64_access_lane(code, LOAD, 1, 0, 6, 12), "ld1 {v0.b}[6], [x12]");
  EXPECT(a64_access_lane(code, STORE, 2, 1, 12, 12), "st1 {v1.h}[6], [x12]");
  EXPECT(a64_emit_shifted_orr(code, 1, 12, 48), "orr x1, x1, x12, lsl #48");
  EXPECT(a64_emit_lsr(code, 1, 32), "lsr x1, x1, #32");
  EXPECT(a64_emit_branch(code, BRANCH_JUMP, 16), "br x16");
  EXPECT(a64_emit_branch(code, BRANCH_CALL, 16), "blr x16");
  EXPECT(a64_emit_return(code), "ret");
  assert_aarch64_disassembly();
}
