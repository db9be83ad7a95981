load("//testing:defs.bzl", "unit_test")

unit_test(
    name = "golden_test",
    timeout = "long",
    srcs = [
        "golden_test.c",
        "snapshot.c",
        "snapshot.h",
    ],
    data = glob([
        "expected/*",
        "runs/**",
    ]) + [
        "//corpus:cases",
        "//tools/cli:abifuzz",
    ],
    linkopts = ["-ljansson"],
    tags = ["external"],  # the result depends on the installed compilers, so it must not be cached
    deps = ["//oracles/support"],
)
