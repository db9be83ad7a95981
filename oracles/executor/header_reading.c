#include "oracles/executor/header_reading.h"

#include "oracles/executor/steps.h"
#include "oracles/input/declaration_scanner.h"
#include "oracles/support/files.h"

static constexpr double PREPROCESS_TIMEOUT_SECONDS = 120;
static constexpr size_t BASE_TIMEOUT_SECONDS = 30;
static constexpr size_t SOURCE_BYTES_PER_SECOND = 50000;
/* Each attempt removes the rows that the previous one rejected. tcc reports only one error per attempt. */
static constexpr size_t MAX_COMPILE_ATTEMPTS = 40;

/* The file name in the line marker of the table. Row n is on line n + 1. */
#define TABLE_FILE_NAME "abifuzz-table"
/* In the object file, each row starts with this marker. Both architectures are little-endian, like the host. */
static constexpr uint64_t ROW_MARKER = 0xa61f7b3c95d2e847;

/* `image_size` bytes at `image_offset` from the marker hold a record with one initialized member. */
struct row_header {
  uint64_t marker, index, image_offset, image_size;
  uint64_t properties[PROPERTY_COUNT];
};

struct row {
  const char *type;
  struct query query;
  struct measurement *measurement;
  const struct measurement *existence; /* of the declaration; the row is omitted once that is invalid */
};

static bool has_flag_prefix(const GPtrArray *flags, const char *prefix) {
  FOR_EACH_POINTER (const char, flag, flags)
    if (g_str_has_prefix(flag, prefix))
      return true;
  return false;
}

/* conda-forge's GCC has a private sysroot, which lacks the installed libraries and has another version of glibc. */
static void add_system_include_flags(GPtrArray *command, const struct target *target, const struct compiler *compiler) {
  g_autofree char *program_name = g_path_get_basename(get_string(compiler->program, 0));
  if (!strstr(program_name, "-conda-") || has_flag_prefix(command, "--sysroot"))
    return;
  append_string(command, "--sysroot=/");
  if (!is_host_target(target))
    append_formatted_string(command, "-isystem/usr/%s-linux-gnu/include", target->architecture);
  append_formatted_string(command, "-idirafter/usr/include/%s-linux-gnu", target->architecture);
}

/* The party's command without `-c` and its optimization level, and with the header's flags. */
static GPtrArray *create_reading_command(const struct header_reading *reading) {
  const struct compiler *compiler = reading->party->compiler;
  GPtrArray *command = create_compile_command(reading->platform, reading->party);
  g_ptr_array_remove_index(command, command->len - 1);
  g_ptr_array_remove_index(command, compiler->program->len);
  /* The compiler's own flags come last, so that they override those for all compilers. */
  for (size_t i = 0; i < reading->flags->len; i++)
    g_ptr_array_insert(command, (int)(compiler->program->len + i), g_strdup(get_string(reading->flags, i)));
  if (has_gnu23(compiler) && !has_flag_prefix(command, "-std=") && !has_flag_prefix(command, "--std") &&
      !has_string(command, "-ansi"))
    append_string(command, "-std=gnu23");
  if (reading->platform->target->triple)
    append_string(command, "-nostdlibinc");
  add_system_include_flags(command, reading->platform->target, compiler);
  return command;
}

static char *preprocess_header(struct run_context *context, struct header_reading *reading) {
  g_autoptr(scratch_file) output_path = create_scratch_path(context->scratch, ".i");
  g_autoptr(GPtrArray) command = create_reading_command(reading);
  APPEND_STRINGS(command, "-E", "-xc", reading->header_path, "-o", output_path);
  g_auto(process_result) process = run_process(context->pool, command, PREPROCESS_TIMEOUT_SECONDS);
  char *text = has_process_succeeded(&process) ? read_file(output_path, SIZE_MAX, nullptr, nullptr) : nullptr;
  if (!text)
    reading->error_message = describe_process_result(&process);
  return text;
}

