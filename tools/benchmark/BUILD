cc_library(
    name = "support",
    srcs = [
        "benchmark.c",
        "rows.c",
    ],
    hdrs = [
        "benchmark.h",
        "rows.h",
    ],
    linkopts = [
        "-ljansson",
        "-lm",
    ],
    linkstatic = True,
    deps = [
        "//engine:plan_introspection",
        "//fuzz/generator",
        "//oracles/executor",
        "//oracles/model",
        "//oracles/runner:libffi",
        "//oracles/support",
    ],
)

# The callees and handlers of :front are timed, so each function is aligned to a cache line.
cc_library(
    name = "front",
    srcs = ["front.c"],
    copts = ["-falign-functions=64"],
    data = ["//ffi:libffi.so.8"],
    linkstatic = True,
    deps = [":support"],
)

cc_binary(
    name = "benchmark",
    srcs = [
        "calls.c",
        "harness.c",
        "instructions.c",
        "lanes.c",
        "libmvec.c",
        "main.c",
        "pixels.c",
        "scaling.c",
    ],
    data = ["//tools/cli:abifuzz"],
    deps = [
        ":front",
        ":support",
        "//fuzz/simd_checks:reference",
    ],
)
