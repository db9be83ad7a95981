/* Finds the widest variant of libmvec's `pow`, and applies it in place to a block of a matrix, with one exponent for
 * each column. */
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <vffi_map.h>

constexpr int MATRIX_SIZE = 8;

static struct vffi_map *create_pow_map(void *library) {
  const char *text = "double pow(double, double);";
  struct vffi_types *types = vffi_types_new();
  const struct vffi_declaration *scalar = vffi_parse(types, text, strlen(text));
  struct vffi_variant_query query = {
      .name = "pow", .signature = scalar ? scalar->signature : NULL, .lookup = dlsym, .library = library};
  const struct vffi_variant *variant = vffi_find_variant(types, &query);
  struct vffi_error error = *vffi_types_error(types);
  struct vffi_map *map = variant ? vffi_map_new(&variant->function, NULL, &error) : NULL;
  puts(map ? variant->symbol : error.message);
  vffi_types_free(types);
  return map;
}

int main(void) {
  void *library = dlopen("libmvec.so.1", RTLD_NOW);
  if (!library)
    return puts(dlerror()), 1;
  struct vffi_map *map = create_pow_map(library);
  if (!map)
    return 1;

  double matrix[MATRIX_SIZE][MATRIX_SIZE];
  for (int row = 0; row < MATRIX_SIZE; row++)
    for (int column = 0; column < MATRIX_SIZE; column++)
      matrix[row][column] = row + 1;
  double powers[] = {2, 3};
  struct vffi_operand block = {&matrix[0][4], sizeof matrix[0]};
  struct vffi_map_report report;
  vffi_map_run(map, MATRIX_SIZE, 2, (struct vffi_operand[]){block, block, {powers, 0}}, &report);

  char *version = vffi_map_describe(&report);
  printf("%s\nlast row: %g %g %g %g\n", version, matrix[7][3], matrix[7][4], matrix[7][5], matrix[7][6]);
  free(version);
  vffi_map_free(map);
  return 0;
}
