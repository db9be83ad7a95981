/* Creates and frees vffi_map objects. All loops of one vffi_map are installed as one contiguous range of code. */
#include "engine/simd/map.h"

#include "engine/base/text.h"
#include "engine/runtime/code_memory.h"

constexpr size_t UNROLL_FACTOR = 4;

/* Returns the tile shape of loop_kind `kind`, with 0 rows if `map` never uses `kind`. */
static struct tile get_tile(const struct vffi_map *map, size_t kind) {
  size_t lanes = map->body.lane_count;
  if (kind == LOOP_UNROLLED)
    return (struct tile){1, lanes, UNROLL_FACTOR, false};
  if (kind == LOOP_ORDERED)
    return (struct tile){1, lanes, 1, true};
  if (map->is_convergent)
    return (struct tile){};
  if (kind == LOOP_SINGLE)
    return (struct tile){1, 1, 1, true};
  size_t columns = (size_t)1 << (kind - LOOP_PACKED);
  return (struct tile){columns < lanes && lanes % columns == 0 ? lanes / columns : 0, columns, 1, true};
}

void vf_emit_map_loops(struct code *code, void *context) {
  struct vffi_map *map = context;
  for (size_t kind = 0; kind < LOOP_KIND_COUNT; kind++) {
    struct tile tile = get_tile(map, kind);
    map->loop_offsets[kind] = tile.rows ? code->size : SIZE_MAX;
    if (tile.rows)
      vf_emit_loop(code, &map->body, tile);
  }
}

static bool compile_loops(struct vffi_map *map, struct vffi_error *error) {
  struct installed_code installed = {};
  enum install_status status = vf_generate_code(vf_emit_map_loops, map, &installed, error);
  if (status != INSTALL_OK)
    return status == INSTALL_FORBIDDEN;
  map->chunk = installed.chunk;
  for (size_t kind = 0; kind < LOOP_KIND_COUNT; kind++)
    if (map->loop_offsets[kind] != SIZE_MAX)
      map->loops[kind] = (loop_function *)((const char *)installed.entry + map->loop_offsets[kind]);
  map->stub = vffi_plan_stub(map->plan, error);
  return map->stub;
}

struct vffi_map *vffi_map_new(const struct vffi_vector_function *function, const struct vffi_map_options *options,
                              struct vffi_error *error) {
  static const struct vffi_map_options defaults;
  options = options ? options : &defaults;
  if (function && !vffi_host_runs(function->target))
    return vf_report_error(error, VFFI_UNSUPPORTED, "the host cannot execute 'function->target' (abi %d, isa %d)",
                           function->target.abi, function->target.isa);
  struct vffi_map *map = vf_create_uncompiled_map(function, options, error);
  if (!map || options->uses_interpreter || compile_loops(map, error))
    return map;
  vffi_map_free(map);
  return nullptr;
}

void vffi_map_free(struct vffi_map *map) {
  if (!map)
    return;
  vf_release_code(map->chunk);
  vffi_plan_free(map->plan);
  free(map);
}

size_t vffi_map_lanes(const struct vffi_map *map) {
  return map ? map->body.lane_count : 0;
}

bool vffi_map_is_compiled(const struct vffi_map *map) {
  return map && map->chunk;
}

char *vffi_map_describe(const struct vffi_map_report *report) {
  static const char *const reasons[] = {"the output overlaps an operand", "the columns do not fit whole vectors",
                                        "the packed rows do not fill whole vectors", "the output is misaligned"};
  struct text_stream text;
  FILE *out = report ? vf_open_text_stream(&text) : nullptr;
  if (!out)
    return nullptr;
  fputs(report->version == VFFI_MAP_STRIDED ? "strided" : "fallback", out);
  if (report->rows_per_call > 1)
    fprintf(out, ", %zu rows to a call", report->rows_per_call);
  const char *separator = report->version == VFFI_MAP_STRIDED ? ", with a tail: " : ": ";
  for (size_t i = 0; i < COUNT_OF(reasons); i++) {
    if (report->failed_guards & (1U << i)) {
      fprintf(out, "%s%s", separator, reasons[i]);
      separator = "; ";
    }
  }
  return vf_close_text_stream(&text);
}
