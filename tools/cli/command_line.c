/* The command table and the option table, which drive parsing, validation and --help. */
#include <getopt.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "oracles/triage/results.h"
#include "tools/cli/commands.h"

#define ABIFUZZ_VERSION "0.1.0"

constexpr double DEFAULT_TIME_LIMIT_SECONDS = 60;

struct command_spec {
  const char *name;
  command_function *execute;
  size_t min_input_count, max_input_count; /* bounds on the total number of operands and -e options */
  const char *expected_inputs;             /* describes the valid inputs in the usage error */
  const char *synopsis, *summary;          /* nullptr if --help omits the command */
};

static command_function print_help, print_version;

#define NO_INPUTS 0, 0, "no file or -e option; use 'check' for declarations"
#define CHECK_INPUTS 1, SIZE_MAX, "a file, a directory or -e TEXT", "FILE|DIR|-e TEXT ... [OPTIONS] [-- CFLAGS]"

static const struct command_spec commands[COMMAND_COUNT] = {
    [COMMAND_RUN] = {"run", execute_run, NO_INPUTS, "[--time 60s | --count N] [OPTIONS]",
                     "run a fuzzing campaign; only findings of unknown classes affect the exit status"},
    [COMMAND_CHECK] = {"check", execute_check, CHECK_INPUTS,
                       "test the functions of case files or headers; every unwaived finding affects the exit status"},
    [COMMAND_EXPLAIN] = {"explain", execute_check, CHECK_INPUTS,
                         "check, and print each party's argument and result locations"},
    [COMMAND_SHRINK] = {"shrink", execute_check, CHECK_INPUTS, "check, and reduce each finding to a minimal signature"},
    [COMMAND_REPRO] = {"repro", execute_check, 1, 1, "one case file", "FILE|FINDING-DIR [OPTIONS]",
                       "replay a saved finding with its recorded parties, or a libFuzzer crash file"},
    [COMMAND_IMPORT] = {"import", execute_import, 1, 1, "one header", "HEADER [OPTIONS] [-- CFLAGS]",
                        "print the functions of a C header as a case file"},
    [COMMAND_REPORT] = {"report", execute_report, 1, 1, "one stored run", "RUN [--format FORMAT]",
                        "print a stored run"},
    [COMMAND_DIFF] = {"diff", execute_diff, 2, 2, "two stored runs, OLD and NEW",
                      "OLD NEW [--format FORMAT] [--fail-on-new]",
                      "list the regressions and other changes between two stored runs"},
    [COMMAND_HISTORY] = {"history", execute_history, 1, SIZE_MAX, "one or more stored runs, oldest first",
                         "RUN... [--format FORMAT]", "show the trends over stored runs"},
    [COMMAND_MERGE] = {"merge", execute_merge, 1, SIZE_MAX, "one or more stored runs", "RUN... --out DIR",
                       "merge shards into one stored run"},
    [COMMAND_DOCTOR] = {"doctor", execute_doctor, NO_INPUTS, "[OPTIONS]",
                        "list the installed compilers and emulators, and how to install missing ones"},
    [COMMAND_CLASSES] = {"classes", execute_classes, NO_INPUTS, "[OPTIONS]", "list the known classes, in Markdown"},
    [COMMAND_HELP] = {.name = "help", .execute = print_help},
    [COMMAND_VERSION] = {.name = "--version", .execute = print_version},
};

#define MASK(command) (1U << COMMAND_##command)
constexpr unsigned CHECK_COMMANDS = MASK(CHECK) | MASK(EXPLAIN) | MASK(SHRINK);
constexpr unsigned JOB_COMMANDS = CHECK_COMMANDS | MASK(RUN) | MASK(REPRO) | MASK(DOCTOR) | MASK(CLASSES);
constexpr unsigned STORED_RUN_COMMANDS = MASK(REPORT) | MASK(DIFF) | MASK(MERGE) | MASK(HISTORY);
constexpr unsigned FORMAT_COMMANDS = CHECK_COMMANDS | MASK(RUN) | MASK(REPRO) | STORED_RUN_COMMANDS;

static bool parse_integer(const char *name, const char *text, uint64_t minimum, uint64_t maximum, uint64_t *value,
                          GError **error) {
  return g_ascii_string_to_unsigned(text, 10, minimum, maximum, value, nullptr) ||
         set_error(error, "%s is '%s'; expected an integer from %" PRIu64 " to %" PRIu64, name, text, minimum, maximum);
}

