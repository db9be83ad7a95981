#include "tools/cli/headers.h"

#include "engine/base/hash.h"
#include "oracles/support/text.h"
#include "tools/cli/header_comparison.h"
#include "tools/cli/import.h"

/* One header on one platform. It owns everything except `input` and `platform`. */
struct header_unit {
  struct input *input;
  const struct platform *platform;
  bool is_for_declared_convention; /* the target is selected only because a declaration names its convention */
  struct import import;
  struct case_file transcript; /* parsed from `import.text` if that has a function */
  bool *is_selected;           /* by declaration index: no earlier unit of the platform has the declaration */
  uint64_t *declaration_hashes;
  size_t reading_count; /* 0 if earlier units cover this one */
  struct header_reading readings[MAX_PARTIES];
  GPtrArray *origins; /* see struct parsed_input */
};

struct header_check {
  struct job *job;
  struct input_list *list;
  GPtrArray *units;    /* of struct header_unit */
  size_t import_count; /* the number of units that have been imported */
  struct header_notes notes;
};

static void free_unit(void *pointer) {
  struct header_unit *unit = pointer;
  for (size_t i = 0; i < unit->reading_count; i++)
    clear_header_reading(&unit->readings[i]);
  clear_import(&unit->import);
  clear_case_file(&unit->transcript);
  g_free(unit->is_selected);
  g_free(unit->declaration_hashes);
  g_ptr_array_unref(unit->origins);
  g_free(unit);
}

/* Predefined macros depend on the target and the ISA level, so each platform has its own unit. */
static void add_units(struct header_check *check, struct input *input, unsigned default_target_mask) {
  struct platform_choice choices[TARGET_COUNT];
  select_header_platforms(check->job, &input->file, default_target_mask, choices);
  for (size_t t = 0; t < TARGET_COUNT; t++) {
    for (size_t i = 0; i < choices[t].count; i++) {
      struct header_unit *unit = g_new0(struct header_unit, 1);
      unit->input = input;
      unit->platform = choices[t].platforms[i];
      unit->is_for_declared_convention = default_target_mask != get_linux_target_mask();
      unit->import = (struct import){check->job->options, input->file.name,      input->flags,
                                     &targets[t],         unit->platform->level, .platform = unit->platform};
      unit->origins = create_string_list();
      g_ptr_array_add(check->units, unit);
    }
  }
}

static void import_unit(void *context, size_t index) {
  const struct header_check *check = context;
  struct header_unit *unit = check->units->pdata[check->import_count + index];
  run_import(check->job->context, &unit->import);
  if (!unit->import.text)
    return;
  bool has_transcribed_signature = false;
  FOR_EACH (const struct header_declaration, declaration, unit->import.inventory->declarations)
    has_transcribed_signature |= has_signature(declaration) && !*declaration->skip_reason;
  g_autoptr(GError) error = nullptr;
  if (has_transcribed_signature &&
      !parse_case_file(&unit->transcript, unit->input->file.name, unit->import.text, &error))
    cancel_run(check->job->context->cancellation, "the importer wrote an invalid case file for %s", error->message);
}

static void import_new_units(struct header_check *check) {
  run_parallel_tasks(check->job->context->pool, check->units->len - check->import_count, import_unit, check);
  check->import_count = check->units->len;
}

/* The targets other than Linux's that support a calling convention which the target of `unit` lacks and which one of
 * its functions names. */
static unsigned get_declared_target_mask(const struct header_unit *unit) {
  unsigned conventions = 0;
  for (const struct vffi_declaration *function = unit->transcript.functions; function; function = function->next)
    conventions |= function->signature->features & DECLARED_CONVENTIONS & unit->platform->missing_features;
  unsigned mask = 0;
  for (size_t t = 0; t < TARGET_COUNT; t++)
    if (conventions & ~targets[t].unsupported_features)
      mask |= 1U << t;
  return mask & ~get_linux_target_mask();
}