/* Appends the C expression for the enum value_format of the lvalue `value`. */
static void append_format_expression(GString *code, const struct header_reading *reading, const char *value,
                                     bool includes_sign) {
  const struct compiler *compiler = reading->party->compiler;
  /* Only the x87 format has 16 bytes and fewer than 100 bits of precision. _Float64x is a distinct type in GCC. */
  static const char *const extended_types[] = {"long double", "_Float64x"};
  g_string_append_printf(code, "_Generic(%s, ", value);
  if (!compiler->dialect) /* tcc does not evaluate the condition below at compile time */
    g_string_append_printf(code, "long double: %d, ",
                           g_str_equal(reading->platform->target->architecture, "x86_64") ? FORMAT_X87
                                                                                          : FORMAT_FLOATING);
  for (size_t i = 0; compiler->dialect && i < (compiler->dialect == VFFI_DIALECT_GCC ? 2U : 1U); i++) {
    g_autofree char *is_x87 = g_strdup_printf("sizeof(%1$s) == 16 && (%1$s)1 + (%1$s)0x1p-100 == 1", extended_types[i]);
    g_string_append_printf(code, "%s: %s ? %d : %d, ", extended_types[i], is_x87, FORMAT_X87, FORMAT_FLOATING);
    g_string_append_printf(code, "_Complex %s: %s ? %d : %d, ", extended_types[i], is_x87, FORMAT_COMPLEX_X87,
                           FORMAT_COMPLEX);
  }
  if (compiler->features & VFFI_HAS_VARIADIC_BF16)
    g_string_append_printf(code, "__bf16: %d, ", FORMAT_BFLOAT16);
  if (includes_sign)
    g_string_append_printf(code,
                           "char: (char)-1 < 0 ? %1$d : %2$d, signed char: %1$d, short: %1$d, unsigned char: %2$d, "
                           "unsigned short: %2$d, ",
                           FORMAT_SIGNED_NARROW, FORMAT_UNSIGNED_NARROW);
  if (compiler->dialect) /* decode_row converts the type class */
    g_string_append_printf(code, "default: 256 + __builtin_classify_type(%s))", value);
  else
    g_string_append_printf(code, "float: %1$d, double: %1$d, default: %2$d)", FORMAT_FLOATING, FORMAT_UNKNOWN);
}

/* `object` is an lvalue of the row's type. */
static void append_layout_properties(GString *code, const struct header_reading *reading, const struct query *query,
                                     const char *type, const char *object) {
  const struct compiler *compiler = reading->party->compiler;
  g_autoptr(GString) value = g_string_new(object);
  if (query->kind == QUERY_TYPE) {
    g_string_append_printf(code, "sizeof(%1$s), __alignof__(%1$s), 0, ", type);
  } else {
    g_string_append_printf(value, ".%s", query->member);
    g_string_append_printf(code, "%s(%s), 0, ", query->kind == QUERY_MEMBER ? "sizeof" : "0 * sizeof &", value->str);
    if (compiler->dialect)
      g_string_append_printf(code, "__builtin_offsetof(%s, %s), ", type, query->member);
    else
      g_string_append_printf(code, "(unsigned long)&%s, ", value->str);
  }
  size_t array_length = 0; /* of the expression before its last subscript */
  for (size_t i = 0; i < query->subscript_count; i++) {
    array_length = value->len;
    g_string_append(value, "[0]");
  }
  append_format_expression(code, reading, value->str, query->kind == QUERY_TYPE);
  g_string_append_printf(code, ", sizeof(%s)", value->str);
  if (array_length && compiler->dialect) /* an array decays to the pointer class, 5 */
    g_string_append_printf(code, ", __builtin_classify_type(%.*s) != 5", (int)array_length, value->str);
}

static void append_row(GString *code, const struct header_reading *reading, const struct row *row, size_t index) {
  const struct compiler *compiler = reading->party->compiler;
  const struct query *query = &row->query;
  if (query->kind == QUERY_EXISTENCE) {
    g_string_append_printf(code, "typedef __typeof__(%s) af_type_%zu;", query->operand, index);
    return;
  }
  g_autofree char *type = g_strdup_printf("af_type_%zu", index);
  g_autofree char *object = g_strdup_printf("(*(%s *)0)", type);
  g_string_append_printf(code, "typedef __typeof__(%s) %s; ", row->type, type);
  if (query->kind == QUERY_BIT_FIELD || query->kind == QUERY_BYTE_ORDER) {
    g_autofree char *image_offset =
        g_strdup_printf(compiler->dialect ? "__builtin_offsetof(__typeof__(af_row_%zu), image)"
                                          : "(unsigned long)&((__typeof__(af_row_%zu) *)0)->image",
                        index);
    /* The struct has a tag, because in C23 GCC's time is quadratic in the number of untagged structs. */
    g_string_append_printf(
        code,
        "__extension__ const struct af_image_%3$zu { unsigned long long header[%1$zu]; %2$s image; } af_row_%3$zu = "
        "{{%4$#lxULL, %3$zu, %7$s, sizeof(%2$s)}, {.%5$s = %6$d}};",
        sizeof(struct row_header) / 8, type, index, ROW_MARKER, query->member, query->kind == QUERY_BIT_FIELD ? -1 : 1,
        image_offset);
    return;
  }
  if (query->kind == QUERY_COMPATIBILITY)
    g_string_append_printf(code, "typedef __typeof__(%s) af_operand_%zu; ", query->operand, index);
  g_string_append_printf(code, "const unsigned long long af_row_%zu[%zu] = {%#lxULL, %zu, 0, 0, ", index,
                         sizeof(struct row_header) / 8, ROW_MARKER, index);
  if (query->kind != QUERY_COMPATIBILITY)
    append_layout_properties(code, reading, query, type, object);
  else
    g_string_append_printf(code,
                           "0, 0, 0, 0, 0, 0, 0, 0, __builtin_types_compatible_p(__typeof__(%s%s%s), af_operand_%zu)",
                           *query->member ? object : type, *query->member ? "." : "", query->member, index);
  g_string_append(code, "};");
}

