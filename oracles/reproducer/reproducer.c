#include "oracles/reproducer/reproducer.h"

#include <stdlib.h>

#include "oracles/executor/c_writer.h"
#include "oracles/executor/executor.h"
#include "oracles/reproducer/spec.h"
#include "oracles/support/text.h"

static const char CALL_TEMPLATE[] = {
#embed "oracles/reproducer/templates/main.c" suffix(, 0)
};
static const char LAYOUT_TEMPLATE[] = {
#embed "oracles/reproducer/templates/layout.c" suffix(, 0)
};
static const char SUBJECT_TEMPLATE[] = {
#embed "oracles/reproducer/templates/subject.c" suffix(, 0)
};

struct writer {
  struct toolchain_registry *registry;
  struct reproducer *reproducer;
  const struct reproducer_spec *spec;
  const char *path_prefix; /* "" or "control/" */
  struct text_stream text;
};

char *quote_shell_word(const char *text) {
  bool is_literal = *text && !text[strspn(text, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-+=.,/:@")];
  return is_literal ? g_strdup(text) : g_shell_quote(text);
}

/* Concatenates `words`, each shell-quoted and followed by a space. */
static char *join_shell_words(const GPtrArray *words) {
  GString *text = g_string_new("");
  FOR_EACH_POINTER (char, word, words) {
    g_autofree char *quoted = quote_shell_word(word);
    g_string_append_printf(text, "%s ", quoted);
  }
  return g_string_free(text, false);
}

static void add_generated_file(struct writer *writer, const char *name) {
  APPEND(writer->reproducer->files,
         (struct reproducer_file){g_strconcat(writer->path_prefix, name, nullptr), close_text_stream(&writer->text)});
}

static void write_subject_source(FILE *out, const struct test_case *test_case, const struct party *party) {
  struct vffi_target target = get_engine_target(test_case->platform);
  g_autofree char *plugin_path = g_strescape(party->library ? party->library->file.path : "", nullptr);
  g_autofree char *declarations = g_strescape(test_case->text, nullptr);
  fprintf(out,
          "%s\nconst struct vffi_target target = {%d, %d, %d, %u};\n"
          "const unsigned call_mode_index = %d, is_interpreted = %d;\n"
          "const char plugin_path[] = \"%s\";\nconst char declarations[] = \"%s\";\n",
          SUBJECT_TEMPLATE, target.abi, target.isa, party->role.dialect, target.sve_bits, party->role.call_mode,
          party->role.is_interpreted, plugin_path, declarations);
}

static void write_party_source(struct writer *writer, bool is_callee) {
  const struct reproducer_spec *spec = writer->spec;
  const struct party *party = get_caller_or_callee(spec, is_callee);
  const struct target *target = spec->test_case->platform->target;
  FILE *out = open_text_stream(&writer->text);
  if (is_libffi_party(party))
    write_libffi_source(out, spec, is_callee);
  else if (!party->compiler)
    write_subject_source(out, spec->test_case, party);
  else if (spec->kind == REPRODUCER_LAYOUT)
    write_layout_source(out, target, spec->test_case->signature, spec->layout, is_callee);
  else
    write_call_source(out, target, spec->test_case->signature, is_callee);
  add_generated_file(writer, is_callee ? "callee.c" : "caller.c");
}

/* Returns the command that compiles the source of the FFI `party`, and appends its linker arguments to `link_flags`. */
static GPtrArray *create_subject_command(const struct writer *writer, const struct party *party,
                                         GPtrArray *link_flags) {
  const struct platform *platform = writer->spec->test_case->platform;
  GPtrArray *command = copy_string_list(platform->linker_command);
  append_string(command, "-c");
  if (is_libffi_party(party)) {
    g_autofree char *directory = g_path_get_dirname(party->library->file.path);
    append_formatted_string(command, "-I%s/../include", directory);
    append_string(command, "-w");
    append_string(link_flags, party->library->file.path);
    append_formatted_string(link_flags, "-Wl,-rpath,%s", directory);
  } else {
    g_autofree char *directory = realpath(writer->registry->options.data_directory, nullptr);
    append_formatted_string(command, "-I%s/engine/include", directory);
    append_formatted_string(command, "-I%s/oracles/plugin/include", directory);
    append_formatted_string(link_flags, "%s/engine/vffi-%s", directory, platform->target->architecture);
    append_string(link_flags, "-pthread");
  }
  return command;
}

static void write_compile_command(const struct writer *writer, FILE *out, bool is_callee, GPtrArray *link_flags) {
  const struct party *party = get_caller_or_callee(writer->spec, is_callee);
  g_autoptr(GPtrArray) command = party->compiler ? create_compile_command(writer->spec->test_case->platform, party)
                                                 : create_subject_command(writer, party, link_flags);
  bool may_crash = writer->spec->kind == REPRODUCER_COMPILATION;
  if (may_crash && party->compiler && party->compiler->dialect == VFFI_DIALECT_CLANG)
    append_string(command, "-fno-crash-diagnostics");
  g_autofree char *words = join_shell_words(command);
  fprintf(out, "%1$s%2$s%3$s.c -o build/%3$s.o || exit %4$d\n", may_crash ? "timeout 60 " : "", words,
          is_callee ? "callee" : "caller", may_crash ? 1 : 3);
}

static void write_run_script(struct writer *writer) {
  const struct reproducer_spec *spec = writer->spec;
  const struct platform *platform = spec->test_case->platform;
  FILE *out = open_text_stream(&writer->text);
  fputs("#!/bin/sh\n# Exit status: 1 if the failure reproduces, 0 if it does not, 3 on a build or setup error.\n"
        "cd \"$(dirname \"$0\")\" && mkdir -p build || exit 3\n",
        out);
  g_autoptr(GPtrArray) link_flags = create_string_list();
  write_compile_command(writer, out, false, link_flags);
  write_compile_command(writer, out, true, link_flags);
  if (spec->kind != REPRODUCER_COMPILATION) {
    add_runtime_archives(link_flags, platform);
    g_autofree char *linker = join_shell_words(platform->linker_command);
    g_autofree char *libraries = join_shell_words(link_flags);
    g_autofree char *emulator = join_shell_words(platform->emulator_command);
    fprintf(out, "%s-O0 -g -Wl,-z,noexecstack main.c %s%sbuild/caller.o build/callee.o ", linker,
            spec->kind == REPRODUCER_CALL ? "values.c " : "", needs_shim(spec) ? "shim.s " : "");
    fprintf(out, "%s-o build/reproducer || exit 3\n%sbuild/reproducer\n", libraries, emulator);
  }
  add_generated_file(writer, "run.sh");
}

static void write_reproducer_files(struct writer writer, const struct reproducer_spec *spec, const char *path_prefix) {
  writer.spec = spec;
  writer.path_prefix = path_prefix;
  write_party_source(&writer, false);
  write_party_source(&writer, true);
  write_run_script(&writer);
  if (spec->kind != REPRODUCER_COMPILATION) {
    fputs(spec->kind == REPRODUCER_CALL ? CALL_TEMPLATE : LAYOUT_TEMPLATE, open_text_stream(&writer.text));
    add_generated_file(&writer, "main.c");
  }
  if (spec->kind == REPRODUCER_CALL) {
    write_values_source(open_text_stream(&writer.text), spec);
    add_generated_file(&writer, "values.c");
  }
  if (needs_shim(spec)) {
    write_shim(open_text_stream(&writer.text), spec);
    add_generated_file(&writer, "shim.s");
  }
}

static struct test_case *probe_signature(struct toolchain_registry *registry, const struct platform *platform,
                                         const char *signature, uint32_t party_mask) {
  struct test_case *test_case = create_test_case_from_text(platform, signature);
  test_case->party_mask = party_mask;
  test_case->needs_placements = true;
  execute_test_cases(registry->context, &test_case, 1, nullptr);
  return test_case;
}

/* Writes the control variant of `spec`: a compiler that passes in `complete` as both caller and callee or, if there is
 * none, a signature with only scalar types. */
static void write_control_variant(struct writer writer, const struct reproducer_spec *spec,
                                  const struct test_case *complete) {
  size_t party = find_control_party(spec, complete);
  if (party != NO_PARTY) {
    struct reproducer_spec control = *spec;
    control.test_case = complete;
    control.caller = control.callee = party;
    writer.reproducer->control = g_strdup_printf("%s on both sides", complete->platform->parties[party].name);
    write_reproducer_files(writer, &control, "control/");
    return;
  }
  g_autoptr(owned_test_case) scalar =
      probe_signature(writer.registry, complete->platform, "long long f(long long, double);\n",
                      get_party_bit(spec->caller) | get_party_bit(spec->callee));
  g_auto(reproducer_spec)
      control = {spec->kind, scalar, spec->caller, spec->callee, .poisoned_spans = CREATE_ARRAY(struct placement_span)};
  if (has_recorded_values(&control) && !scalar->result.failures->len && spec->kind != REPRODUCER_LAYOUT) {
    writer.reproducer->control = g_strdup("a signature with only scalar types");
    write_reproducer_files(writer, &control, "control/");
  }
}

static char *format_gdb_command(const struct platform *platform) {
  if (!platform->is_emulated)
    return g_strdup("./run.sh; export UNDER_GDB=1; gdb -ex 'break caller' -ex run build/reproducer");
  g_autofree char *emulator = join_shell_words(platform->emulator_command);
  return g_strdup_printf("./run.sh; export UNDER_GDB=1; %s-g build/gdb.socket build/reproducer & sleep 1; "
                         "%s -ex 'target remote build/gdb.socket' -ex 'break caller' -ex continue build/reproducer",
                         emulator, is_host_target(platform->target) ? "gdb" : "gdb-multiarch");
}

struct reproducer *create_reproducer(struct toolchain_registry *registry, const struct evidence *evidence) {
  struct reproducer *reproducer = g_new0(struct reproducer, 1);
  reproducer->files = CREATE_ARRAY(struct reproducer_file);
  if (!evidence)
    return reproducer;
  /* The shrinker executes only `witness_mask`, but `reproducer->table` and the control variant need all parties. */
  const struct test_case *original = evidence->test_case;
  uint32_t all_parties = get_all_parties_mask(original->platform);
  g_autoptr(owned_test_case) rerun = nullptr;
  if (original->party_mask != all_parties)
    rerun = probe_signature(registry, original->platform, original->text, all_parties);
  const struct test_case *complete = rerun ? rerun : original;
  reproducer->table = create_placement_table(complete, complete->signature, nullptr);
  g_auto(reproducer_spec) spec = {};
  if (init_reproducer_spec(&spec, evidence)) {
    struct writer writer = {.registry = registry, .reproducer = reproducer};
    write_reproducer_files(writer, &spec, "");
    write_control_variant(writer, &spec, complete);
    if (spec.kind == REPRODUCER_CALL)
      reproducer->gdb_command = format_gdb_command(complete->platform);
  }
  return reproducer;
}

void free_reproducer(struct reproducer *reproducer) {
  FOR_EACH (struct reproducer_file, file, reproducer->files) {
    g_free(file->name);
    g_free(file->text);
  }
  g_array_unref(reproducer->files);
  g_clear_pointer(&reproducer->table, free_placement_table);
  g_free(reproducer->control);
  g_free(reproducer->gdb_command);
  g_free(reproducer);
}