static void import_headers(struct header_check *check) {
  FOR_EACH_POINTER (struct input, input, check->list->inputs)
    if (input->is_header)
      add_units(check, input, get_linux_target_mask());
  import_new_units(check);
  unsigned target_mask = 0;
  for (size_t i = 0; i < check->import_count && !check->job->options->targets->len; i++) {
    struct header_unit *unit = check->units->pdata[i];
    target_mask |= get_declared_target_mask(unit);
    if (i + 1 < check->import_count && ((struct header_unit *)check->units->pdata[i + 1])->input == unit->input)
      continue;
    if (target_mask && !unit->input->file.target)
      add_units(check, unit->input, target_mask);
    target_mask = 0;
  }
  import_new_units(check);
}

static bool is_host_linux_target(const struct target *target) {
  return is_host_target(target) && get_linux_target_mask() & (1U << (target - targets));
}

/* Whether a failure of `unit` makes the results incomplete. A header need not support the other architecture. */
static bool is_required_unit(const struct header_check *check, const struct header_unit *unit) {
  const struct target *target = unit->platform->target;
  return is_host_linux_target(target) || unit->is_for_declared_convention || unit->input->file.target ||
         has_string(check->job->options->targets, target->name) ||
         has_string(check->job->options->levels, unit->platform->level->name);
}

/* What the imports of one input have in common. */
struct import_summary {
  const struct import *failure; /* the first for the host's Linux target, else the first of all; or nullptr */
  bool has_success, has_host_success, has_host_failure, has_declaration;
};

static bool is_invalid_header(const struct import_summary *summary) {
  return summary->failure && (summary->has_host_failure ? !summary->has_host_success : !summary->has_success);
}

/* Returns a table from each header's struct input to its struct import_summary. */
static GHashTable *summarize_imports(const struct header_check *check) {
  GHashTable *summaries = g_hash_table_new_full(nullptr, nullptr, nullptr, g_free);
  FOR_EACH_POINTER (struct input, input, check->list->inputs)
    g_hash_table_insert(summaries, input, g_new0(struct import_summary, 1));
  FOR_EACH_POINTER (const struct header_unit, unit, check->units) {
    struct import_summary *summary = g_hash_table_lookup(summaries, unit->input);
    bool is_host = is_host_linux_target(unit->platform->target);
    if (unit->import.error_message && (!summary->failure || (is_host && !summary->has_host_failure)))
      summary->failure = &unit->import;
    summary->has_host_failure |= is_host && unit->import.error_message;
    summary->has_host_success |= is_host && unit->import.text;
    summary->has_success |= unit->import.text != nullptr;
    summary->has_declaration |= unit->import.text && unit->import.inventory->declarations->len;
  }
  return summaries;
}

/* A parser's error is relevant only if the file may be a case file, which has no directives. */
static void diagnose_invalid_header(struct header_check *check, const struct input *input,
                                    const struct import *failure) {
  g_autofree char *message = describe_import_error(failure);
  if (input->parse_error && !strchr(input->file.text, '#'))
    append_formatted_string(check->list->diagnostics, "%s\nand Clang cannot import it as a header: %s",
                            input->parse_error, message);
  else
    append_string(check->list->diagnostics, message);
}

/* Returns the set of the real paths of the files that some valid header includes. */
static GHashTable *collect_included_paths(const struct header_check *check, GHashTable *summaries) {
  GHashTable *paths = g_hash_table_new(g_str_hash, g_str_equal);
  FOR_EACH_POINTER (const struct header_unit, unit, check->units)
    if (unit->import.text && !is_invalid_header(g_hash_table_lookup(summaries, unit->input)))
      FOR_EACH_POINTER (char, path, unit->import.inventory->own_paths)
        g_hash_table_add(paths, path);
  return paths;
}

static bool contains_real_path(GHashTable *paths, const char *path) {
  g_autofree char *real_path = realpath(path, nullptr);
  return real_path && g_hash_table_contains(paths, real_path);
}

