#include "oracles/executor/c_writer.h"

#include "oracles/model/type_table.h"
#include "oracles/runner/protocol.h"
#include "oracles/support/text.h"

static void write_type(FILE *out, const struct type_table *table, const char *prefix, const struct vffi_type *type,
                       const char *suffix) {
  fputs(prefix, out);
  vf_print_type(out, table, type);
  fputs(suffix, out);
}

static void write_layout_table(FILE *out, const struct type_table *table, size_t signature_index) {
  fprintf(out, "static const unsigned %slayout[] = {%zu", table->prefix, signature_index);
  for (size_t i = 0; i < table->count; i++) {
    const struct vffi_type *type = table->types[i];
    if (type->kind == VFFI_SCALABLE) { /* only the runner knows the vector length */
      fputs(", 0, 0", out);
      continue;
    }
    write_type(out, table, ", sizeof(", type, ")");
    write_type(out, table, ", __alignof__(", type,
               ")"); /* without AVX, GCC's _Alignof is too small for a wide vector */
    for (size_t k = 0; k < count_direct_members(type); k++) {
      if (type->members[k].is_bit_field)
        continue;
      write_type(out, table, ", OFFSET(", type, ", ");
      fprintf(out, "m%zu)", k);
    }
  }
  fputs("};\n", out);
}

static void write_layout_samples(FILE *out, const struct type_table *table) {
  size_t count = 0;
  for (size_t i = 0; i < table->count; i++) {
    const struct vffi_type *type = table->types[i];
    if (has_lane_sample(type)) {
      write_type(out, table, "static const ", type, " ");
      fprintf(out, "%sbits%zu = {0, -1};\n", table->prefix, count++);
    }
    for (size_t k = 0; k < count_direct_members(type); k++) {
      if (!type->members[k].is_bit_field || type->members[k].is_padding)
        continue;
      write_type(out, table, "static const ", type, " ");
      fprintf(out, "%sbits%zu = {.m%zu = -1};\n", table->prefix, count++, k);
    }
  }
  if (!count) {
    fprintf(out, "#define %sbits 0\n", table->prefix);
    return;
  }
  fprintf(out, "static const void *const %sbits[] = {", table->prefix);
  for (size_t i = 0; i < count; i++)
    fprintf(out, "&%sbits%zu, ", table->prefix, i);
  fputs("};\n", out);
}

static void write_variadic_reads(FILE *out, const struct vffi_signature *signature, const struct type_table *table) {
  fprintf(out, "  va_list list;\n  va_start(list, a%zu);\n", signature->named_count - 1);
  for (size_t i = signature->named_count; i < signature->count; i++) {
    write_type(out, table, "  ", signature->params[i], " ");
    fprintf(out, "a%zu = ", i);
    write_type(out, table, "va_arg(list, ", signature->params[i], ");\n");
  }
  fputs("  va_end(list);\n", out);
}

static void write_prototype(FILE *out, const struct vffi_signature *signature, const struct type_table *table) {
  fputs(signature->features & VFFI_DECLARED_VECTOR_PCS ? "__attribute__((aarch64_vector_pcs)) " : "CONVENTION ", out);
  vf_print_type(out, table, signature->result);
  fprintf(out, " %scallee(%s", table->prefix, signature->count ? "" : "void");
  for (size_t i = 0; i < signature->named_count; i++) {
    write_type(out, table, i ? ", " : "", signature->params[i], " ");
    fprintf(out, "a%zu", i);
  }
  fputs(signature->variadic ? ", ...)" : ")", out);
}

/* Writes a callee that passes its arguments' addresses to the runner, which compiles much faster than copying them. */
static void write_callee(FILE *out, const struct vffi_signature *signature, const struct type_table *table) {
  fputs("static ", out);
  write_prototype(out, signature, table);
  fputs(" {\n", out);
  if (signature->count > signature->named_count)
    write_variadic_reads(out, signature, table);
  fprintf(out, "  void *arguments[] = {%s", signature->count ? "" : "0");
  for (size_t i = 0; i < signature->count; i++)
    fprintf(out, "%s&a%zu", i ? ", " : "", i);
  fputs("};\n  ", out);
  if (signature->result->kind != VFFI_VOID)
    write_type(out, table, "return *(", signature->result, " *)");
  fputs("abifuzz_arrive(arguments);\n}\n", out);
}