/* `value` is an enum value_format, or 256 plus a result of __builtin_classify_type. */
static enum value_format decode_format(uint64_t value) {
  enum { CLASS_REAL = 256 + 8, CLASS_COMPLEX = 256 + 9, CLASS_STRUCT = 256 + 12, CLASS_UNION = 256 + 13 };
  if (value <= FORMAT_UNSIGNED_NARROW)
    return (enum value_format)value;
  if (value == CLASS_STRUCT || value == CLASS_UNION)
    return FORMAT_RECORD;
  return value == CLASS_REAL ? FORMAT_FLOATING : value == CLASS_COMPLEX ? FORMAT_COMPLEX : FORMAT_INTEGER;
}

static void decode_row(const struct row_header *header, const uint8_t *image, struct measurement *measurement) {
  uint64_t *properties = memcpy(measurement->properties, header->properties, sizeof header->properties);
  properties[PROPERTY_FORMAT] = decode_format(properties[PROPERTY_FORMAT]);
  for (size_t i = 0; i < header->image_size; i++) {
    if (image[i] && !properties[PROPERTY_BIT_COUNT])
      properties[PROPERTY_FIRST_BIT] = (8 * i) + __builtin_ctz(image[i]);
    properties[PROPERTY_BIT_COUNT] += __builtin_popcount(image[i]);
  }
}

/* Returns whether the object file has every valid row. */
static bool decode_object_file(const char *path, const GArray *rows) {
  size_t size = 0;
  g_autofree uint8_t *bytes = (uint8_t *)read_file(path, SIZE_MAX, &size, nullptr);
  g_autofree bool *is_decoded = g_new0(bool, rows->len + 1);
  struct row_header header;
  for (size_t offset = 0; bytes && offset + sizeof header <= size; offset++) {
    if (memcmp(bytes + offset, &ROW_MARKER, sizeof ROW_MARKER) != 0)
      continue;
    memcpy(&header, bytes + offset, sizeof header);
    if (header.index >= rows->len || header.image_offset > size - offset ||
        header.image_size > size - offset - header.image_offset)
      continue;
    decode_row(&header, bytes + offset + header.image_offset,
               g_array_index(rows, struct row, header.index).measurement);
    is_decoded[header.index] = true;
  }
  for (size_t i = 0; i < rows->len; i++) {
    const struct row *row = &g_array_index(rows, struct row, i);
    if (row->measurement->is_valid && row->query.kind != QUERY_EXISTENCE && !is_decoded[i])
      return false;
  }
  return true;
}

/* Returns whether `output` has an error in a row that was still valid. */
static bool invalidate_rejected_rows(const char *output, const GArray *rows) {
  bool has_rejected_row = false;
  for (const char *line = output; (line = strstr(line, TABLE_FILE_NAME ":"));) {
    line += strlen(TABLE_FILE_NAME ":");
    size_t index = strtoul(line, nullptr, 10) - 1;
    if (index >= rows->len || !g_strstr_len(line, (gssize)strcspn(line, "\n"), " error: "))
      continue;
    struct measurement *measurement = g_array_index(rows, struct row, index).measurement;
    has_rejected_row |= measurement->is_valid;
    measurement->is_valid = false;
  }
  return has_rejected_row;
}