static bool parse_shard(struct options *options, const char *text, GError **error) {
  g_auto(GStrv) fields = g_strsplit(text, "/", 2);
  if (!fields[1])
    return set_error(error, "--shard is '%s'; expected I/N, with I from 0 to N-1", text);
  return parse_integer("N in --shard I/N", fields[1], 1, 1 << 16, &options->shard_count, error) &&
         parse_integer("I in --shard I/N", fields[0], 0, options->shard_count - 1, &options->shard_index, error);
}

static bool parse_time_limit(struct options *options, const char *text, GError **error) {
  static const struct {
    const char *suffix;
    double seconds;
  } units[] = {{"", 1}, {"s", 1}, {"m", 60}, {"min", 60}, {"h", 3600}};
  char *suffix = nullptr;
  double value = strtod(text, &suffix);
  for (size_t i = 0; i < G_N_ELEMENTS(units); i++) {
    if (value > 0 && value < 1e9 && strcmp(suffix, units[i].suffix) == 0) {
      options->time_limit_seconds = value * units[i].seconds;
      return true;
    }
  }
  return set_error(error, "--time is '%s'; expected a duration such as 90s, 10m or 8h", text);
}

static bool parse_source(struct options *options, const char *text, GError **error) {
  for (size_t source = 0; source < SOURCE_COUNT; source++) {
    if (strcmp(text, source_names[source]) == 0) {
      options->source_mask |= 1U << source;
      return true;
    }
  }
  return set_error(error, "--source is '%s'; expected guided, enumeration or random", text);
}

static bool parse_format(struct options *options, const char *text, GError **error) {
  options->format = find_report_format(text ? text : "json", error);
  return options->format;
}

static bool parse_target(struct options *options, const char *text, GError **error) {
  g_autofree char *target_list = format_target_list();
  if (!find_target(text))
    return set_error(error, "--target is '%s'; expected one of %s", text, target_list);
  append_unique_string(options->targets, find_target(text)->name);
  return true;
}

static bool parse_isa_level(struct options *options, const char *text, GError **error) {
  g_autofree char *target_list = format_target_list();
  append_unique_string(options->levels, text);
  return is_isa_level_name(text) || set_error(error, "--isa is '%s'; expected an ISA level of %s", text, target_list);
}

static bool parse_optimization_level(struct options *options, const char *text, GError **error) {
  const char *level = text + (text[0] == '-');
  append_unique_string(options->toolchains.optimization_levels, level);
  return is_optimization_level(level) || set_error(error, "--opt is '%s'; expected O0, O1, O2, O3 or Os", text);
}

static bool parse_ffi(struct options *options, const char *text, GError **error) {
  if (is_library_request(text))
    append_unique_string(options->toolchains.libraries, text);
  else if (strcmp(text, "vffi") != 0 && strcmp(text, "none") != 0)
    return set_error(error, "--ffi is '%s'; expected vffi, libffi, libffi=PATH, plugin=PATH or none", text);
  append_unique_string(options->ffi_requests, text);
  options->toolchains.with_vffi = has_string(options->ffi_requests, "vffi");
  if (options->ffi_requests->len > 1 && has_string(options->ffi_requests, "none"))
    return set_error(error, "--ffi '%s' conflicts with --ffi '%s'; 'none' must be the only value", text,
                     get_string(options->ffi_requests, 0));
  return options->toolchains.libraries->len <= MAX_LIBRARIES ||
         set_error(error, "--ffi selects %u libraries other than vffi; expected at most %d",
                   options->toolchains.libraries->len, MAX_LIBRARIES);
}

static bool parse_output_directory(struct options *options, const char *text, GError **error) {
  if (options->is_resuming && options->output_directory && strcmp(options->output_directory, text) != 0)
    return set_error(error, "--resume and --out name different directories, '%s' and '%s'", options->output_directory,
                     text);
  options->output_directory = text;
  return true;
}

static bool parse_resume_directory(struct options *options, const char *text, GError **error) {
  options->is_resuming = true;
  return parse_output_directory(options, text, error);
}

static bool parse_corpus_directory(struct options *options, const char *text, GError **) {
  options->corpus_directory = text;
  return true;
}

static bool parse_compile_commands_path(struct options *options, const char *text, GError **error) {
  if (options->compile_commands_path)
    return set_error(error, "--compile-commands is given twice, as '%s' and '%s'; expected one database",
                     options->compile_commands_path, text);
  options->compile_commands_path = text;
  return true;
}

