#include "oracles/executor/source_layout.h"

#include "oracles/executor/c_writer.h"
#include "oracles/executor/header_reading.h"
#include "oracles/model/type_table.h"
#include "oracles/support/text.h"

static constexpr size_t BASE_TIMEOUT_SECONDS = 10;
static constexpr size_t SOURCE_BYTES_PER_SECOND = 100000;

/* The #line file name of the generated _Static_asserts. Compiler errors in the user's own lines, such as conflicting
 * declarations, are ignored. */
#define ASSERTIONS_FILE_NAME "abifuzz-layout"

struct assertion_writer {
  FILE *out;
  struct vffi_types *types;
  GHashTable *visited_types;
  unsigned supported_features;
  size_t assertion_count;
};

static void write_assertion(struct assertion_writer *writer, const struct vffi_type *type) {
  FILE *out = writer->out;
  g_auto(type_table) table = create_type_table(vffi_function(writer->types, type, nullptr, 0), "af_");
  fputs("{\n", out);
  vf_print_definitions(out, &table);
  fputs("typedef ", out);
  vf_print_type(out, &table, type);
  fputs(" af_written;\n_Static_assert(1", out);
  fprintf(out, " && sizeof(%1$s) == sizeof(af_written) && __alignof__(%1$s) == __alignof__(af_written)", type->name);
  for (size_t i = 0; is_record(type) && i < type->count; i++)
    if (type->members[i].name && !type->members[i].is_bit_field && !type->members[i].type->is_flexible)
      fprintf(out,
              " && __builtin_offsetof(%1$s, %2$s) == __builtin_offsetof(af_written, m%3$zu)"
              " && AF_MEMBER_SIZE(%1$s, %2$s) == AF_MEMBER_SIZE(af_written, m%3$zu)",
              type->name, type->members[i].name, i);
  fprintf(out, ", \"<<%s>>\");\n}\n", type->name);
  writer->assertion_count++;
}

/* Writes a _Static_assert on the layout of each named type that `type` is or contains. */
static void write_type_assertions(struct assertion_writer *writer, const struct vffi_type *type) {
  if (is_scalar(type) || !g_hash_table_add(writer->visited_types, (void *)type))
    return;
  if (type->underlying)
    write_type_assertions(writer, type->underlying);
  if (type->kind == VFFI_ARRAY) {
    write_type_assertions(writer, type->element);
    return;
  }
  for (size_t i = 0; is_record(type) && i < type->count; i++)
    write_type_assertions(writer, type->members[i].type);
  if (type->name && type->kind != VFFI_SCALABLE && !(type->features & ~writer->supported_features))
    write_assertion(writer, type);
}

