// target: aarch64-aapcs64
// isa: sve:256
svfloat32_t vectors(svbool_t, svfloat32_t, double, svint8x3_t);
svbool_t predicates(svbool_t, svbool_t, svbool_t, svbool_t, svbool_t);
svint64x4_t tuples(svint64x4_t, double, svint64x4_t, long);
