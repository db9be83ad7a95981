/* Converts a C header to a case file; see importer_protocol.h. A function is imported only if vffi's layouts for the
 * generated declarations equal Clang's layouts for the header's declarations. */
#include "engine/base/hash.h"
#include "engine/introspection.h"
#include "oracles/input/importer_protocol.h"
#include "oracles/input/inventory_builder.h"
#include "oracles/input/transcript.h"
#include "oracles/model/target.h"
#include "oracles/support/files.h"

struct importer {
  const struct target *target;
  const struct isa_level *level;
  char *package_directory;   /* the header's directory, or nullptr if unrelated libraries share it */
  GHashTable *foreign_files; /* a hash set of the headers of other libraries */
  struct inventory_builder builder;
  struct transcript transcript;
  GString *skip_comments;
  size_t function_count, callback_count, foreign_function_count;
  bool has_exceeded_limit; /* a signature exceeds one of the engine's limits */
};

static bool has_same_layout(CXType original, const struct vffi_type *parsed, struct vffi_target target) {
  struct vffi_layout layout;
  if ((original.kind == CXType_Pointer && parsed->kind == VFFI_POINTER) || parsed->kind == VFFI_VOID ||
      parsed->kind == VFFI_SCALABLE)
    return true;
  if (!vffi_layout_of(parsed, target, &layout, nullptr) || clang_Type_getAlignOf(original) != (long long)layout.align ||
      (!parsed->is_flexible && clang_Type_getSizeOf(original) != (long long)layout.size))
    return false;
  if (parsed->kind == VFFI_ARRAY) {
    CXType element = clang_getArrayElementType(original);
    return element.kind == CXType_Invalid || has_same_layout(element, parsed->element, target);
  }
  if (!is_record(parsed))
    return true;
  g_autoptr(GArray) fields = list_fields(original);
  bool is_same = fields->len == parsed->count;
  for (size_t i = 0; is_same && i < fields->len; i++) {
    CXCursor field = g_array_index(fields, CXCursor, i);
    is_same = clang_Cursor_getOffsetOfField(field) == (8LL * layout.offsets[i]) + layout.first_bits[i] &&
              has_same_layout(clang_getCursorType(field), parsed->members[i].type, target);
  }
  return is_same;
}

/* Adds the nodes of `type` to `*node_count`, and checks VFFI_MAX_NODES and VFFI_MAX_DEPTH. Call it before querying
 * member offsets, because libclang traverses a whole record to compute each offset. */
static bool is_type_within_limits(CXType type, size_t depth, size_t *node_count) {
  if (++*node_count > VFFI_MAX_NODES || depth > VFFI_MAX_DEPTH)
    return false;
  CXType element = clang_getArrayElementType(clang_getCanonicalType(type));
  if (element.kind != CXType_Invalid)
    return is_type_within_limits(element, depth + 1, node_count);
  g_autoptr(GArray) fields = list_fields(type);
  FOR_EACH (const CXCursor, field, fields)
    if (!is_type_within_limits(clang_getCursorType(*field), depth + 1, node_count))
      return false;
  return true;
}

/* Returns the result type of `function` if `value_index` is 0, or else the passed type of that 1-based argument. */
static CXType get_original_value_type(CXType type, size_t value_index) {
  return value_index ? get_passed_type(clang_getArgType(type, (unsigned)value_index - 1)) : clang_getResultType(type);
}

static bool validate_function(struct importer *importer, CXType function, const char *name, GError **error) {
  size_t node_count = 0;
  for (int i = 0; i <= clang_getNumArgTypes(function); i++)
    if (!is_type_within_limits(get_original_value_type(function, i), 0, &node_count)) {
      importer->has_exceeded_limit = true;
      return node_count > VFFI_MAX_NODES
                 ? set_error(error, "the arguments and result have more than %d members", VFFI_MAX_NODES)
                 : set_error(error, "the nesting depth of value %d exceeds the limit of %d", i, VFFI_MAX_DEPTH);
    }
  g_autoptr(GString) text = g_string_new(nullptr);
  g_autoptr(GHashTable) defined_names = create_hash_set();
  struct transcript transcript = {.text = text, .defined_names = defined_names};
  transcribe_function(&transcript, function, name);
  if (transcript.error_message)
    return set_error(error, "%s", transcript.error_message);
  struct vffi_types *types = require_allocation(vffi_types_new());
  struct vffi_target target = {importer->target->abi, importer->level->isa, VFFI_DIALECT_CLANG,
                               importer->level->sve_bits};
  const struct vffi_declaration *parsed = vffi_parse_for(types, target.abi, text->str, text->len);
  bool is_valid = parsed || set_error(error, "%s", vffi_types_error(types)->message);
  importer->has_exceeded_limit |= !parsed && vffi_types_error(types)->status == VFFI_TOO_LARGE;
  for (size_t i = 0; parsed && is_valid && i <= parsed->signature->count; i++) {
    const struct vffi_type *type = get_value_type(parsed->signature, i);
    is_valid = has_same_layout(get_original_value_type(function, i), type, target) ||
               set_error(error, "the layout of value %zu (%s) differs between the header and the generated case file",
                         i, vf_get_type_label(type));
  }
  vffi_types_free(types);
  return is_valid;
}

