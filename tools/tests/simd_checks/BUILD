load("//testing:defs.bzl", "unit_test")
load("//tools/toolchains:cross.bzl", "cross_binaries")

package(default_testonly = True)

cc_library(
    name = "fault_injector",
    srcs = ["fault_injector.c"],
    linkopts = ["-Wl,--wrap=vffi_scan_exclusive,--wrap=vffi_map_run,--wrap=vffi_plan_new,--wrap=vffi_mangle"],
    linkstatic = True,
    deps = ["//engine:plan_introspection"],
    alwayslink = True,
)

cc_binary(
    name = "faulty_checker",
    deps = [
        ":fault_injector",
        "//fuzz/simd_checks:checker_program",
    ],
)

cross_binaries(
    name = "faulty_checkers",
    binary = "faulty_checker",
)

unit_test(
    name = "run_test",
    size = "medium",
    timeout = "long",
    data = [
        ":faulty_checkers",
        "//fuzz/simd_checks:checkers",
    ],
    tags = ["external"],  # the result depends on the installed compilers, so it must not be cached
    deps = [
        ":fault_injector",
        "//fuzz/simd_checks",
        "//tools/tests:command",
    ],
)

unit_test(
    name = "examples_test",
    data = [
        "//examples:lanes",
        "//examples:map",
    ],
    deps = ["//tools/tests:command"],
)
