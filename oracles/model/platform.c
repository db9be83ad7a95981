#include "oracles/model/platform.h"

struct platform *create_platform(const struct target *target, const struct isa_level *level) {
  struct platform *platform = g_new0(struct platform, 1);
  platform->target = target;
  platform->level = level;
  platform->emulator_command = create_string_list();
  platform->linker_command = create_string_list();
  return platform;
}

void free_platform(struct platform *platform) {
  g_ptr_array_unref(platform->emulator_command);
  g_ptr_array_unref(platform->linker_command);
  g_free(platform->runner_path);
  g_free(platform);
}

static struct party *append_party(struct platform *platform, struct party party) {
  party.name = get_party_name(party.id);
  party.family = get_party_family(party.id);
  party.role.kind = party.id.kind;
  platform->parties[platform->party_count] = party;
  return &platform->parties[platform->party_count++];
}

struct party *add_compiler_party(struct platform *platform, const struct compiler *compiler,
                                 const char *optimization_level) {
  struct party party = {.id = compiler->id, .compiler = compiler, .version = compiler->version};
  party.id.mode = optimization_level;
  party.role.dialect = compiler->profile ? get_profile_dialect(compiler->profile) : VFFI_DIALECT_COMMON;
  return append_party(platform, party);
}

struct party *add_vffi_party(struct platform *platform, struct party_id id, enum vffi_dialect dialect) {
  struct party_role role = {.dialect = dialect, .is_interpreted = is_vffi_interpreter(id)};
  return append_party(platform, (struct party){.id = id, .role = role});
}

struct party *add_library_party(struct platform *platform, const struct library *library, size_t library_index,
                                size_t mode_index, size_t ordinal) {
  struct party_id id = {.kind = PARTY_FOREIGN,
                        .product = library->product,
                        .version = library->version,
                        .mode = get_string(library->call_modes, mode_index),
                        .ordinal = ordinal};
  struct party_role role = {.library_index = (uint8_t)library_index, .call_mode = (uint8_t)mode_index};
  return append_party(platform, (struct party){.id = id, .role = role, .library = library, .version = id.version});
}

GPtrArray *create_compile_command(const struct platform *platform, const struct party *party) {
  const struct compiler *compiler = party->compiler;
  GPtrArray *command = copy_string_list(compiler->program);
  APPEND_STRINGS(command, "-c", "-w");
  append_tokens(command, platform->target->flags ? platform->target->flags : "-fPIC", " ");
  if (compiler->dialect == VFFI_DIALECT_GCC)
    append_string(command, "-Wno-psabi");
  if (platform->level->flag && compiler->features & VFFI_HAS_VECTOR)
    append_string(command, platform->level->flag);
  if (compiler->default_vector_size > platform->level->vector_bytes) /* defaults to the host CPU */
    append_string(command, platform->level->limit_flag);
  if (compiler->has_default_sanitizer) /* the runner is not linked with UBSan's runtime */
    append_string(command, "-fno-sanitize=undefined");
  append_string_list(command, compiler->flags);
  append_formatted_string(command, "-%s", party->id.mode);
  return command;
}

GPtrArray *create_launch_command(const struct platform *platform, const char *program) {
  GPtrArray *command = copy_string_list(platform->emulator_command);
  append_string(command, program);
  return command;
}

void add_runtime_archives(GPtrArray *link_command, const struct platform *platform) {
  append_string(link_command, "-lgcc");
  for (size_t i = 0; i < platform->party_count; i++)
    if (platform->parties[i].compiler && platform->parties[i].compiler->runtime_archive)
      append_unique_string(link_command, platform->parties[i].compiler->runtime_archive);
}