static bool parse_declarations(struct options *options, const char *text, GError **) {
  append_string(options->declarations, text);
  return true;
}

static bool select_help_command(struct options *options, const char *, GError **) {
  options->command = COMMAND_HELP;
  return true;
}

struct option_spec {
  const char *name;       /* including the leading "-" or "--" */
  const char *value_name; /* nullptr if the option takes no value */
  unsigned command_mask;  /* one bit for each enum command that accepts the option */
  const char *help;
  bool (*parse)(struct options *options, const char *text, GError **error);
  /* If `parse` is null, the offset in struct options of a uint64_t (if `range` is set), a string list or a bool. */
  size_t field_offset;
  uint64_t range[2];
  char short_name;
};

#define FIELD(name) .field_offset = offsetof(struct options, name)
#define NEXT_LINE "\n                           "

static const struct option_spec option_specs[] = {
    {"--target", "NAME", JOB_COMMANDS | MASK(IMPORT),
     "x86_64-sysv, aarch64-aapcs64, x86_64-win64, aarch64-apple or" NEXT_LINE
     "x86_64-vectorcall (default: the case file's; for a header, the" NEXT_LINE
     "Linux ABIs and the conventions that it names; else all)",
     .parse = parse_target},
    {"--isa", "LEVEL", JOB_COMMANDS | MASK(IMPORT),
     "sse2, avx, avx512, neon or sve:BITS (default: the case file's, else all)", .parse = parse_isa_level},
    {"--cc", "COMMAND", JOB_COMMANDS, "a compiler, with optional flags (default: the newest gcc and clang)",
     FIELD(toolchains.compilers)},
    {"--opt", "LEVEL", JOB_COMMANDS, "O0, O1, O2, O3 or Os (default: O0 and O2)", .parse = parse_optimization_level},
    {"--ffi", "NAME", JOB_COMMANDS, "vffi (default), libffi, libffi=PATH, plugin=PATH or none", .parse = parse_ffi},
    {"--known", "DIR", JOB_COMMANDS, "additional known classes, such as an earlier run's findings; check waives them",
     FIELD(known_paths)},
    {"--skip", "PATTERN", CHECK_COMMANDS, "waive the functions whose names match the glob PATTERN",
     FIELD(skip_patterns)},
    {"--pkg-config", "NAME", CHECK_COMMANDS | MASK(IMPORT),
     "read headers with the flags of the pkg-config package NAME", FIELD(packages)},
    {"-e", "TEXT", JOB_COMMANDS, "C declarations to use in place of a case file", .parse = parse_declarations,
     .short_name = 'e'},
    {"--compile-commands", "PATH", CHECK_COMMANDS | MASK(IMPORT),
     "read each header with the flags of the closest source in" NEXT_LINE
     "PATH, a compile_commands.json or its directory",
     .parse = parse_compile_commands_path},
    {"--blind", nullptr, JOB_COMMANDS, "ignore the built-in corpus and known list, so that every class is new",
     FIELD(is_blind)},
    {"--shard", "I/N", CHECK_COMMANDS | MASK(RUN), "run only shard I of N, counting from 0", .parse = parse_shard},
    {"--gdb", nullptr, JOB_COMMANDS, "print the command that debugs each finding", FIELD(should_show_gdb)},
    {"--out", "DIR", JOB_COMMANDS | MASK(MERGE), "store the run in DIR", .parse = parse_output_directory},
    {"--jobs", "N", JOB_COMMANDS, "the number of concurrent processes (default: one for each core)", FIELD(job_count),
     .range = {1, 1024}, .short_name = 'j'},
    {"--no-cache", nullptr, JOB_COMMANDS, "disable the object cache", FIELD(is_cache_disabled)},
    {"--cache-size", "MIB", JOB_COMMANDS, "the size limit of the object cache (default: 512)", FIELD(cache_size_mib),
     .range = {1, 1 << 24}},
    {"--format", "FORMAT", FORMAT_COMMANDS, "text (default), json, junit, md or html", .parse = parse_format},
    {"--json", nullptr, JOB_COMMANDS | STORED_RUN_COMMANDS, "the same as --format json", .parse = parse_format},
    {"--fail-on-new", nullptr, MASK(DIFF), "diff also exits with 1 for a newly found class that is not known",
     FIELD(should_fail_on_new)},
    {"--help", nullptr, ~0U, "print this text", .parse = select_help_command, .short_name = 'h'},
    {"--time", "DURATION", MASK(RUN), "the time limit, such as 90s, 10m or 8h (default: 60s)",
     .parse = parse_time_limit},
    {"--count", "N", MASK(RUN), "run N signatures for each target; the seed determines them", FIELD(signature_limit),
     .range = {1, UINT32_MAX}},
    {"--seed", "N", MASK(RUN), "the PRNG seed (default: random)", FIELD(seed), .range = {0, INT64_MAX}},
    {"--source", "NAME", MASK(RUN), "guided, enumeration or random; may be repeated (default: all)",
     .parse = parse_source},
    {"--corpus", "DIR", MASK(RUN), "the corpus directory of the guided source", .parse = parse_corpus_directory},
    {"--panel", nullptr, MASK(RUN), "first record the placements of a fixed set of signatures, for diff",
     FIELD(has_panel)},
    {"--replay", "DIR", MASK(RUN), "like --panel, for the case files in DIR, such as an earlier run's findings",
     FIELD(replay_paths)},
    {"--resume", "DIR", MASK(RUN), "resume the interrupted run that is stored in DIR", .parse = parse_resume_directory},
};

