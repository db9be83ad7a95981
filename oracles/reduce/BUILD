load("//testing:defs.bzl", "unit_test")

cc_library(
    name = "reduce",
    srcs = glob(
        ["*.c"],
        exclude = ["*_test.c"],
    ),
    hdrs = glob(["*.h"]),
    linkstatic = True,
    visibility = ["//oracles/triage:__pkg__"],
    deps = [
        "//engine/base",
        "//oracles/compare",
        "//oracles/executor",
        "//oracles/model",
        "//oracles/toolchains",
    ],
)

unit_test(
    name = "reductions_test",
    deps = [":reduce"],
)

unit_test(
    name = "trigger_test",
    deps = [
        ":reduce",
        "//oracles/compare:recordings",
    ],
)
