/* Compares one layout property of a type, such as its size, between caller.c and callee.c. */
#include <stdio.h>
#include <string.h>

const unsigned char *caller_fact(unsigned *size);
const unsigned char *callee_fact(unsigned *size);

static void print_bytes(const char *side, const unsigned char *bytes, unsigned size) {
  printf("%s:", side);
  for (unsigned i = 0; i < size; i++)
    printf(" %02x", bytes[i]);
  putchar('\n');
}

int main(void) {
  unsigned sizes[2];
  const unsigned char *properties[] = {caller_fact(&sizes[0]), callee_fact(&sizes[1])};
  print_bytes("caller", properties[0], sizes[0]);
  print_bytes("callee", properties[1], sizes[1]);
  int has_failed = sizes[0] != sizes[1] || memcmp(properties[0], properties[1], sizes[0]) != 0;
  puts(has_failed ? "FAILED" : "passed");
  return has_failed;
}
