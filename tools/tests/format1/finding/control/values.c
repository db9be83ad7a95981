const char rule[] = "wrong-bytes";
const unsigned value_count = 2, alignments[] = {1, 4};
const unsigned noted_bytes = 0, noted_value = 0, extended = 0, shim_holds_caller = 0;
const char *const values[] = {
  "",
  "01020304",
};
const char *const masks[] = {
  "",
  "ffffffff",
};
