load("//testing:defs.bzl", "unit_test")

cc_library(
    name = "model",
    srcs = glob(
        ["*.c"],
        exclude = ["*_test.c"],
    ),
    hdrs = glob(["*.h"]),
    linkopts = ["-ljansson"],
    linkstatic = True,
    visibility = [
        "//reports:__subpackages__",
        "//tools:__subpackages__",
    ],
    deps = [
        "//oracles/model",
        "//oracles/reproducer",
        "//oracles/support",
        "//oracles/triage",
    ],
)

unit_test(
    name = "report_test",
    data = ["//tools/tests:format1"],
    deps = [
        ":model",
        "//oracles/support",
    ],
)