constexpr size_t OPTION_COUNT = G_N_ELEMENTS(option_specs);

static void print_options(const char *heading, bool is_for_run) {
  printf("\n%s:\n", heading);
  for (const struct option_spec *spec = option_specs; spec < option_specs + OPTION_COUNT; spec++) {
    g_autofree char *usage = g_strjoin(" ", spec->name, spec->value_name, nullptr);
    if ((spec->command_mask == MASK(RUN)) == is_for_run)
      printf("  %-23s  %s\n", usage, spec->help);
  }
}

/* tools/package/manual.awk and completion.bash parse the format of the help text. */
static bool print_help(struct options *, enum exit_status *, GError **) {
  for (size_t i = 0; commands[i].synopsis; i++)
    printf("%s abifuzz %s %s\n", i ? "  or: " : "Usage:", commands[i].name, commands[i].synopsis);
  puts("Finds where compilers and FFI libraries disagree on the C calling convention.\n\nCommands:");
  for (size_t i = 0; commands[i].summary; i++)
    printf("  %-7s  %s\n", commands[i].name, commands[i].summary);
  print_options("Options, of which the first nine may be repeated", false);
  print_options("Options of run", true);
  puts("\nExit status:\n"
       "  0  no findings, or only waived ones\n"
       "  1  findings; for diff, a regression\n"
       "  2  invalid usage or input\n"
       "  3  incomplete results: a tool is missing or failed, or no signature was checked");
  return true;
}

static bool print_version(struct options *, enum exit_status *, GError **) {
  puts("abifuzz " ABIFUZZ_VERSION);
  return true;
}

static bool apply_option(struct options *options, const struct option_spec *spec, const char *text, GError **error) {
  if (text && !text[strspn(text, " \t")] && spec->parse != parse_declarations)
    return set_error(error, "the value of %s is empty", spec->name);
  if (!(spec->command_mask & (1U << options->command)))
    return set_error(error, "'%s' does not accept %s", options->command_name, spec->name);
  if (spec->parse)
    return spec->parse(options, text, error);
  void *field = (char *)options + spec->field_offset;
  if (spec->range[1])
    return parse_integer(spec->name, text, spec->range[0], spec->range[1], field, error);
  if (text)
    append_unique_string(*(GPtrArray **)field, text);
  else
    *(bool *)field = true;
  return true;
}

/* The value that getopt_long returns for `spec`. */
static int get_option_code(const struct option_spec *spec) {
  return spec->short_name ? spec->short_name : 256 + (int)(spec - option_specs);
}