/* Compiles the preprocessed `text` and the GArray of struct row `rows`. Sets `error_message` on failure. */
static void measure_rows(struct run_context *context, struct header_reading *reading, const char *text,
                         const GArray *rows) {
  const struct compiler *compiler = reading->party->compiler;
  g_autoptr(GPtrArray) command = create_reading_command(reading);
  append_string(command, "-c");
  if (compiler->dialect == VFFI_DIALECT_GCC)
    APPEND_STRINGS(command, "-fno-lto", "-fmax-errors=0", "-fno-diagnostics-show-caret", "-fdiagnostics-color=never");
  if (compiler->dialect == VFFI_DIALECT_CLANG)
    APPEND_STRINGS(command, "-fno-lto", "-ferror-limit=0", "-fno-caret-diagnostics", "-fdiagnostics-color=never",
                   "-fno-spell-checking", "-fno-crash-diagnostics");
  FOR_EACH (const struct row, row, rows)
    row->measurement->is_valid = true;
  for (size_t attempt = 1;; attempt++) {
    g_autoptr(GString) code = g_string_new(text);
    g_string_append(code, "\n#pragma pack()\n# 1 \"" TABLE_FILE_NAME "\"\n");
    for (size_t i = 0; i < rows->len; i++) {
      const struct row *row = &g_array_index(rows, struct row, i);
      row->measurement->is_valid &= row->existence->is_valid;
      if (row->measurement->is_valid)
        append_row(code, reading, row, i);
      g_string_append_c(code, '\n');
    }
    g_autoptr(scratch_file) object_path = create_scratch_path(context->scratch, ".o");
    size_t timeout_seconds = BASE_TIMEOUT_SECONDS + (code->len / SOURCE_BYTES_PER_SECOND);
    g_auto(process_result) process =
        compile_source(context, command, code->str, ".i", object_path, (double)timeout_seconds);
    if (has_process_succeeded(&process)) {
      if (!decode_object_file(object_path, rows))
        reading->error_message = g_strdup("its object file lacks the constants of the layout table");
      return;
    }
    if (attempt == MAX_COMPILE_ATTEMPTS || !invalidate_rejected_rows(process.output, rows)) {
      reading->error_message = describe_process_result(&process);
      return;
    }
  }
}

struct scan_context {
  struct header_reading *reading;
  GHashTable *indices;     /* from an identifier to a GArray of the size_t indices of its declarations */
  GHashTable *is_own_path; /* from an interned path to a bool */
  GHashTable *extra_names; /* a set of strings */
};

/* A file that libclang did not include is the library's own unless it is a system header. */
static bool is_in_own_file(const struct scan_context *scan, const struct scanned_declaration *scanned) {
  void *is_own = nullptr;
  if (!g_hash_table_lookup_extended(scan->is_own_path, scanned->path, nullptr, &is_own)) {
    g_autofree char *path = realpath(scanned->path, nullptr);
    is_own = GINT_TO_POINTER(path && (has_string(scan->reading->inventory->own_paths, path) ||
                                      (scan->reading->party->compiler->dialect && !scanned->is_in_system_header)));
    g_hash_table_insert(scan->is_own_path, (void *)scanned->path, is_own);
  }
  return is_own != nullptr;
}

static void update_declaration_reading(struct declaration_reading *result, const struct header_declaration *declaration,
                                       const struct scanned_declaration *scanned) {
  if (declaration->kind == DECLARATION_TYPE)
    result->member_count += scanned->member_count;
  if (declaration->kind == DECLARATION_FUNCTION && !result->value_types && scanned->value_types->len)
    result->value_types = g_ptr_array_ref(scanned->value_types);
  FOR_EACH_POINTER (const char, construct, scanned->unchecked_constructs) {
    if (!result->unchecked_constructs)
      result->unchecked_constructs = create_string_list();
    append_unique_string(result->unchecked_constructs, construct);
  }
}

static void record_scanned_declaration(void *context, const struct scanned_declaration *scanned) {
  const struct scan_context *scan = context;
  struct header_reading *reading = scan->reading;
  FOR_EACH_POINTER (const char, name, scanned->names) {
    const GArray *indices = g_hash_table_lookup(scan->indices, name);
    bool is_function = has_string(scanned->function_names, name);
    bool is_in_inventory = false;
    for (size_t i = 0; indices && i < indices->len; i++) {
      size_t index = g_array_index(indices, size_t, i);
      const struct header_declaration *declaration = get_declaration(reading->inventory, index);
      if (is_function && declaration->kind == DECLARATION_TYPE) /* a tag, as in `struct stat` */
        continue;
      is_in_inventory = true;
      update_declaration_reading(&reading->declarations[index], declaration, scanned);
    }
    if (is_function && !is_in_inventory && is_in_own_file(scan, scanned) &&
        g_hash_table_add(scan->extra_names, g_strdup(name)))
      APPEND(reading->extra_functions, (struct extra_function){g_strdup(name), g_strdup(scanned->path), scanned->line});
  }
}

