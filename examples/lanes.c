/* Compacts the positive lanes of a vector with a ballot, a scan and a shuffle. */
#include <stdio.h>
#include <vffi_lanes.h>

constexpr int LANE_COUNT = 8;

int main(void) {
  struct vffi_error error;
  struct vffi_subgroup *group = vffi_subgroup_new(VFFI_INT, LANE_COUNT, &error);
  if (!group)
    return puts(error.message), 1;

  int values[LANE_COUNT] = {3, -1, 4, -1, -5, 9, 2, -6};
  int is_positive[LANE_COUNT];
  for (int i = 0; i < LANE_COUNT; i++)
    is_positive[i] = values[i] > 0;
  uint32_t mask[4];
  int count = 0;
  int indices[LANE_COUNT];
  vffi_ballot(group, mask, is_positive);
  vffi_reduce(group, &count, is_positive, VFFI_ADD);
  vffi_scan_exclusive(group, indices, is_positive, VFFI_ADD);

  uint32_t sources[LANE_COUNT] = {0};
  for (int i = 0; i < LANE_COUNT; i++)
    if (is_positive[i])
      sources[indices[i]] = i;
  vffi_shuffle(group, values, values, sources);

  printf("ballot %#x keeps", mask[0]);
  for (int i = 0; i < count; i++)
    printf(" %d", values[i]);
  putchar('\n');
  vffi_subgroup_free(group);
  return 0;
}
