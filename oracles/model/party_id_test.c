#include "oracles/model/party_id.h"

#include "oracles/support/error.h"
#include "testing/test.h"

static const struct {
  const char *name, *role;
  struct party_id id;
} examples[] = {
    {"gcc-12 -O2", "gcc/O2", {PARTY_COMPILED, "gcc", "12", nullptr, "O2", 0}},
    {"tcc -O0", "tcc/O0", {PARTY_COMPILED, "tcc", nullptr, nullptr, "O0", 0}},
    {"cc -m64 -Os", "cc/Os", {PARTY_COMPILED, "cc", nullptr, "-m64", "Os", 0}},
    {"gcc-12 #2 -O0", "gcc/O0", {PARTY_COMPILED, "gcc", "12", nullptr, "O0", 2}},
    {"clang-22 -O3 -g #3 -O1", "clang/O1", {PARTY_COMPILED, "clang", "22", "-O3 -g", "O1", 3}},
    {"vffi", "vffi", {PARTY_VFFI, "vffi", nullptr, nullptr, nullptr, 0}},
    {"vffi-interpreter", "vffi", {PARTY_VFFI, "vffi", nullptr, nullptr, "interpreter", 0}},
    {"vffi-gcc-12", "vffi", {PARTY_VFFI, "vffi", "gcc-12", nullptr, nullptr, 0}},
    {"vffi-clang-interpreter", "vffi", {PARTY_VFFI, "vffi", "clang", nullptr, "interpreter", 0}},
    {"libffi-3.4.4 call", "libffi-call", {PARTY_FOREIGN, "libffi", "3.4.4", nullptr, "call", 0}},
    {"ffcall-2.4 closure #2", "ffcall-closure", {PARTY_FOREIGN, "ffcall", "2.4", nullptr, "closure", 2}},
    {"vffi-1.0 call", "vffi-call", {PARTY_FOREIGN, "vffi", "1.0", nullptr, "call", 0}},
};

TEST(the_parser_splits_each_party_name_into_its_fields) {
  for (size_t i = 0; i < G_N_ELEMENTS(examples); i++) {
    struct party_id actual = parse_party_id(examples[i].name);
    struct party_id expected = examples[i].id;
    require(actual.kind == expected.kind && !g_strcmp0(actual.product, expected.product) &&
                !g_strcmp0(actual.version, expected.version) && !g_strcmp0(actual.flags, expected.flags) &&
                !g_strcmp0(actual.mode, expected.mode) && actual.ordinal == expected.ordinal,
            "parse_party_id('%s') does not equal examples[%zu].id", examples[i].name, i);
  }
}

TEST(the_printer_preserves_the_released_party_names_and_roles) {
  for (size_t i = 0; i < G_N_ELEMENTS(examples); i++) {
    assert_string_equal(get_party_name(examples[i].id), examples[i].name);
    assert_string_equal(get_party_role(examples[i].id), examples[i].role);
  }
}

TEST(malformed_names_round_trip_and_select_no_compiler) {
  static const char *const names[] = {"", "-", "gcc", "gcc- -O2", "gcc #0 -O2", "gcc #99 -O2", "a  b", "x #1", "-O2"};
  for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
    assert_string_equal(get_party_name(parse_party_id(names[i])), names[i]);
    assert_null(get_compiler_request(parse_party_id(names[i])));
  }
}

TEST(only_a_known_compiler_name_without_flags_selects_a_compiler) {
  assert_string_equal(get_compiler_request(parse_party_id("  gcc-12 -O2")), "gcc-12");
  assert_string_equal(get_compiler_request(parse_party_id("clang -O0")), "clang");
  assert_string_equal(get_compiler_request(parse_party_id("tcc -O0")), "tcc");
  static const char *const commands[] = {"gcc-12 -fplugin=x -O2",
                                         "gcc-12 #2 -O2",
                                         "./gcc -O2",
                                         "gcc-12x -O2",
                                         "tcc-1 -O0",
                                         "cc -O0",
                                         "vffi-gcc",
                                         "gcc-12 call"};
  for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
    require(!get_compiler_request(parse_party_id(commands[i])),
            "get_compiler_request accepted the party name '%s'; expected null", commands[i]);
}

static bool can_substitute_name(const char *name, const char *recorded_name) {
  return can_substitute_party(parse_party_id(name), parse_party_id(recorded_name));
}

TEST(another_version_can_substitute_for_a_party_only_in_the_same_mode) {
  assert_true(can_substitute_name("gcc-13 -g #2 -O2", "gcc-12 -O2"));
  assert_true(can_substitute_name("libffi-3.8.0 call", "libffi-3.4 call"));
  assert_false(can_substitute_name("gcc-13 -O0", "gcc-12 -O2"));
  assert_false(can_substitute_name("clang-12 -O2", "gcc-12 -O2"));
  assert_false(can_substitute_name("libffi-3.8.0 closure", "libffi-3.4 call"));
  assert_false(can_substitute_name("libffi-3.4 call #2", "libffi-3.4 call"));
  assert_false(can_substitute_name("vffi", "vffi"));
}
