/* Generates shim.s, a trampoline between the caller and the callee. It pops the return address, so that stack
 * arguments keep their offsets. */
#include "engine/base/x86_64_registers.h"
#include "oracles/reproducer/spec.h"

static void write_x86_64_poison(FILE *out, const struct placement_span *span) {
  if (span->location.kind == LOCATION_GPR)
    fprintf(out, "  mov $-0x5b5b5b5b, %%%s\n", get_x86_gpr_name(span->location.register_number));
  else if (span->location.kind == LOCATION_VECTOR)
    fprintf(out, "  pcmpeqd %%xmm%1$u, %%xmm%1$u\n", span->location.register_number);
  else
    fprintf(out, "  movb $0xa5, %d(%%rsp)\n", get_span_stack_offset(span));
}

static void write_aarch64_poison(FILE *out, const struct placement_span *span) {
  if (span->location.kind == LOCATION_GPR)
    fprintf(out, "  mov x%u, #-0x5b5b\n", span->location.register_number);
  else if (span->location.kind == LOCATION_VECTOR)
    fprintf(out, "  movi v%u.16b, #0xa5\n", span->location.register_number);
  else
    fprintf(out, "  mov w16, #0xa5\n  ldr x17, =%d\n  strb w16, [sp, x17]\n", get_span_stack_offset(span));
}

static void write_x86_64_register_save(FILE *out, const struct call_failure *failure, const char *label) {
  if (failure->register_kind == LOCATION_GPR)
    fprintf(out, "  mov %%%s, %s(%%rip)\n", get_x86_gpr_name(failure->register_number), label);
  else
    fprintf(out, "  movups %%xmm%u, %s(%%rip)\n", failure->register_number, label);
}

static void write_aarch64_register_save(FILE *out, const struct call_failure *failure, const char *label) {
  static const char prefixes[] = {[LOCATION_GPR] = 'x', [LOCATION_VECTOR] = 'q', [LOCATION_PREDICATE] = 'p'};
  bool is_scalable = failure->register_kind == LOCATION_VECTOR && failure->register_bytes > 16;
  fprintf(out, "  adrp x16, %1$s\n  add x16, x16, :lo12:%1$s\n  str %2$c%3$u, [x16]\n", label,
          is_scalable ? 'z' : prefixes[failure->register_kind], failure->register_number);
}

/* Each write_*_clobber emits code that overwrites the register in `failure`, if the Linux ABI makes it caller-saved. */
static void write_x86_64_clobber(FILE *out, const struct call_failure *failure) {
  unsigned number = failure->register_number;
  if (failure->register_kind == LOCATION_VECTOR || number == RSI || number == RDI)
    write_x86_64_poison(out, &(struct placement_span){
                                 .location = {.kind = failure->register_kind, .register_number = (uint8_t)number}});
}

static void write_aarch64_clobber(FILE *out, const struct call_failure *failure) {
  unsigned number = failure->register_number;
  if (failure->register_kind == LOCATION_PREDICATE)
    fprintf(out, "  ptrue p%u.h, vl3\n", number);
  else if (failure->register_kind == LOCATION_VECTOR)
    fprintf(out, "  mov v%u.d[%d], x30\n", number, number < 16);
}

static const struct shim {
  const char *architecture, *prologue, *call, *epilogue;
  void (*write_poison)(FILE *out, const struct placement_span *span);
  void (*write_register_save)(FILE *out, const struct call_failure *failure, const char *label);
  void (*write_clobber)(FILE *out, const struct call_failure *failure);
} shims[] = {{"x86_64",
              "  mov %rdi, target(%rip)\n  lea shim(%rip), %rax\n  ret\n"
              "shim:\n  popq return_address(%rip)\n  mov %rsp, shim_sp(%rip)\n",
              "  call *target(%rip)\n", "  jmp *return_address(%rip)\n", write_x86_64_poison,
              write_x86_64_register_save, write_x86_64_clobber},
             {"aarch64",
              "  .arch armv8.2-a+sve\n  adrp x16, target\n  str x0, [x16, :lo12:target]\n  adr x0, shim\n  ret\n"
              "shim:\n  adrp x16, return_address\n  str x30, [x16, :lo12:return_address]\n"
              "  mov x17, sp\n  adrp x16, shim_sp\n  str x17, [x16, :lo12:shim_sp]\n",
              "  adrp x16, target\n  ldr x16, [x16, :lo12:target]\n  blr x16\n",
              "  adrp x16, return_address\n  ldr x30, [x16, :lo12:return_address]\n  ret\n", write_aarch64_poison,
              write_aarch64_register_save, write_aarch64_clobber}};

/* Emits code that saves al (the vector argument count) and overwrites each xmm argument register with index >= al. */
static void write_vector_count_check(FILE *out) {
  fputs("  mov %al, register_before(%rip)\n", out);
  for (unsigned i = 0; i < 8; i++)
    fprintf(out, "  cmp $%1$u, %%al\n  ja 1f\n  pcmpeqd %%xmm%1$u, %%xmm%1$u\n1:\n", i);
}

void write_shim(FILE *out, const struct reproducer_spec *spec) {
  const struct shim *shim =
      &shims[!g_str_equal(spec->test_case->platform->target->architecture, shims[0].architecture)];
  fputs("/* Saves sp and the register under test, and overwrites the locations in which the writer may leave\n"
        " * scratch copies that the reader would use. */\n"
        "  .data\n  .balign 16\n  .globl shim_sp, register_before, register_after\n"
        "register_before: .zero 256\nregister_after: .zero 256\n"
        "shim_sp: .quad 0\ntarget: .quad 0\nreturn_address: .quad 0\n"
        "  .text\n  .globl wrap_in_shim, clobber_register\nwrap_in_shim:\n",
        out);
  fputs(shim->prologue, out);
  if (spec->fault == FAULT_VECTOR_COUNT)
    write_vector_count_check(out);
  for (int is_after = 0; is_after < 2; is_after++) {
    if (spec->register_failure)
      shim->write_register_save(out, spec->register_failure, is_after ? "register_after" : "register_before");
    FOR_EACH (const struct placement_span, span, spec->poisoned_spans)
      if ((span->value_index == 0) == is_after)
        shim->write_poison(out, span);
    fputs(is_after ? shim->epilogue : shim->call, out);
  }
  fputs("clobber_register:\n", out);
  if (spec->register_failure && spec->fault == FAULT_CALLEE_SAVED)
    shim->write_clobber(out, spec->register_failure);
  fputs("  ret\n", out);
}
