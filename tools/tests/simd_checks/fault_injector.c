/* Wraps engine functions at link time, and injects the fault that $INJECTED_FAULT names. */
#include <stdlib.h>
#include <string.h>

#include "engine/introspection.h"
#include "vffi_lanes.h"

#define WRAP(name) typeof(name) real_##name __asm__("__real_" #name), intercept_##name __asm__("__wrap_" #name)

WRAP(vffi_scan_exclusive);
WRAP(vffi_map_run);
WRAP(vffi_plan_new);
WRAP(vffi_mangle);

static bool is_fault_selected(const char *name) {
  const char *selected = getenv("INJECTED_FAULT");
  return selected && strcmp(selected, name) == 0;
}

bool intercept_vffi_scan_exclusive(const struct vffi_subgroup *group, void *result, const void *value,
                                   enum vffi_operation operation) {
  return (is_fault_selected("scan") ? vffi_scan_inclusive : real_vffi_scan_exclusive)(group, result, value, operation);
}

bool intercept_vffi_map_run(const struct vffi_map *map, size_t rows, size_t columns,
                            const struct vffi_operand *operands, struct vffi_map_report *report) {
  struct vffi_map modified = *map;
  if (is_fault_selected("identity"))
    memset(modified.identities, 0, sizeof modified.identities);
  if (is_fault_selected("overrun") && rows && columns)
    (void)((volatile uint8_t *)operands->data)[columns * map->body.operands->element_bytes];
  return real_vffi_map_run(&modified, rows, columns, operands, report);
}

/* With INJECTED_FAULT=plan, modifies the plan so that it reads a vector result from an incorrect register. */
struct vffi_plan *intercept_vffi_plan_new(const struct vffi_signature *signature, struct vffi_target target,
                                          struct vffi_error *error) {
  struct vffi_plan *plan = real_vffi_plan_new(signature, target, error);
  if (plan && is_fault_selected("plan") && plan->values->pieces->location != IN_GPR)
    plan->values->pieces->register_or_offset += 5;
  return plan;
}

char *intercept_vffi_mangle(const char *name, const struct vffi_signature *signature, enum vffi_abi abi,
                            enum vffi_language language, struct vffi_error *error) {
  return real_vffi_mangle(name, signature, abi, is_fault_selected("half") ? VFFI_OVERLOADABLE_C : language, error);
}