/* Reports the headers that are invalid or empty. In a directory they are notes, unless no input can be checked. */
static void report_unusable_headers(struct header_check *check, GHashTable *summaries) {
  g_autoptr(GHashTable) included_paths = collect_included_paths(check, summaries);
  bool has_usable_input = false;
  FOR_EACH_POINTER (struct input, input, check->list->inputs) {
    const struct import_summary *summary = g_hash_table_lookup(summaries, input);
    if (is_invalid_header(summary) && !input->parse_error && !input->flags->len &&
        !contains_real_path(included_paths, input->file.name)) {
      input->is_header = false;
      add_header_note(&check->notes, NOTE_INFORMATION,
                      "%s: pointees and callback types, because it is a valid case file but not valid C: %s",
                      input->file.name, summary->failure->error_message);
    }
    has_usable_input |= !input->is_header || (summary->has_declaration && !is_invalid_header(summary));
  }
  size_t header_count = 0;
  size_t invalid_count = 0;
  size_t empty_count = 0;
  FOR_EACH_POINTER (struct input, input, check->list->inputs) {
    const struct import_summary *summary = g_hash_table_lookup(summaries, input);
    const char *path = input->file.name;
    bool is_optional = input->is_in_directory && has_usable_input;
    header_count += input->is_header;
    if (!input->is_header || (summary->has_declaration && !is_invalid_header(summary)))
      continue;
    if (is_invalid_header(summary) && is_optional) {
      invalid_count++;
      bool is_included = contains_real_path(included_paths, path);
      add_header_note(&check->notes, is_included ? NOTE_INFORMATION : NOTE_UNCHECKED,
                      "%s: cannot be included alone, and %s: %s", path,
                      is_included ? "is checked where another header includes it" : "no other header includes it",
                      summary->failure->error_message);
    } else if (is_invalid_header(summary)) {
      diagnose_invalid_header(check, input, summary->failure);
    } else if (summary->has_success && is_optional) {
      empty_count++;
      add_header_note(&check->notes, NOTE_INFORMATION, "%s: declares no function, type or variable of its own", path);
    } else if (summary->has_success) {
      append_formatted_string(check->list->diagnostics, "%s:1:1: no function is declared, and no type or variable",
                              path);
    }
  }
  if (invalid_count || empty_count)
    add_skip_message(check->job->registry, "%zu headers: %zu cannot be included alone, and %zu declare nothing",
                     header_count, invalid_count, empty_count);
}

/* Removes the units that have nothing to check. */
static void remove_failed_units(struct header_check *check, GHashTable *summaries) {
  g_autoptr(GPtrArray) units = check->units;
  check->units = g_ptr_array_new_with_free_func(free_unit);
  g_ptr_array_set_free_func(units, nullptr);
  FOR_EACH_POINTER (struct header_unit, unit, units) {
    bool is_valid = !is_invalid_header(g_hash_table_lookup(summaries, unit->input));
    const struct platform *platform = unit->platform;
    /* A header may require an ISA level, so the failure at another one matters only if that one was requested. */
    bool is_required = is_host_linux_target(platform->target)
                           ? has_string(check->job->options->levels, platform->level->name)
                           : is_required_unit(check, unit);
    if (is_valid && unit->import.error_message)
      add_header_note(&check->notes, is_required ? NOTE_UNCHECKED : NOTE_INFORMATION, "%s on %s %s: %s",
                      unit->input->file.name, platform->target->name, platform->level->name,
                      unit->import.error_message);
    if (is_valid && unit->import.text)
      g_ptr_array_add(check->units, unit);
    else
      free_unit(unit);
  }
}

static uint64_t hash_declaration(const struct header_declaration *declaration) {
  uint64_t hash = combine_hash(hash_declaration_location(declaration), declaration->is_passed_by_value);
  FOR_EACH (const struct query, query, declaration->queries)
    hash = combine_hash(combine_hash(hash, hash_text(query->member) ^ hash_text(query->operand)),
                        (2 * query->expected_size) + query->is_floating);
  return hash;
}

static int compare_units_by_descending_size(const void *first, const void *second) {
  unsigned first_count = (*(struct header_unit *const *)first)->import.inventory->declarations->len;
  unsigned second_count = (*(struct header_unit *const *)second)->import.inventory->declarations->len;
  return (first_count < second_count) - (first_count > second_count);
}

