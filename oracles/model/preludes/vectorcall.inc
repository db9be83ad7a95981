#define CONVENTION __vectorcall
__attribute__((used)) static void *copy(void *, const void *, __SIZE_TYPE__) __asm__("memcpy");
static void *copy(void *to, const void *from, __SIZE_TYPE__ size) {
  void *next = to;
  __asm__ volatile("rep movsb" : "+D"(next), "+S"(from), "+c"(size) : : "memory");
  return to;
}
