/* Calls a vffi closure through a call stub and through vffi_call, and compares the received and passed values. */
#include "fuzz/targets/checks.h"

struct round_trip {
  const struct placement *placement;
  const GPtrArray *masks;
  void **objects; /* the result, then the arguments, each allocated with its exact size */
  size_t call_count;
};

static uint8_t get_expected_byte(size_t value_index, size_t offset) {
  return (uint8_t)(((37 * value_index) + offset) % 251) + 1;
}

static void fill_value_bytes(const struct round_trip *trip, size_t value_index, uint8_t *object, uint8_t xor_mask) {
  for (size_t i = 0; i < trip->placement->values[value_index].size; i++)
    object[i] = get_expected_byte(value_index, i) ^ xor_mask;
}

static void check_received_value(const struct round_trip *trip, size_t value_index, const uint8_t *object) {
  const uint8_t *mask = trip->masks->pdata[value_index];
  for (size_t i = 0; i < trip->placement->values[value_index].size; i++)
    CHECK(!((object[i] ^ get_expected_byte(value_index, i)) & mask[i]), "byte %zu of value %zu is %02x; expected %02x",
          i, value_index, object[i] & mask[i], get_expected_byte(value_index, i) & mask[i]);
}

static void handle_round_trip_call(void *result, void *const *args, void *user) {
  struct round_trip *trip = user;
  for (size_t i = 0; i < trip->masks->len; i++) {
    const struct placed_value *value = &trip->placement->values[i];
    CHECK_INVARIANT(!value->size || (uintptr_t)(i ? args[i - 1] : result) % value->align == 0);
    if (i)
      check_received_value(trip, i, args[i - 1]);
  }
  fill_value_bytes(trip, 0, result, 0);
  trip->call_count++;
}

/* Calls `closure` through `stub`, or through vffi_call if `stub` is nullptr, and checks the result and arguments. */
static void check_closure_call(struct round_trip *trip, struct vffi_plan *plan, vffi_stub stub, vffi_fn closure) {
  fill_value_bytes(trip, 0, trip->objects[0], 0xff);
  trip->call_count = 0;
  if (stub)
    stub(closure, trip->objects[0], trip->objects + 1);
  else
    CHECK_INVARIANT(vffi_call(plan, closure, trip->objects[0], trip->objects + 1));
  CHECK_INVARIANT(trip->call_count == 1);
  for (size_t i = 0; i < trip->masks->len; i++)
    check_received_value(trip, i, trip->objects[i]);
}

void check_round_trips(const struct vffi_signature *signature, struct vffi_target target, const GPtrArray *masks) {
  struct vffi_plan *plans[] = {require_allocation(vffi_plan_new(signature, target, nullptr)),
                               require_allocation(vffi_plan_new(signature, target, nullptr))};
  vffi_plan_use_interpreter(plans[1]);
  g_autoptr(GPtrArray) objects = g_ptr_array_new_with_free_func(free);
  g_ptr_array_set_size(objects, (int)masks->len);
  struct round_trip trip = {&plans[0]->placement, masks, objects->pdata, 0};
  for (size_t i = 0; i < masks->len; i++) {
    const struct placed_value *value = &trip.placement->values[i];
    CHECK_INVARIANT(posix_memalign(&trip.objects[i], get_max_size(value->align, 8), value->size) == 0);
    fill_value_bytes(&trip, i, trip.objects[i], 0);
  }
  vffi_stub stub = vffi_plan_stub(plans[0], nullptr);
  CHECK_INVARIANT(stub);
  for (size_t i = 0; i < COUNT_OF(plans); i++) {
    struct vffi_closure *closure =
        require_allocation(vffi_closure_new(plans[i], handle_round_trip_call, &trip, nullptr));
    check_closure_call(&trip, plans[0], stub, vffi_closure_fn(closure));
    check_closure_call(&trip, plans[0], nullptr, vffi_closure_fn(closure));
    vffi_closure_free(closure);
  }
  vffi_plan_free(plans[0]);
  vffi_plan_free(plans[1]);
}