static void write_caller(FILE *out, const struct vffi_signature *signature, const struct type_table *table) {
  fprintf(out, "RUNNER_ABI void %1$scaller(__typeof__(%1$scallee) *f, void *result, void **arguments) {\n  ",
          table->prefix);
  if (signature->count > signature->named_count)
    fputs("LEAVE_GAP;\n  ", out);
  if (signature->result->kind != VFFI_VOID)
    write_type(out, table, "*(", signature->result, " *)result = ");
  fputs("f(", out);
  for (size_t i = 0; i < signature->count; i++) {
    write_type(out, table, i ? ", *(" : "*(", signature->params[i], " *)");
    fprintf(out, "arguments[%zu]", i);
  }
  fputs(");\n}\n", out);
}

struct signature_code create_signature_code(const struct vffi_signature *signature, size_t signature_index) {
  g_autofree char *prefix = g_strdup_printf("af%zu_", signature_index);
  g_auto(type_table) table = create_type_table(signature, prefix);
  struct text_stream callee;
  struct text_stream caller;
  FILE *out = open_text_stream(&callee);
  vf_print_definitions(out, &table);
  write_layout_table(out, &table, signature_index);
  write_layout_samples(out, &table);
  write_callee(out, signature, &table);
  out = open_text_stream(&caller);
  fputs("static ", out);
  write_caller(out, signature, &table);
  return (struct signature_code){close_text_stream(&callee), close_text_stream(&caller), signature->features};
}

void clear_signature_code(struct signature_code *code) {
  free(code->callee);
  free(code->caller);
}

/* For Clang, emits typedefs instead of including <arm_sve.h>, which takes longer to parse than a unit to compile. */
static void write_sve_type_names(FILE *out) {
  fputs("#ifdef __clang__\ntypedef __SVBool_t svbool_t;\n"
        "#if __clang_major__ < 18\n#define __SVBfloat16_t __SVBFloat16_t\n#endif\n",
        out);
  for (enum vffi_kind kind = VFFI_CHAR; kind < VFFI_ENUM; kind++) {
    const char *lane_name = vf_get_acle_lane_name(kind);
    if (lane_name)
      fprintf(out, "typedef __SV%c%s_t sv%s_t;\n", g_ascii_toupper(lane_name[0]), lane_name + 1, lane_name);
    for (int count = 2; lane_name && count <= 4; count++)
      fprintf(out, "typedef __clang_sv%1$sx%2$d_t sv%1$sx%2$d_t;\n", lane_name, count);
  }
  fputs("#else\n#include <arm_sve.h>\n#endif\n", out);
}

void write_type_names(FILE *out, unsigned features) {
  fputs("#if defined __FLT128_MANT_DIG__ && !defined __clang__\n#define __float128 _Float128\n"
        "#elif __LDBL_MANT_DIG__ == 113\n#define __float128 long double\n#define _Float128 long double\n"
        "#else\n#define _Float128 __float128\n#endif\n",
        out);
  if (features & VFFI_HAS_SCALABLE)
    write_sve_type_names(out);
}

/* Defines RUNNER_ABI, the convention of calls to and from the runner, so -mabi=ms changes only the call under test. */
static const char common_prelude[] = {
#embed "oracles/executor/preludes/common.inc" suffix(, 0)
};

/* LEAVE_GAP moves a variadic caller's copies of by-reference arguments away from the stack arguments, where a faulty
 * va_arg would read them by coincidence. System V passes no argument by reference. */
static const char stack_gap_prelude[] = {
#embed "oracles/executor/preludes/stack_gap.inc" suffix(, 0)
};

static void write_prelude(FILE *out, const struct target *target, unsigned features) {
  fputs(common_prelude, out);
  fputs(target->prelude ? target->prelude : "#define CONVENTION\n", out);
  if (features & VFFI_HAS_ELLIPSIS)
    fputs(target->abi == VFFI_X86_64_SYSV ? "#define LEAVE_GAP\n" : stack_gap_prelude, out);
  if (features & (VFFI_HAS_FLOAT128 | VFFI_HAS_SCALABLE))
    write_type_names(out, features);
}

