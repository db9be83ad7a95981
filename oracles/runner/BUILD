load("//tools/toolchains:cross.bzl", "cross_binaries")

cc_library(
    name = "protocol",
    hdrs = ["protocol.h"],
    visibility = [
        "//oracles/executor:__pkg__",
        "//oracles/toolchains:__pkg__",
    ],
    deps = [
        "//engine:introspection",
        "//oracles/model:observation",
    ],
)

cc_library(
    name = "libffi",
    srcs = [
        "libffi.c",
        "memory.h",
    ],
    hdrs = ["libffi.h"],
    linkstatic = True,
    visibility = [
        "//oracles/reproducer:__pkg__",
        "//tools/benchmark:__subpackages__",
    ],
    deps = ["//engine:introspection"],
)

# The end-to-end tests link :program with a fault injector.
cc_library(
    name = "program",
    srcs = glob(
        [
            "*.c",
            "*.h",
            "*.inc",
        ],
        exclude = [
            "libffi.*",
            "protocol.h",
        ],
    ) + select({
        "@platforms//cpu:aarch64": glob(["aarch64/*"]),
        "@platforms//cpu:x86_64": glob(["x86_64/*"]),
    }),
    linkopts = [
        "-Wl,--export-dynamic-symbol=abifuzz_arrive",
        "-Wl,--export-dynamic-symbol=abifuzz_gap",
        "-Wl,--export-dynamic-symbol=__truncsfbf2",
    ],
    linkstatic = True,
    visibility = ["//tools/tests:__subpackages__"],
    deps = [
        ":libffi",
        ":protocol",
        "//engine/base",
        "//oracles/plugin",
    ],
    alwayslink = True,
)

cc_binary(
    name = "runner",
    deps = [":program"],
)

cross_binaries(
    name = "runners",
    binary = "runner",
    visibility = ["//visibility:public"],
)
