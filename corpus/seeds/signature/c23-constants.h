constexpr auto count = (unsigned char)0x1'02 > 1 && !false ? (int)2.5 : '\377';
enum kind : short { FIRST [[deprecated]] = count, SECOND };
enum wide { LOW = -1L, HIGH = 1ULL << 40 };
static_assert(sizeof SECOND == 2 || 1 / 0, "message");
struct values { char bytes[count % 3wb]; enum kind tag : 4; };
typeof(HIGH + 1) f(struct values, enum kind, enum wide);