/* Writes the size and alignment of only the scalar types in use, so an unsupported type fails no other signature. */
static void write_scalar_table(FILE *out, const struct signature_code *codes, const size_t *indices, size_t count) {
  fprintf(out, "static const unsigned scalars[%d][3] = {\n  {0},\n", SCALAR_KIND_COUNT);
  for (enum vffi_kind kind = VFFI_BOOL; kind < VFFI_ENUM; kind++) {
    const char *name = vffi_scalar(kind)->name;
    bool is_used = false;
    for (size_t i = 0; !is_used && i < count; i++)
      is_used = strstr(codes[indices[i]].callee, name) != nullptr;
    if (is_used)
      fprintf(out, "  [%d] = {sizeof(%s), __alignof__(%s)%s},\n", kind, name, name,
              kind == VFFI_LONG_DOUBLE ? ", LDBL_MANT_DIG" : "");
  }
  fputs("};\n", out);
}

void write_unit(FILE *out, const struct target *target, size_t unit_id, const struct signature_code *codes,
                const size_t *indices, size_t count) {
  unsigned features = 0;
  for (size_t i = 0; i < count; i++)
    features |= codes[indices[i]].features;
  write_prelude(out, target, features);
  write_scalar_table(out, codes, indices, count);
  for (size_t i = 0; i < count; i++)
    fputs(codes[indices[i]].callee, out);
  for (size_t i = 0; i < count; i++)
    fputs(codes[indices[i]].caller, out);
  fputs("__attribute__((visibility(\"default\"))) ", out);
  fprintf(out, "const void *const abifuzz_unit_%zu[] = {\n  scalars,\n", unit_id);
  for (size_t i = 0; i < count; i++)
    fprintf(out, "  af%1$zu_layout, af%1$zu_caller, af%1$zu_callee, af%1$zu_bits,\n", indices[i]);
  fputs("  0};\n", out);
}

static struct type_table write_reproducer_preamble(FILE *out, const struct target *target,
                                                   const struct vffi_signature *signature) {
  struct type_table table = create_type_table(signature, "");
  write_prelude(out, target, signature->features);
  fputc('\n', out);
  vf_print_definitions(out, &table);
  return table;
}

void write_call_source(FILE *out, const struct target *target, const struct vffi_signature *signature, bool is_callee) {
  g_auto(type_table) table = write_reproducer_preamble(out, target, signature);
  if (is_callee) {
    write_callee(out, signature, &table);
    fputs("RUNNER_ABI void *get_callee(void) { return (void *)callee; }\n", out);
  } else {
    write_prototype(out, signature, &table);
    fputs(";\n", out);
    write_caller(out, signature, &table);
  }
}

void write_layout_source(FILE *out, const struct target *target, const struct vffi_signature *signature,
                         const struct layout_mismatch *mismatch, bool is_callee) {
  static const char *const definitions[] = {
      [ASPECT_SIZE] = "unsigned fact = sizeof(type)",           [ASPECT_ALIGN] = "unsigned fact = __alignof__(type)",
      [ASPECT_FORMAT] = "unsigned fact = LDBL_MANT_DIG",        [ASPECT_STRIDE] = "type fact = {0, -1}",
      [ASPECT_OFFSET] = "unsigned fact = OFFSET(type, MEMBER)", [ASPECT_BITS] = "type fact = {.MEMBER = -1}"};
  g_auto(type_table) table = write_reproducer_preamble(out, target, signature);
  const struct vffi_type *type =
      mismatch->is_scalar ? vffi_scalar(mismatch->type_index) : table.types[mismatch->type_index];
  write_type(out, &table, "typedef ", type, " type;\n");
  fprintf(out,
          "#define MEMBER m%u\nstatic const %s;\n"
          "RUNNER_ABI const void *%s_fact(unsigned *size) {\n"
          "  *size = sizeof fact;\n  return &fact;\n}\n",
          mismatch->member_index, definitions[mismatch->aspect], is_callee ? "callee" : "caller");
}

bool has_signature_symbol(const char *output, size_t signature_index) {
  char prefix[32];
  snprintf(prefix, sizeof prefix, "af%zu_", signature_index);
  return strstr(output, prefix) != nullptr;
}