/* Parses `argv` into `options`, ignoring any options after --help. */
static bool parse_arguments(struct options *options, int argc, char **argv, GError **error) {
  struct option long_options[OPTION_COUNT + 1] = {};
  struct option *long_option = long_options;
  g_autoptr(GString) short_options = g_string_new(":");
  for (const struct option_spec *spec = option_specs; spec < option_specs + OPTION_COUNT; spec++) {
    if (spec->name[1] == '-')
      *long_option++ = (struct option){spec->name + 2, spec->value_name ? required_argument : no_argument, nullptr,
                                       get_option_code(spec)};
    if (spec->short_name)
      g_string_append_printf(short_options, "%c%s", spec->short_name, spec->value_name ? ":" : "");
  }
  optind = 2;
  for (int code = 0; options->command != COMMAND_HELP &&
                     (code = getopt_long(argc, argv, short_options->str, long_options, nullptr)) != -1;) {
    if (code == ':' || code == '?')
      return set_error(error, code == ':' ? "option '%s' requires a value" : "unknown option '%s'", argv[optind - 1]);
    for (const struct option_spec *spec = option_specs; spec < option_specs + OPTION_COUNT; spec++)
      if (get_option_code(spec) == code && !apply_option(options, spec, spec->value_name ? optarg : nullptr, error))
        return false;
  }
  while (optind < argc)
    append_string(options->paths, argv[optind++]);
  return true;
}

static bool validate_isa_levels(const struct options *options, GError **error) {
  FOR_EACH_POINTER (const char, level, options->levels) {
    bool is_used = !options->targets->len;
    FOR_EACH_POINTER (const char, target, options->targets)
      is_used |= find_isa_level(find_target(target), level) != nullptr;
    g_autofree char *target_list = format_target_list();
    if (!is_used)
      return set_error(error, "--isa is '%s', which no selected --target supports; the ISA levels are %s", level,
                       target_list);
  }
  return true;
}

static bool validate_options(const struct options *options, GError **error) {
  const struct command_spec *spec = &commands[options->command];
  size_t input_count = options->paths->len + options->declarations->len;
  if (input_count < spec->min_input_count || input_count > spec->max_input_count)
    return set_error(error, "'%s' has %zu input%s; expected %s", spec->name, input_count,
                     get_plural_suffix(input_count), spec->expected_inputs);
  if (options->cflags->len && !((CHECK_COMMANDS | MASK(IMPORT)) & (1U << options->command)))
    return set_error(error, "'%s' does not read headers, so it does not accept compiler flags after --", spec->name);
  if (options->command == COMMAND_MERGE && !options->output_directory)
    return set_error(error, "'merge' requires --out DIR");
  if (options->command == COMMAND_IMPORT && (options->targets->len > 1 || options->levels->len > 1))
    return set_error(error, "'import' has %u --target and %u --isa values; expected at most one of each",
                     options->targets->len, options->levels->len);
  if (options->command == COMMAND_HISTORY && !options->format->write_history)
    return set_error(error, "'history' does not support --format %s", options->format->name);
  if (options->signature_limit && options->time_limit_seconds > 0)
    return set_error(error, "--time and --count are mutually exclusive; --time is %g s and --count is %" PRIu64,
                     options->time_limit_seconds, options->signature_limit);
  if (options->signature_limit && options->source_mask & (1U << SOURCE_GUIDED))
    return set_error(error, "--source guided is not deterministic, so it requires --time instead of --count");
  return validate_party_count(&options->toolchains, error) && validate_isa_levels(options, error);
}

static bool parse_command_and_options(struct options *options, int argc, char **argv, GError **error) {
  if (argc < 2)
    return set_error(error, "expected a command, such as 'run' or 'check'");
  options->command_name = strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0 ? "help" : argv[1];
  options->command = 0;
  while (options->command < COMMAND_COUNT && strcmp(options->command_name, commands[options->command].name) != 0)
    options->command++;
  if (options->command == COMMAND_COUNT)
    return set_error(error, "unknown command '%s'", argv[1]);
  if (options->command == COMMAND_VERSION)
    return true;
  int separator_index = 2;
  while (separator_index < argc && strcmp(argv[separator_index], "--") != 0)
    separator_index++;
  for (int i = separator_index + 1; i < argc; i++)
    append_string(options->cflags, argv[i]);
  return parse_arguments(options, separator_index, argv, error) &&
         (options->command == COMMAND_HELP || validate_options(options, error));
}

command_function *parse_command_line(struct options *options, int argc, char **argv, GError **error) {
  if (!parse_command_and_options(options, argc, argv, error)) {
    classify_error(error, CLI_ERROR_USAGE);
    return nullptr;
  }
  if (options->time_limit_seconds <= 0)
    options->time_limit_seconds = DEFAULT_TIME_LIMIT_SECONDS;
  options->toolchains.cache.max_bytes = options->cache_size_mib << 20;
  if (options->is_cache_disabled)
    options->toolchains.cache.directory = nullptr;
  return commands[options->command].execute;
}
