// target: aarch64-aapcs64
// isa: neon
// abifuzz-format: 1
// class: 1-9801faccb0
// kind: divergence
// parties: gcc-12 -O0; clang-22 -O0
// sign: clang:gpr gcc:vector
// culprit: 1
// title: vector or complex number beside a zero-length array: GCC in V registers, Clang in GPRs
// versions: gcc 12-, clang 14-
// rule: AAPCS64 has no rule for this GNU extension. Both take it for no HFA, but GCC goes by the
// rule: machine mode of the only other member.
// seen: gcc-12 -O0 calls clang-22 -O0: argument 1 (struct s1), field .m0[0]: expected 01 02 03 04 05 06 07 08, received 08 ac 00 00 55 00 00 00
// seen: gcc-12 -O0 reads argument 1 (struct s1): bytes 0..7 in v0, bytes 8..15 in v1
// seen: clang-22 -O0 reads argument 1 (struct s1): bytes 0..7 in x0, bytes 8..15 in x1
struct s1 { _Complex double m0; long m1[0]; };
void f(struct s1);
