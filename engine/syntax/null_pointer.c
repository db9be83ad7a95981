/* nullptr_t is described as a pointer. On x86-64 System V that is exact only for GCC: Clang gives the type the class
 * MEMORY, although it passes a scalar in a register. This file refuses the uses whose placement that changes. */
#include "engine/syntax/parser.h"

constexpr size_t INTEGER_REGISTER_COUNT = 6;

static void reject_for_x86_64(struct parser *parser, struct token position, const char *usage) {
  if (parser->model == MODEL_X86_64)
    vf_report_syntax_error(&parser->lexer, position, VFFI_UNSUPPORTED,
                           "GCC and Clang differ on %s on x86-64 System V: use 'void *'", usage);
  for (enum data_model model = 0; model < MODEL_COUNT; model++)
    mark_incompatible_model(parser, model, get_base_model(model) == MODEL_X86_64);
}

void vf_check_nullptr_member(struct parser *parser, struct c_type type, struct token position) {
  if (type.is_nullptr)
    reject_for_x86_64(parser, position, "passing a struct or union with a nullptr_t member");
}

/* An upper bound of the integer registers that an argument of `type` occupies. */
static size_t get_max_register_count(const struct vffi_type *type) {
  if (is_floating(type))
    return 0;
  return type->kind <= VFFI_ENUM && !is_int128(type) ? 1 : 2;
}

void vf_check_nullptr_parameters(struct parser *parser, const struct prototype *prototype,
                                 const struct vffi_type *result) {
  size_t used_register_count = result->kind > VFFI_ENUM; /* the address of a result in memory */
  size_t index = 0;
  bool is_after_nullptr = false;
  for (const struct parameter *parameter = prototype->first; parameter; parameter = parameter->next, index++) {
    size_t register_count = get_max_register_count(get_object_type(parameter->type));
    used_register_count += register_count;
    if (parameter->type.is_nullptr && index >= prototype->named_count)
      reject_for_x86_64(parser, parameter->position, "nullptr_t after '...'");
    /* Clang does not count the register of a nullptr_t, and can then split a value between a register and the stack. */
    if (is_after_nullptr && register_count > 1 && used_register_count > INTEGER_REGISTER_COUNT)
      reject_for_x86_64(parser, parameter->position, "the registers that remain after a nullptr_t parameter");
    is_after_nullptr |= parameter->type.is_nullptr;
  }
}
