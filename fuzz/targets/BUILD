load("//testing:defs.bzl", "unit_test")
load("//tools/toolchains:cross.bzl", "sanitized_binary")

# Each fuzzer's dependencies, apart from :checks.
FUZZERS = {
    "builder_fuzzer": ["//oracles/model"],
    "lanes_fuzzer": ["//fuzz/simd_checks:checks"],
    "map_fuzzer": ["//fuzz/simd_checks:checks"],
    "parser_fuzzer": [],
    "signature_fuzzer": [
        "//fuzz/generator",
        "//oracles/input",
    ],
}

cc_library(
    name = "checks",
    srcs = [
        "checks.c",
        "round_trip.c",
    ],
    hdrs = ["checks.h"],
    linkstatic = True,
    deps = [
        "//engine:plan_introspection",
        "//fuzz/simd_checks:check_support",
        "//oracles/support",
    ],
)

unit_test(
    name = "checks_test",
    deps = [
        ":checks",
        "//fuzz/generator",
    ],
)

# The fuzzer programs link only with the toolchain that sanitized_binary selects.
[cc_binary(
    name = name + "_program",
    srcs = [name + ".c"],
    linkopts = ["-fsanitize=fuzzer"],
    tags = ["manual"],
    deps = [":checks"] + deps,
) for name, deps in FUZZERS.items()]

[sanitized_binary(
    name = name,
    binary = name + "_program",
    visibility = ["//visibility:public"],
) for name in FUZZERS]

filegroup(
    name = "targets",
    srcs = FUZZERS.keys() + ["parser.dict"],
    visibility = ["//visibility:public"],
)
