/* Unusual declarations that GCC and Clang read alike. */
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <setjmp.h>
#include <stdatomic.h>
#include <math.h>
typedef struct { int a; union { float f; struct { char x, y; }; }; struct { long z; } named, *np, arr[2]; } anon_t, *anon_p;
typedef struct { double d; } *handle;
struct list { struct list *next; void (*cb[2])(struct list *, int (*)(double)); max_align_t m; va_list ap; jmp_buf j; atomic_int n; _Atomic(struct { char c[4]; }) at; bool b:1; enum { E1, E2 } e : 2; const int ci; volatile short vs; long double ld; _Complex float cf; char zero[0]; int flex[]; };
struct empty {};
enum big : unsigned long { BIG = 1ul << 40 };
typedef enum : signed char { NEG = -1 } small;
typedef int fn_t(int, ...);
fn_t through_typedef;
typedef void nothing;
typedef int unsized[];
extern int table[]; extern const char *names[3]; extern struct { int q; } single; extern void (*hook)(int);
extern thread_local int tls;
void vla(int n, int a[n][n], int b[static 3], char *restrict s, const int c[const]);
void (*get_handler(int))(int);
int vlog(FILE *, const char *, va_list);
nullptr_t np(nullptr_t, small, enum big, _Float32, _Float64x);
[[noreturn]] void die(void);
__attribute__((noreturn)) void die2(void (*f)(void) __attribute__((noreturn)));
__attribute__((const)) int pure_one(int);
typeof(int) tf(typeof(1.0) x, typeof_unqual(const long) *y);
int (paren)(int), second(float);
static inline int body(int x) { struct local { int a; } l = {1'000}; return x + l.a + '"' + sizeof "};"; }
handle open_h(anon_t, anon_p);
_BitInt(33) bi(unsigned _BitInt(7)); typedef _BitInt(9) bit9; typedef _Float16 half; typedef __bf16 bf; typedef unsigned __int128 u128; typedef bool flag; typedef nullptr_t null_t;
#pragma pack(push, 1)
struct p1 { char a : 7; char b : 7; int c : 20; short d; };
#pragma pack(2)
struct p2 { char a; int b : 20; long c : 50; };
#pragma pack(pop)
struct p1 packs(struct p1, struct p2);
struct shadow { int member; };
#define member u.member
#define second(x) 3
typedef float v4 __attribute__((vector_size(16))); typedef v4 m4[4]; struct vs { v4 a; m4 b; float __attribute__((vector_size(8))) c; }; void vec(struct vs, float __attribute__((vector_size(16))));
typedef void (*cb_t)(struct undeclared *);
void old();
