/* Computes a string that identifies one build of a compiler, so that a cached object is never stale. */
#include <sys/stat.h>

#include "oracles/support/files.h"
#include "oracles/toolchains/probes.h"

static constexpr size_t MAX_WRAPPER_SIZE = 1024;

/* Whether `flag` cannot make the compiler read a file, such as a plugin or profile data. */
static bool is_file_independent_flag(const char *flag) {
  return flag[0] == '-' && flag[1] && strchr("fmOgDU", flag[1]) && !strpbrk(flag, "/.") && !strstr(flag, "plugin") &&
         !strstr(flag, "profile") && !strstr(flag, "list");
}

/* Appends the inode, size and ctime of `path`. Unlike the mtime, the ctime changes on every modification. */
static void append_file_metadata(GString *identity, const char *path) {
  struct stat status = {};
  stat(path, &status);
  g_string_append_printf(identity, "%s %lu %ld %ld.%ld\n", path, status.st_ino, status.st_size, status.st_ctim.tv_sec,
                         status.st_ctim.tv_nsec);
}

/* Appends the file metadata of program `name` and its shared libraries to `identity`. Returns false if unknown. */
static bool append_program_metadata(GString *identity, struct run_context *context, const char *name) {
  g_autofree char *path = find_program(name);
  if (!path || !read_elf_machine(path))
    return false;
  g_autoptr(GPtrArray) command = create_string_list();
  APPEND_STRINGS(command, "env", "LD_TRACE_LOADED_OBJECTS=1", path, "--version"); /* as ldd does */
  g_auto(process_result) process = run_process(context->pool, command, QUERY_TIMEOUT_SECONDS);
  append_file_metadata(identity, path);
  g_auto(GStrv) tokens = g_strsplit_set(process.output, " \t\n", -1);
  for (char **token = tokens; *token; token++)
    if (**token == '/')
      append_file_metadata(identity, *token);
  return has_process_succeeded(&process);
}

/* Appends to `identity` each command that `compiler -###` prints (indented by a space), and its program's metadata. */
static bool append_subcommands(GString *identity, const struct compiler *compiler, struct run_context *context) {
  /* Without -fdebug-compilation-dir, Clang's -### output would contain the working directory. */
  const char *directory_flag = compiler->dialect == VFFI_DIALECT_CLANG ? "-fdebug-compilation-dir=." : nullptr;
  const char *arguments[] = {"-###", "-pipe", "-c", "-xc", "/dev/null", "-o", "/dev/null", directory_flag, nullptr};
  g_auto(process_result) process = query_compiler(compiler, context, arguments);
  g_auto(GStrv) lines = g_strsplit(has_process_succeeded(&process) ? process.output : "", "\n", -1);
  bool has_subcommand = false;
  for (size_t i = 0; lines[i]; i++) {
    char *line = lines[i];
    if (*line != ' ' || line[1] == '(')
      continue;
    char *coverage_flag = strstr(line, "-fcoverage-compilation-dir=");
    g_string_append_printf(identity, "%.*s%s\n", coverage_flag ? (int)(coverage_flag - line) : 0, line,
                           coverage_flag ? coverage_flag + strcspn(coverage_flag, "\"") : line);
    char *name = line + 1 + (line[1] == '"');
    name[strcspn(name, line[1] == '"' ? "\"" : " ")] = '\0';
    if (!append_program_metadata(identity, context, name))
      return false;
    has_subcommand = true;
  }
  return has_subcommand;
}

/* If `path` is a script that consists of one `exec` with literal arguments, returns the real path of the compiler that
 * it runs, whose -### output then shows the script's whole effect. Otherwise returns nullptr. */
static char *find_wrapped_program(const char *path) {
  static constexpr char PATTERN[] = "^#!/bin/(?:ba)?sh\nexec (/[-+./\\w]+(?: [-+=./\\w]+)*) \"\\$@\"\n?\\z";
  g_autofree char *script = read_file(path, MAX_WRAPPER_SIZE, nullptr, nullptr);
  g_autoptr(GRegex) expression = script ? g_regex_new(PATTERN, G_REGEX_RAW, 0, nullptr) : nullptr;
  g_autoptr(GMatchInfo) match = nullptr;
  if (!expression || !g_regex_match(expression, script, 0, &match))
    return nullptr;
  g_autofree char *command = g_match_info_fetch(match, 1);
  g_auto(GStrv) arguments = g_strsplit(command, " ", -1);
  for (size_t i = 1; arguments[i]; i++)
    if (!is_file_independent_flag(arguments[i]) && !g_str_equal(arguments[i], "--sysroot=/"))
      return nullptr;
  return realpath(arguments[0], nullptr);
}

char *compute_compiler_identity(const struct compiler *compiler, struct run_context *context) {
  g_autofree char *driver = find_wrapped_program(get_string(compiler->program, 0));
  driver = driver ? driver : realpath(get_string(compiler->program, 0), nullptr);
  bool is_cacheable = driver && compiler->dialect && strstr(basename(driver), compiler->family) &&
                      read_elf_machine(driver) && !g_getenv("CPATH") && !g_getenv("C_INCLUDE_PATH") &&
                      !g_getenv("LD_PRELOAD");
  for (size_t i = 1; i < compiler->program->len; i++)
    is_cacheable &= g_str_has_prefix(get_string(compiler->program, i), "--target=");
  FOR_EACH_POINTER (const char, flag, compiler->flags)
    is_cacheable &= is_file_independent_flag(flag);
  if (!is_cacheable)
    return nullptr;
  g_autoptr(GString) identity = g_string_new(nullptr);
  append_file_metadata(identity, driver);
  return append_subcommands(identity, compiler, context) ? g_strdup(identity->str) : nullptr;
}
