// target: aarch64-aapcs64
// isa: neon
// abifuzz-format: 1
// class: 1-9801faccb0
// kind: divergence
// parties: gcc-12 -O0; clang-22 -O0
// sign: clang:reference gcc:vector
// culprit: 1
// title: vector or complex number beside a zero-length array: GCC in V registers, Clang in GPRs
// versions: gcc 12-, clang 14-
// rule: AAPCS64 has no rule for this GNU extension. Both take it for no HFA, but GCC goes by the
// rule: machine mode of the only other member.
// seen: gcc-12 -O0 calls clang-22 -O0: argument 1 (struct s1), field .m1[0]: expected 01 02 03 04 05 06 07 08 09 0a 0b 0c 0d 0e 0f 10, received f1 14 00 b0 31 22 0d 91 3e 02 00 f9 51 14 00 f0
// seen: gcc-12 -O0 reads argument 1 (struct s1): bytes 0..15 in v0, bytes 16..31 in v1
// seen: clang-22 -O0 reads argument 1 (struct s1): by reference in x0
struct s1 { long m0[0]; _Complex long double m1; };
void f(struct s1);
