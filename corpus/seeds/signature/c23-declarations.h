#include <stdarg.h>
#include <stddef.h>
typedef float v4f [[gnu::vector_size(16)]];
struct [[gnu::packed]] record { char tag; alignas(8) _Float64 values[2]; va_list list; } instance = {.tag = '}'};
static_assert(offsetof(struct record, values[1]) == 16);
[[nodiscard]] static inline typeof(instance.tag) f(struct record value, v4f, va_list, typeof(value), nullptr_t) {
  return value.tag;
}
