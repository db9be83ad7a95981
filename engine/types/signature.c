/* Validates and builds signatures. */
#include "engine/types/type.h"

static bool validate_parameter(struct vffi_types *types, const struct vffi_signature *description, size_t i) {
  const struct vffi_type *param = description->params[i];
  if (!param && types->error.status == VFFI_OK)
    vf_report_error(&types->error, VFFI_INVALID, "params[%zu] is NULL", i);
  if (!param)
    return false;
  if (param->kind == VFFI_VOID || param->kind == VFFI_ARRAY)
    return vf_report_error(&types->error, VFFI_INVALID, "argument %zu cannot be %s", i + 1,
                           param->kind == VFFI_VOID ? "void" : "an array");
  if (i >= description->named_count && is_promotable_type(param))
    return vf_report_error(&types->error, VFFI_INVALID,
                           "variadic argument %zu has type %s; expected its promoted type %s", i + 1,
                           vf_get_type_label(param), param->kind == VFFI_FLOAT ? "double" : "int");
  return true;
}

static const struct vffi_signature *create_signature(struct vffi_types *types, struct vffi_signature description) {
  if (!validate_not_null(types, description.result, "result") ||
      (description.count && !validate_not_null(types, (const void *)description.params, "params")))
    return nullptr;
  if (description.result->kind == VFFI_ARRAY)
    return vf_report_error(&types->error, VFFI_INVALID, "'result' is an array of %s; a function cannot return an array",
                           vf_get_type_label(description.result->element));
  if (description.count > VFFI_MAX_PARAMS)
    return vf_report_error(&types->error, VFFI_TOO_LARGE, "argument 'count' %zu exceeds the limit of %d",
                           description.count, VFFI_MAX_PARAMS);
  struct signature_impl *copy = vf_allocate_memory(types, sizeof *copy + (description.count * sizeof(void *)));
  if (!copy)
    return nullptr;
  copy->incompatible_models = types->incompatible_models;
  const struct vffi_type **params = (const struct vffi_type **)(copy + 1);
  size_t node_count = 0;
  size_t total_size = 0;
  for (size_t value_index = 0; value_index <= description.count; value_index++) {
    if (value_index && !validate_parameter(types, &description, value_index - 1))
      return nullptr;
    const struct vffi_type *type = get_value_type(&description, value_index);
    if (value_index)
      params[value_index - 1] = type;
    description.features |= type->features;
    if (value_index > description.named_count && (type->kind == VFFI_BF16 || type->kind == VFFI_SCALABLE))
      description.features |= type->kind == VFFI_BF16 ? VFFI_HAS_VARIADIC_BF16 : VFFI_HAS_VARIADIC_SCALABLE;
    node_count += get_type_impl(type)->node_count;
    copy->depends_on_layout_rules |= get_type_impl(type)->depends_on_layout_rules;
    copy->incompatible_models |= get_type_impl(type)->incompatible_models;
    total_size += get_max_size(get_layout(type, MODEL_X86_64_GCC)->size, get_layout(type, MODEL_MICROSOFT)->size);
  }
  if (node_count > VFFI_MAX_NODES || total_size > VFFI_MAX_SIZE)
    return vf_report_error(&types->error, VFFI_TOO_LARGE, "the arguments and result have %zu %s; expected at most %d",
                           total_size > VFFI_MAX_SIZE ? total_size : node_count,
                           total_size > VFFI_MAX_SIZE ? "bytes" : "members",
                           total_size > VFFI_MAX_SIZE ? VFFI_MAX_SIZE : VFFI_MAX_NODES);
  copy->description = description;
  copy->description.params = params;
  return &copy->description;
}

const struct vffi_signature *vffi_function(struct vffi_types *types, const struct vffi_type *result,
                                           const struct vffi_type *const *params, size_t count) {
  return create_signature(types, (struct vffi_signature){result, params, count, .named_count = count});
}

const struct vffi_signature *vffi_variadic(struct vffi_types *types, const struct vffi_type *result,
                                           const struct vffi_type *const *params, size_t count, size_t named_count) {
  if (types && (named_count == 0 || named_count > count))
    return vf_report_error(&types->error, VFFI_INVALID,
                           "a variadic function's named_count is %zu; expected 1 to the argument count, %zu",
                           named_count, count);
  return create_signature(types, (struct vffi_signature){result, params, count, named_count, .variadic = true,
                                                         .features = VFFI_HAS_ELLIPSIS});
}

const struct vffi_signature *vffi_declared(struct vffi_types *types, const struct vffi_signature *signature,
                                           unsigned convention) {
  if (!validate_not_null(types, signature, "signature"))
    return nullptr;
  if (convention & ~DECLARED_CONVENTIONS || convention & (convention - 1))
    return vf_report_error(&types->error, VFFI_INVALID,
                           "'convention' is %#x; expected 0 or the VFFI_DECLARED_ flag of one calling convention",
                           convention);
  struct signature_impl *copy = vf_allocate_memory(types, sizeof *copy);
  if (!copy)
    return nullptr;
  *copy = *get_signature_impl(signature);
  copy->description.features = (signature->features & ~DECLARED_CONVENTIONS) | convention;
  return &copy->description;
}