/* Gives each declaration to the largest unit that has it, so that most headers of a directory need no compiler. */
static void select_declarations(struct header_check *check) {
  g_autoptr(GHashTable) visited_hashes = create_hash_set(); /* of declarations and of real paths, for each platform */
  g_autoptr(GPtrArray) units = g_ptr_array_new();
  g_ptr_array_extend(units, check->units, nullptr, nullptr);
  g_ptr_array_sort(units, compare_units_by_descending_size);
  FOR_EACH_POINTER (struct header_unit, unit, units) {
    const struct platform *platform = unit->platform;
    const struct inventory *inventory = unit->import.inventory;
    /* The compilers may read a declaration differently in each combination of flags. */
    g_autofree char *flags = join_strings(unit->input->flags, " ");
    uint64_t seed = combine_hash(hash_text(flags), get_platform_index(platform));
    bool needs_reading = false;
    FOR_EACH_POINTER (const char, path, inventory->own_paths)
      needs_reading |= add_hash(visited_hashes, combine_hash(seed, hash_text(path)));
    unit->is_selected = g_new0(bool, inventory->declarations->len);
    unit->declaration_hashes = g_new0(uint64_t, inventory->declarations->len);
    for (size_t i = 0; i < inventory->declarations->len; i++) {
      const struct header_declaration *declaration = get_declaration(inventory, i);
      unit->declaration_hashes[i] = combine_hash(seed, hash_declaration(declaration));
      unit->is_selected[i] =
          !waive_function(check->job, declaration->name) && add_hash(visited_hashes, unit->declaration_hashes[i]);
      needs_reading |= unit->is_selected[i];
    }
    for (size_t i = 0; needs_reading && i < platform->party_count; i++)
      if (platform->parties[i].compiler && (!i || platform->parties[i].compiler != platform->parties[i - 1].compiler))
        unit->readings[unit->reading_count++] = (struct header_reading){
            platform,  &platform->parties[i],           unit->input->file.name, unit->input->flags,
            inventory, .is_selected = unit->is_selected};
  }
}

static struct reading_set get_reading_set(struct header_unit *unit) {
  struct reading_set set = {.inventory = unit->import.inventory};
  for (size_t i = 0; i < unit->reading_count; i++)
    if (unit->readings[i].declarations && !unit->readings[i].error_message)
      set.readings[set.count++] = &unit->readings[i];
  return set;
}

struct reading_task {
  struct run_context *context;
  struct header_unit *unit;
};

static void read_unit_with_compiler(void *context, size_t index) {
  const struct reading_task *task = context;
  read_header(task->context, &task->unit->readings[index]);
}

static void read_unit(void *context, size_t index) {
  const struct header_check *check = context;
  struct reading_task task = {check->job->context, check->units->pdata[index]};
  run_parallel_tasks(task.context->pool, task.unit->reading_count, read_unit_with_compiler, &task);
  struct reading_set set = get_reading_set(task.unit);
  measure_incompatible_functions(task.context, &set);
}

/* libclang skips function bodies, so only the compilers detect an error in one. */
static void report_reading_errors(struct header_check *check, const struct header_unit *unit) {
  const char *path = unit->input->file.name;
  const struct target *target = unit->platform->target;
  const struct header_reading *end = unit->readings + unit->reading_count;
  bool has_invalid_body = unit->reading_count > 0;
  for (const struct header_reading *reading = unit->readings; reading < end; reading++)
    has_invalid_body &= reading->body_error_message != nullptr;
  if (has_invalid_body && !unit->input->is_in_directory && is_required_unit(check, unit)) {
    g_autofree char *message = g_strdup_printf("%s: a function body does not compile for %s: %s", path, target->name,
                                               unit->readings->body_error_message);
    append_unique_string(check->list->diagnostics, message);
  } else if (has_invalid_body) {
    add_header_note(&check->notes, NOTE_INFORMATION,
                    "%s: its declarations are checked, but a function body does not compile alone: %s", path,
                    unit->readings->body_error_message);
  }
  for (const struct header_reading *reading = unit->readings; !has_invalid_body && reading < end; reading++)
    if (reading->error_message || reading->body_error_message)
      add_header_note(&check->notes, is_required_unit(check, unit) ? NOTE_UNCHECKED : NOTE_INFORMATION,
                      "%s on %s: %s cannot compile the header: %s", path, target->name, reading->party->compiler->name,
                      reading->error_message ? reading->error_message : reading->body_error_message);
}

