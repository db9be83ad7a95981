load("//tools/toolchains:cross.bzl", "cross_binaries")

package(default_visibility = ["//tools:__subpackages__"])

cc_library(
    name = "reference",
    srcs = ["reference.c"],
    hdrs = ["reference.h"],
    copts = [
        "-fno-tree-vectorize",
        "-fno-tree-slp-vectorize",
    ],
    linkstatic = True,
    deps = ["//engine:vffi"],
)

cc_library(
    name = "check_support",
    srcs = ["check_support.c"],
    hdrs = [
        "check_support.h",
        "protocol.h",
    ],
    linkstatic = True,
    visibility = ["//fuzz/targets:__pkg__"],
    deps = ["//fuzz/generator:prng"],
)

# :checks runs on the target, so it may depend only on libc.
cc_library(
    name = "checks",
    srcs = [
        "lane_check.c",
        "map_check.c",
        "random_function.c",
    ],
    hdrs = [
        "lane_check.h",
        "map_check.h",
    ],
    linkstatic = True,
    visibility = [
        "//engine/tests:__pkg__",
        "//fuzz/targets:__pkg__",
        "//tools:__subpackages__",
    ],
    deps = [
        ":check_support",
        ":reference",
        "//engine:plan_introspection",
    ],
)

cc_library(
    name = "checker_program",
    srcs = ["checker.c"],
    linkstatic = True,
    deps = [":checks"],
    alwayslink = True,
)

cc_binary(
    name = "checker",
    deps = [":checker_program"],
)

# run_simd_checks executes the checker programs from the data directory.
cross_binaries(
    name = "checkers",
    binary = "checker",
)

cc_library(
    name = "simd_checks",
    srcs = [
        "callees.c",
        "mangling.c",
        "protocol.h",
        "simd_checks.c",
        "task.h",
    ],
    hdrs = ["simd_checks.h"],
    linkstatic = True,
    textual_hdrs = ["callee_template.h"] + glob(["preludes/*"]),
    deps = [
        ":reference",
        "//fuzz/campaign",
        "//fuzz/generator:prng",
        "//oracles/executor",
    ],
)