/* Writes the #include lines for the type names in `text`. Returns false if `target` lacks one of those headers. */
static bool write_includes(FILE *out, const struct target *target, const char *text) {
  g_autoptr(GPtrArray) headers = create_string_list();
  for (size_t length = 0; *text; text += length + !length) {
    length = strspn(text, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_");
    const char *header = length ? vf_find_defining_header(text, length) : nullptr;
    if (header)
      append_unique_string(headers, header);
  }
  bool is_x86 = g_str_equal(target->architecture, "x86_64");
  bool has_all_headers = true;
  FOR_EACH_POINTER (const char, header, headers) {
    has_all_headers &= g_str_has_prefix(header, "std") || is_x86 != g_str_has_prefix(header, "arm");
    fprintf(out, "#include <%s>\n", header);
  }
  return has_all_headers;
}

/* Writes `file` without its #include lines and its variadic argument types. The text is enclosed in a function body, so
 * it may redefine names from the standard headers. */
static void write_user_source(FILE *out, const struct case_file *file) {
  g_autofree char *text = g_memdup2(file->text, file->size + 1);
  for (const struct vffi_declaration *function = file->functions; function; function = function->next)
    memset(text + function->variadic_begin, ' ', function->variadic_end - function->variadic_begin);
  for (char *keyword = text; (keyword = strstr(keyword, "include")); keyword++) {
    char *directive = keyword;
    while (directive > text && (*directive == 'i' || *directive == ' ' || *directive == '\t'))
      directive--;
    size_t length = *directive == '#' ? strcspn(directive, ">*\r\n") : 0;
    memset(directive, ' ', length + (length && directive[length] == '>'));
  }
  size_t start = g_str_has_prefix(file->text, UTF8_BYTE_ORDER_MARK) ? strlen(UTF8_BYTE_ORDER_MARK) : 0;
  write_type_names(out, 0);
  fputs("#if __STDC_VERSION__ < 202311\ntypedef _Bool bool;\n#endif\n"
        "#ifdef __clang__\ntypedef float _Float32;\ntypedef double _Float64, _Float32x;\n"
        "typedef long double _Float64x;\n#endif\n#define static\n"
        "#define AF_MEMBER_SIZE(type, member) sizeof(((type *)0)->member)\n"
        "void af_own_text(void) {\n",
        out);
  fwrite(text + start, 1, file->size - start, out);
  fputs("\n\n#line 1 \"" ASSERTIONS_FILE_NAME "\"\n", out);
}

/* Returns the compiler of `platform` that supports the most features of `functions` and is not in `excluded`, or
 * nullptr. Ties select the first compiler, which by default has the shortest start-up time. */
static const struct compiler *select_compiler(const struct platform *platform, const struct vffi_declaration *functions,
                                              GHashTable *excluded) {
  unsigned features = 0;
  for (; functions; functions = functions->next)
    features |= functions->signature->features;
  const struct compiler *best = nullptr;
  for (size_t i = 0; i < platform->party_count; i++) {
    const struct compiler *compiler = platform->parties[i].compiler;
    if (compiler && compiler->features & VFFI_HAS_VECTOR && !g_hash_table_contains(excluded, compiler) &&
        (!best || __builtin_popcount(compiler->features & features) > __builtin_popcount(best->features & features)))
      best = compiler;
  }
  return best;
}

/* Returns the first ASSERTIONS_FILE_NAME error in `output` that contains `substring`, or nullptr. Skips notes. */
static const char *find_assertion_error(const char *output, const char *substring) {
  for (const char *line = output; (line = strstr(line, ASSERTIONS_FILE_NAME ":")); line++) {
    gssize length = (gssize)strcspn(line, "\n");
    if (g_strstr_len(line, length, " error: ") && g_strstr_len(line, length, substring))
      return line;
  }
  return nullptr;
}

/* `standard_flag` precedes the user's flags, which may override it. */
static process_result run_compiler(struct run_context *context, const struct target *target,
                                   const struct compiler *compiler, const char *standard_flag, const char *code,
                                   size_t size) {
  g_autoptr(scratch_file) source_path = create_scratch_file(context->scratch, ".c", code, (gssize)size);
  g_autoptr(GPtrArray) command = copy_string_list(compiler->program);
  if (compiler->dialect)
    append_string(command, standard_flag);
  append_string_list(command, compiler->flags);
  APPEND_STRINGS(command, "-fsyntax-only", "-w");
  if (target->triple)
    append_string(command, "-ffreestanding");
  if (target->levels[target->level_count - 1].flag) /* the ISA level may determine which types a header defines */
    append_string(command, target->levels[target->level_count - 1].flag);
  if (compiler->dialect == VFFI_DIALECT_CLANG)
    APPEND_STRINGS(command, "-ferror-limit=0", "-fno-crash-diagnostics");
  append_string(command, source_path);
  size_t timeout_seconds = BASE_TIMEOUT_SECONDS + (size / SOURCE_BYTES_PER_SECOND);
  return run_process(context->pool, command, (double)timeout_seconds);
}

static bool have_assertions_passed(const process_result *process) {
  return process->state == PROCESS_EXITED && process->code <= 1 && !find_assertion_error(process->output, "");
}

/* Returns whether `compiler` evaluated every _Static_assert in `code`. A failed assertion cancels the run. */
static bool compile_assertions(struct run_context *context, const struct target *target,
                               const struct compiler *compiler, const char *file_name, const char *code, size_t size) {
  g_auto(process_result) process =
      run_compiler(context, target, compiler, has_gnu23(compiler) ? "-std=gnu23" : "-std=gnu17", code, size);
  if (has_gnu23(compiler) && process.state == PROCESS_EXITED && !have_assertions_passed(&process)) {
    /* The parser also accepts declarations of names that are keywords in C23, such as `typedef int bool;`. */
    g_auto(process_result) retry = run_compiler(context, target, compiler, "-std=gnu17", code, size);
    if (have_assertions_passed(&retry))
      return true;
  }
  const char *mismatch = find_assertion_error(process.output, "<<");
  const char *type_name = mismatch ? strstr(mismatch, "<<") + 2 : nullptr;
  if (type_name)
    cancel_run(context->cancellation,
               "%s: %s lays out '%.*s' differently from abifuzz's parser on %s, so the file cannot be checked",
               file_name, compiler->name, (int)strcspn(type_name, ">"), type_name, target->name);
  return have_assertions_passed(&process);
}

static bool verify_layouts_with_compiler(struct run_context *context, const struct target *target,
                                         const struct compiler *compiler, const struct case_file *file,
                                         const struct vffi_declaration *functions) {
  struct text_stream text;
  g_autoptr(GHashTable) visited_types = g_hash_table_new(nullptr, nullptr);
  struct assertion_writer writer = {open_text_stream(&text), require_allocation(vffi_types_new()), visited_types,
                                    compiler->features, 0};
  bool has_all_headers = write_includes(writer.out, target, file->text);
  write_user_source(writer.out, file);
  for (const struct vffi_declaration *function = functions; has_all_headers && function; function = function->next)
    for (size_t i = 0; i <= function->signature->count; i++)
      write_type_assertions(&writer, get_value_type(function->signature, i));
  fputs("}\n", writer.out);
  vffi_types_free(writer.types);
  g_autofree char *code = close_text_stream(&text);
  return !writer.assertion_count || compile_assertions(context, target, compiler, file->name, code, text.size);
}

bool verify_source_layout(struct run_context *context, const struct platform *platform, const struct case_file *file,
                          const struct vffi_declaration *functions) {
  g_autoptr(GHashTable) failed_compilers = g_hash_table_new(nullptr, nullptr);
  for (const struct compiler *compiler; (compiler = select_compiler(platform, functions, failed_compilers));) {
    if (verify_layouts_with_compiler(context, platform->target, compiler, file, functions))
      return true;
    g_hash_table_add(failed_compilers, (void *)compiler);
  }
  return g_hash_table_size(failed_compilers) == 0;
}