/* Adds to the hash set `excluded_hashes` the declarations whose signatures must not be called. */
static void compare_unit(struct header_check *check, struct header_unit *unit, GHashTable *excluded_hashes) {
  struct reading_set set = get_reading_set(unit);
  size_t count = set.inventory->declarations->len;
  g_autofree bool *has_finding = g_new0(bool, count);
  /* Typedefs and variables come last, so that they do not repeat the finding of their underlying type. */
  for (size_t pass = 0; pass < 2; pass++)
    for (size_t i = 0; i < count; i++)
      if (unit->is_selected[i] && (get_declaration(set.inventory, i)->underlying_index != NO_DECLARATION) == pass &&
          !compare_declaration(&check->notes, &set, i, has_finding))
        add_hash(excluded_hashes, unit->declaration_hashes[i]);
  report_extra_functions(&check->notes, &set);
  for (size_t i = 0; i < count; i++)
    check->job->has_compared_layouts |=
        set.count > 1 && unit->is_selected[i] && get_declaration(set.inventory, i)->queries->len > 1 &&
        !has_signature(get_declaration(set.inventory, i)) && !has_hash(excluded_hashes, unit->declaration_hashes[i]);
}

static void add_parsed_input(struct header_check *check, struct header_unit *unit, GHashTable *excluded_hashes,
                             GArray *parsed_inputs) {
  const struct inventory *inventory = unit->import.inventory;
  for (size_t i = 0; i < inventory->declarations->len; i++) {
    const struct header_declaration *declaration = get_declaration(inventory, i);
    if (!has_signature(declaration) || *declaration->skip_reason)
      continue;
    if (has_hash(excluded_hashes, unit->declaration_hashes[i]) || waive_function(check->job, declaration->name))
      append_string(unit->origins, "");
    else
      append_formatted_string(unit->origins, "%s:%u: %s", declaration->path, declaration->line, declaration->name);
  }
  struct parsed_input input = {.file = &unit->transcript,
                               .origins = unit->origins,
                               .is_for_declared_convention = unit->is_for_declared_convention};
  size_t t = unit->platform->target - targets;
  input.functions[t] = unit->transcript.functions;
  input.choices[t] = (struct platform_choice){{unit->platform}, 1};
  if (input.functions[t])
    APPEND(parsed_inputs, input);
}

GPtrArray *check_headers(struct job *job, struct input_list *list, GArray *parsed_inputs) {
  struct header_check check = {job, list, g_ptr_array_new_with_free_func(free_unit), .notes = create_header_notes(job)};
  struct cancellation *cancellation = job->context->cancellation;
  import_headers(&check);
  if (!is_cancelled(cancellation)) {
    g_autoptr(GHashTable) summaries = summarize_imports(&check);
    report_unusable_headers(&check, summaries);
    remove_failed_units(&check, summaries);
  }
  if (!is_cancelled(cancellation) && !list->diagnostics->len) {
    select_declarations(&check);
    run_parallel_tasks(job->context->pool, check.units->len, read_unit, &check);
    FOR_EACH_POINTER (const struct header_unit, unit, check.units)
      if (!is_cancelled(cancellation))
        report_reading_errors(&check, unit);
  }
  if (!is_cancelled(cancellation) && !list->diagnostics->len) {
    g_autoptr(GHashTable) excluded_hashes = create_hash_set();
    FOR_EACH_POINTER (struct header_unit, unit, check.units)
      compare_unit(&check, unit, excluded_hashes);
    FOR_EACH_POINTER (struct header_unit, unit, check.units)
      add_parsed_input(&check, unit, excluded_hashes, parsed_inputs);
  }
  finish_header_notes(&check.notes);
  return check.units;
}
