/* Tests the installed files and the Debian package, outside the build tree. */
#include "tools/tests/command.h"

#define USE_INSTALLATION "prefix=\"$t/a prefix\"; unset ABIFUZZ_DATA; PATH=$prefix/bin:$PATH; cd \"$t\"; "

SET_UP(install_files_into_prefix) {
  run_script("tools/package/install --prefix \"$t/a prefix\"");
  assert_exit_status(0);
}

TEST(the_installed_program_runs_a_guided_campaign_and_writes_working_reproducers) {
  const struct command_result *result =
      run_script(USE_INSTALLATION "test -z \"$(find \"$prefix\" -type l ! -name '*.so')\"\n"
                                  "abifuzz run --time 2s --seed 1 --opt O0 --isa sse2 --target x86_64-sysv --isa neon "
                                  "--target aarch64-aapcs64 --out 'a run' --json");
  assert_in_range(result->status, 0, 1);
  assert_true(require_json_size(json_object_get(result->json, "sources"), "guided") > 0);
  g_autofree char *directory =
      g_strdup_printf("%s/%s", get_temporary_path("."), require_json_string(assert_finding("divergence"), "folder"));
  assert_reproducer_fails(directory);
  assert_contains(run_script(USE_INSTALLATION "abifuzz import /usr/include/stdlib.h")->out, " div(int, int);");
}

TEST(libvffi_links_statically_and_dynamically_and_exports_only_its_api) {
  write_temporary_file(
      "user.c", "#include <stdlib.h>\n#include <vffi.h>\nint main(void) {\n"
                "  const struct vffi_declaration *f = vffi_parse(vffi_types_new(), \"int f(int);\", 11);\n"
                "  struct vffi_plan *plan = vffi_plan_new(f->signature, (struct vffi_target){vffi_host_abi()}, 0);\n"
                "  int in = -7, out = 0;\n"
                "  vffi_plan_stub(plan, 0)((vffi_fn)abs, &out, (void *[]){&in});\n"
                "  return out != 7;\n}\n");
  const struct command_result *result =
      run_script(USE_INSTALLATION
                 "export PKG_CONFIG_PATH=$prefix/lib/pkgconfig\n"
                 "eval \"gcc user.c $(pkg-config --cflags --libs vffi) -o shared\"; ./shared\n"
                 "eval \"gcc -static user.c $(pkg-config --static --cflags --libs vffi) -o static\"; ./static\n"
                 "{ nm -D --defined-only \"$prefix/lib/libvffi.so\"; nm -g --defined-only \"$prefix/lib/libvffi.a\"; } "
                 "| awk 'NF == 3 { print substr($3, 1, 5) }' | sort -u");
  assert_exit_status(0);
  assert_string_equal(result->out, "vffi_\n");
}

TEST(the_libffi_replacement_is_installed_in_a_separate_directory) {
  write_temporary_file("front.c", "#include <ffi.h>\nint main(void) { ffi_cif cif; return ffi_prep_cif(&cif, "
                                  "FFI_DEFAULT_ABI, 0, &ffi_type_void, 0) || FFI_TYPE_VECTOR != 18; }\n");
  const struct command_result *result = run_script(
      USE_INSTALLATION
      "test ! -e \"$prefix/lib/libffi.so.8\"; export PKG_CONFIG_PATH=$prefix/lib/abifuzz/libffi/lib/pkgconfig\n"
      "eval \"gcc front.c $(pkg-config --cflags --libs libffi) -o front\"; ./front; ldd front");
  assert_exit_status(0);
  assert_contains(result->out, "a prefix/lib/abifuzz/libffi/lib/");
}

TEST(the_man_page_and_the_completions_list_the_options) {
  const struct command_result *result = run_script(
      USE_INSTALLATION
      "grep -qxF '.B \\-\\-resume DIR' \"$prefix/share/man/man1/abifuzz.1\"\n"
      ". \"$prefix/share/bash-completion/completions/abifuzz\"\n"
      "print_completions() { COMP_WORDS=(abifuzz \"$@\") COMP_CWORD=$#; _abifuzz; echo \"${COMPREPLY[*]}\"; }\n"
      "print_completions re; print_completions run --re; print_completions run --target aa");
  assert_string_equal(result->out, "repro report\n--replay --resume\naarch64-aapcs64 aarch64-apple\n");
}

TEST(the_debian_package_matches_the_installed_files_and_is_relocatable) {
  run_script("tools/package/deb \"$t/abifuzz.deb\"; unset ABIFUZZ_DATA; cd \"$t\"; dpkg-deb -x abifuzz.deb root\n"
             "diff <(cd root/usr; find . | sort) <(cd 'a prefix'; find . | sort)\n"
             "grep -qx prefix=/usr root/usr/lib/pkgconfig/vffi.pc; root/usr/bin/abifuzz check -e 'int f(int);'");
  assert_exit_status(0);
}