static void scan_preprocessed_text(struct header_reading *reading, const char *text) {
  g_autoptr(GHashTable) indices =
      g_hash_table_new_full(g_str_hash, g_str_equal, nullptr, (GDestroyNotify)g_array_unref);
  g_autoptr(GHashTable) is_own_path = g_hash_table_new(nullptr, nullptr);
  g_autoptr(GHashTable) extra_names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
  for (size_t i = 0; i < reading->inventory->declarations->len; i++) {
    char *identifier = get_declaration(reading->inventory, i)->identifier;
    if (!g_hash_table_contains(indices, identifier))
      g_hash_table_insert(indices, identifier, CREATE_ARRAY(size_t));
    APPEND(g_hash_table_lookup(indices, identifier), i);
  }
  scan_declarations(text, reading->party->compiler->dialect == VFFI_DIALECT_CLANG, record_scanned_declaration,
                    &(struct scan_context){reading, indices, is_own_path, extra_names});
}

/* Keeps the newlines and the directives, so that line numbers and pragmas are unchanged. `context` is the text. */
static void erase_function_body(void *context, const struct scanned_declaration *scanned) {
  char *text = context;
  if (!scanned->body_begin)
    return;
  for (char *position = text + (scanned->body_begin - text); position < scanned->body_end; position++) {
    if (*position == '#' && position[-1] == '\n')
      position += strcspn(position, "\n");
    else if (*position != '\n')
      *position = ' ';
  }
}

void read_header(struct run_context *context, struct header_reading *reading) {
  const GArray *declarations = reading->inventory->declarations;
  reading->declarations = g_new0(struct declaration_reading, declarations->len);
  reading->extra_functions = CREATE_ARRAY(struct extra_function);
  char *text = reading->text = preprocess_header(context, reading);
  if (!text)
    return;
  scan_preprocessed_text(reading, text);
  g_autoptr(GArray) rows = CREATE_ARRAY(struct row);
  for (size_t i = 0; i < declarations->len; i++) {
    const struct header_declaration *declaration = get_declaration(reading->inventory, i);
    if (!reading->is_selected[i])
      continue;
    struct measurement *measurements = g_new0(struct measurement, declaration->queries->len);
    reading->declarations[i].measurements = measurements;
    for (size_t k = 0; k < declaration->queries->len; k++)
      APPEND(rows, (struct row){declaration->type, g_array_index(declaration->queries, struct query, k),
                                &measurements[k], measurements});
  }
  measure_rows(context, reading, text, rows);
  if (!reading->error_message)
    return;
  /* An inline function often uses a declaration that only another header of its library includes. */
  g_autofree char *first_message = g_steal_pointer(&reading->error_message);
  scan_declarations(text, false, erase_function_body, text);
  measure_rows(context, reading, text, rows);
  if (!reading->error_message)
    reading->body_error_message = g_steal_pointer(&first_message);
}

void measure_function_values(struct run_context *context, struct header_reading *reading, const GArray *indices) {
  g_autoptr(GArray) rows = CREATE_ARRAY(struct row);
  FOR_EACH (const size_t, index, indices) {
    struct declaration_reading *function = &reading->declarations[*index];
    if (!function->value_types)
      continue;
    function->values = g_array_set_size(CREATE_ARRAY(struct measurement), function->value_types->len);
    for (size_t i = 0; i < function->values->len; i++) {
      const char *type = get_string(function->value_types, i);
      if (!g_str_equal(type, "void") && !g_str_equal(type, "..."))
        APPEND(rows, (struct row){type,
                                  {.kind = QUERY_TYPE},
                                  &g_array_index(function->values, struct measurement, i),
                                  function->measurements});
    }
  }
  g_autofree char *text = g_steal_pointer(&reading->text);
  if (rows->len)
    measure_rows(context, reading, text, rows);
}

void clear_header_reading(struct header_reading *reading) {
  g_free(reading->error_message);
  g_free(reading->body_error_message);
  g_free(reading->text);
  if (!reading->declarations)
    return;
  for (size_t i = 0; i < reading->inventory->declarations->len; i++) {
    struct declaration_reading *declaration = &reading->declarations[i];
    g_free(declaration->measurements);
    g_clear_pointer(&declaration->unchecked_constructs, g_ptr_array_unref);
    g_clear_pointer(&declaration->values, g_array_unref);
    g_clear_pointer(&declaration->value_types, g_ptr_array_unref);
  }
  g_free(reading->declarations);
  FOR_EACH (struct extra_function, function, reading->extra_functions) {
    g_free(function->name);
    g_free(function->path);
  }
  g_array_unref(reading->extra_functions);
}