static uint64_t hash_file(CXFile file) {
  CXFileUniqueID id = {};
  clang_getFileUniqueID(file, &id);
  return combine_hash(id.data[0], id.data[1]);
}

static bool is_cursor_in_foreign_header(const struct importer *importer, CXCursor cursor) {
  CXFile file = nullptr;
  clang_getExpansionLocation(clang_getCursorLocation(cursor), &file, nullptr, nullptr, nullptr);
  return has_hash(importer->foreign_files, hash_file(file));
}

/* Adds the header that `directive` includes to `foreign_files` if it is outside `package_directory`, and is a system
 * header without a directory (<stdlib.h>) or in sys/, or is included from `foreign_files` (<bits/mathcalls.h>). */
static void classify_included_file(struct importer *importer, CXCursor directive) {
  CXFile file = clang_getIncludedFile(directive);
  g_autofree char *name = consume_clang_string(clang_getCursorSpelling(directive));
  g_autofree char *path = consume_clang_string(clang_File_tryGetRealPathName(file));
  if (importer->package_directory && g_str_has_prefix(path, importer->package_directory))
    return;
  CXSourceLocation start = clang_getLocationForOffset(clang_Cursor_getTranslationUnit(directive), file, 0);
  if (is_cursor_in_foreign_header(importer, directive) ||
      (clang_Location_isInSystemHeader(start) && (!strchr(name, '/') || g_str_has_prefix(name, "sys/"))))
    add_hash(importer->foreign_files, hash_file(file));
}

static enum CXChildVisitResult visit_cursor(CXCursor cursor, CXCursor, CXClientData data) {
  struct importer *importer = data;
  if (cursor.kind == CXCursor_InclusionDirective)
    classify_included_file(importer, cursor);
  if (!clang_isDeclaration(cursor.kind))
    return CXChildVisit_Continue;
  if (clang_Location_isFromMainFile(clang_getCursorLocation(cursor)) || !is_cursor_in_foreign_header(importer, cursor))
    add_declaration(&importer->builder, cursor);
  else
    importer->foreign_function_count += cursor.kind == CXCursor_FunctionDecl;
  return CXChildVisit_Continue;
}

static void add_own_path(CXFile file, CXSourceLocation *, unsigned include_depth, CXClientData data) {
  struct importer *importer = data;
  g_autofree char *name = consume_clang_string(clang_getFileName(file));
  char *path = include_depth && has_hash(importer->foreign_files, hash_file(file)) ? nullptr : realpath(name, nullptr);
  if (path)
    g_ptr_array_add(importer->builder.inventory->own_paths, path);
}

/* A callback type becomes a function whose name is derived from that of its typedef, member or parameter. */
static void transcribe_signature(struct importer *importer, struct pending_signature signature) {
  struct header_declaration *declaration = get_declaration(importer->builder.inventory, signature.declaration_index);
  bool is_callback = declaration->kind == DECLARATION_CALLBACK;
  g_autofree char *name = g_strconcat(is_callback ? "callback_" : "", declaration->name, nullptr);
  g_strcanon(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '_');
  g_autoptr(GError) error = nullptr;
  if (validate_function(importer, signature.type, name, &error)) {
    transcribe_function(&importer->transcript, signature.type, name);
    mark_passed_types(&importer->builder, signature.type);
    ++*(is_callback ? &importer->callback_count : &importer->function_count);
    return;
  }
  g_free(declaration->skip_reason);
  declaration->skip_reason = g_strdup(error->message);
  g_string_append_printf(importer->skip_comments, "\n// skipped %s: %s", declaration->name, error->message);
}

