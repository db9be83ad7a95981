/* Generates a caller or a closure that uses libffi's public API. */
#include "oracles/model/type_table.h"
#include "oracles/reproducer/spec.h"
#include "oracles/runner/libffi.h"

struct writer {
  FILE *out;
  struct type_table table;
  enum vffi_abi abi;
  int avx_abi; /* an ffi_abi to use if the library supports it, or 0 */
};

static void write_type_definition(const struct writer *writer, const struct vffi_type *type);

static void write_type_reference(const struct writer *writer, const struct vffi_type *type) {
  if (get_libffi_type_name(type, writer->abi)) {
    fprintf(writer->out, "&%s", get_libffi_type_name(type, writer->abi));
  } else if (type->kind == VFFI_ARRAY) {
    fputs("&(ffi_type)", writer->out);
    write_type_definition(writer, type);
  } else {
    fprintf(writer->out, "&type%zu", vf_get_type_index(&writer->table, type));
  }
}

static void write_type_definition(const struct writer *writer, const struct vffi_type *type) {
  fprintf(writer->out, "{0, 0, FFI_TYPE_%s, (ffi_type *[]){", type->kind == VFFI_VECTOR ? "VECTOR" : "STRUCT");
  for (size_t i = 0; i < type->count; i++) {
    write_type_reference(writer, is_record(type) ? type->members[i].type : type->element);
    fputs(", ", writer->out);
  }
  fputs("NULL}}", writer->out);
}

static void write_cif_initialization(const struct writer *writer, const struct vffi_signature *signature) {
  fprintf(writer->out, "#include <ffi.h>\n#include <stdlib.h>\n#include <string.h>\n\nstatic ffi_abi abi = %s;\n",
          writer->abi == VFFI_X86_64_WIN64 ? "FFI_GNUW64" : "FFI_DEFAULT_ABI");
  for (size_t i = 0; i < writer->table.count; i++) {
    if (get_libffi_type_name(writer->table.types[i], writer->abi))
      continue;
    fprintf(writer->out, "static ffi_type type%zu = ", i);
    write_type_definition(writer, writer->table.types[i]);
    fputs(";\n", writer->out);
  }
  fputs("static ffi_type *values[] = {", writer->out);
  for (size_t i = 0; i <= signature->count; i++) {
    fputs(i ? ", " : "", writer->out);
    write_type_reference(writer, get_value_type(signature, i));
  }
  fputs("};\nstatic ffi_cif cif;\n\n__attribute__((constructor)) static void prepare_cif(void) {\n", writer->out);
  if (writer->avx_abi)
    fprintf(writer->out, "  if (ffi_prep_cif(&cif, %d, 0, &ffi_type_void, NULL) == FFI_OK)\n    abi = cif.abi;\n",
            writer->avx_abi);
  if (signature->variadic)
    fprintf(writer->out, "  if (ffi_prep_cif_var(&cif, abi, %zu, ", signature->named_count);
  else
    fputs("  if (ffi_prep_cif(&cif, abi, ", writer->out);
  fprintf(writer->out, "%zu, values[0], values + 1) != FFI_OK)\n    exit(3);\n}\n\n", signature->count);
}

static void write_layout_property(const struct writer *writer, const struct layout_mismatch *layout, bool is_callee) {
  const struct vffi_type *type = writer->table.types[layout->type_index];
  fprintf(writer->out, "const void *%s_fact(unsigned *size) {\n  static unsigned fact;\n",
          is_callee ? "callee" : "caller");
  if (layout->aspect == ASPECT_OFFSET)
    fprintf(writer->out,
            "  size_t offsets[%zu];\n  ffi_get_struct_offsets(abi, &type%u, offsets);\n"
            "  fact = offsets[%u];\n",
            type->count, layout->type_index, layout->member_index);
  else
    fprintf(writer->out, "  fact = type%u.%s;\n", layout->type_index,
            layout->aspect == ASPECT_SIZE ? "size" : "alignment");
  fputs("  *size = sizeof fact;\n  return &fact;\n}\n", writer->out);
}

static void write_caller(FILE *out, const struct party *party, bool has_result) {
  bool uses_plan = g_str_equal(party->family, "libffi-plan");
  fprintf(out,
          "void caller(void (*callee)(void), void *result, void **arguments) {\n"
          "  ffi_arg word;\n"
          "  void *result_buffer = values[0]->size < sizeof word ? &word : result;\n"
          "  void *array[cif.nargs + 1];\n"
          "  memcpy(array, arguments, cif.nargs * sizeof *array);\n"
          "  %s, callee, result_buffer, PRESERVES_ARRAY ? arguments : array);\n%s}\n",
          uses_plan ? "ffi_call_plan_invoke(ffi_call_plan_alloc(&cif)" : "ffi_call(&cif",
          has_result ? "  if (result_buffer != result)\n    memcpy(result, result_buffer, values[0]->size);\n" : "");
}

static void write_callee(const struct writer *writer, const struct vffi_type *result) {
  fputs("void *abifuzz_arrive(void **arguments);\n\n"
        "static void handle_call(ffi_cif *cif, void *result, void **arguments, void *user) {\n"
        "  void *expected_result = abifuzz_arrive(arguments);\n",
        writer->out);
  const char *name = is_widened_by_libffi(result) ? get_libffi_type_name(result, writer->abi) : nullptr;
  if (name)
    fprintf(writer->out, "  *(ffi_arg *)result = *(%s_t *)expected_result;\n",
            strstr(name, strstr(name, "uint") ? "uint" : "int"));
  else if (result->kind != VFFI_VOID)
    fputs("  memcpy(result, expected_result, cif->rtype->size);\n", writer->out);
  fputs("}\n\nvoid *get_callee(void) {\n  void *entry;\n"
        "  ffi_closure *closure = ffi_closure_alloc(sizeof *closure, &entry);\n"
        "  if (ffi_prep_closure_loc(closure, &cif, handle_call, NULL, entry) != FFI_OK)\n"
        "    exit(3);\n  return entry;\n}\n",
        writer->out);
}

void write_libffi_source(FILE *out, const struct reproducer_spec *spec, bool is_callee) {
  const struct vffi_signature *signature = spec->test_case->signature;
  const struct platform *platform = spec->test_case->platform;
  struct vffi_target target = {.abi = platform->target->abi, .isa = platform->level->isa};
  struct writer writer = {out, create_type_table(signature, ""), target.abi, get_libffi_avx_abi(target)};
  fputs("#include <stdint.h>\n", out);
  write_cif_initialization(&writer, signature);
  if (spec->kind == REPRODUCER_LAYOUT) {
    write_layout_property(&writer, spec->layout, is_callee);
  } else if (is_callee) {
    write_callee(&writer, signature->result);
  } else {
    fprintf(out, "enum { PRESERVES_ARRAY = %d }; /* documented since libffi 3.7 */\n\n",
            spec->fault == FAULT_ARRAY_CHANGED);
    write_caller(out, get_caller_or_callee(spec, false), signature->result->kind != VFFI_VOID);
  }
  vf_free_type_table(&writer.table);
}
