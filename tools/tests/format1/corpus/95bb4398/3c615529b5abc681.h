// target: x86_64-sysv
// isa: sse2
struct s0 { };
struct s0 f(__int128, double, double);
