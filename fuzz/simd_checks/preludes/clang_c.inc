#define bool _Bool
#ifdef __aarch64__
typedef __attribute__((neon_vector_type(4))) float float32x4_t;
typedef __attribute__((neon_vector_type(8))) unsigned char uint8x8_t;
typedef __SVFloat32_t svfloat32_t; typedef __SVBool_t svbool_t;
typedef __SVUint64_t svuint64_t; typedef __SVBfloat16_t svbfloat16_t;
typedef __clang_svint8x3_t svint8x3_t;
#endif