/* Returns the directory of `header_path` with a trailing slash, or nullptr for a system include directory. */
static char *find_package_directory(const char *header_path) {
  g_autofree char *path = realpath(header_path, nullptr);
  if (!path)
    return nullptr;
  *basename(path) = '\0';
  bool is_shared = g_str_equal(path, "/usr/include/") || g_str_equal(path, "/usr/local/include/") ||
                   g_strcmp0(strstr(path, "-linux-gnu/"), "-linux-gnu/") == 0;
  return is_shared ? nullptr : g_steal_pointer(&path);
}

[[noreturn]] static void exit_with_header_error(const char *header_path, const char *message) {
  fprintf(stderr, "%s%s%s\n", header_path, *header_path ? ": " : "", message);
  _Exit(IMPORTER_EXIT_INVALID_HEADER);
}

static CXTranslationUnit parse_header(const struct importer *importer, const char *path, char **user_flags) {
  const struct target *target = importer->target;
  g_autoptr(GPtrArray) flags = create_string_list();
  APPEND_STRINGS(flags, "-xc", "-std=gnu23", "-w");
  if (target->triple) {
    append_formatted_string(flags, "--target=%s", target->triple);
    APPEND_STRINGS(flags, "-ffreestanding", "-nostdlibinc");
  } else {
    append_formatted_string(flags, "--target=%s-linux-gnu", target->architecture);
  }
  if (importer->level->flag)
    append_string(flags, importer->level->flag);
  append_string(flags, "-resource-dir=" CLANG_RESOURCE_DIR); /* libclang cannot find Clang's built-in headers */
  append_string_vector(flags, (const char *const *)user_flags);
  CXTranslationUnit unit = clang_parseTranslationUnit(
      clang_createIndex(0, 0), path, (const char *const *)flags->pdata, (int)flags->len, nullptr, 0,
      CXTranslationUnit_DetailedPreprocessingRecord | CXTranslationUnit_SkipFunctionBodies);
  if (!unit)
    exit_with_header_error(
        path, g_strconcat("libclang cannot parse the header with the flags ", join_strings(flags, " "), nullptr));
  for (unsigned i = 0; i < clang_getNumDiagnostics(unit); i++) {
    CXDiagnostic diagnostic = clang_getDiagnostic(unit, i);
    unsigned options = CXDiagnostic_DisplaySourceLocation | CXDiagnostic_DisplayColumn;
    if (clang_getDiagnosticSeverity(diagnostic) >= CXDiagnostic_Error)
      exit_with_header_error("", clang_getCString(clang_formatDiagnostic(diagnostic, options)));
  }
  return unit;
}

int main(int argc, char **argv) {
  install_fatal_error_handler();
  const struct target *target = argc >= 6 ? find_target(argv[1]) : nullptr;
  const struct isa_level *level = target ? find_isa_level(target, argv[2]) : nullptr;
  if (!level) {
    fputs("usage: importer TARGET ISA HEADER OUTPUT INVENTORY [CFLAGS...]; abifuzz starts it\n", stderr);
    return EXIT_STATUS_INCOMPLETE;
  }
  const char *header_path = argv[3];
  struct importer importer = {.target = target,
                              .level = level,
                              .package_directory = find_package_directory(header_path),
                              .foreign_files = create_hash_set(),
                              .builder = create_inventory_builder(),
                              .transcript = {.text = g_string_new(nullptr), .defined_names = create_hash_set()},
                              .skip_comments = g_string_new(nullptr)};
  CXTranslationUnit unit = parse_header(&importer, header_path, argv + 6);
  clang_visitChildren(clang_getTranslationUnitCursor(unit), visit_cursor, &importer);
  clang_getInclusions(unit, add_own_path, &importer);
  FOR_EACH (const struct pending_signature, signature, importer.builder.signatures)
    transcribe_signature(&importer, *signature);
  const char *skip_comments = importer.skip_comments->str;
  if (importer.has_exceeded_limit && !importer.function_count && !importer.callback_count)
    exit_with_header_error(header_path, skip_comments + strlen("\n// "));
  char *text = g_strdup_printf("// target: %s\n// isa: %s\n// %zu functions; %zu more belong to other libraries' "
                               "headers.\n// %zu callback types, written as functions.%s\n%s",
                               target->name, level->name, importer.function_count, importer.foreign_function_count,
                               importer.callback_count, skip_comments, importer.transcript.text->str);
  GError *error = nullptr;
  if (!write_file(argv[4], text, -1, &error) || !write_inventory(argv[5], importer.builder.inventory, &error))
    fprintf(stderr, "error: %s\n", error->message);
  _Exit(error ? EXIT_STATUS_INCOMPLETE : EXIT_STATUS_CLEAN); /* the AST is not freed, for a faster exit */
}
