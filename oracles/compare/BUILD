load("//testing:defs.bzl", "unit_test")

cc_library(
    name = "compare",
    srcs = glob(
        ["*.c"],
        exclude = ["*_test.c"],
    ),
    hdrs = glob(["*.h"]),
    linkstatic = True,
    visibility = [
        "//fuzz:__subpackages__",
        "//oracles/reduce:__pkg__",
        "//oracles/reproducer:__pkg__",
        "//oracles/triage:__pkg__",
        "//reports:__subpackages__",
        "//tools:__subpackages__",
    ],
    deps = [
        "//engine:introspection",
        "//oracles/model",
        "//oracles/support",
    ],
)

# Recorded test results, for unit tests that need no compiler.
cc_library(
    name = "recordings",
    testonly = True,
    srcs = ["testing/recording.c"],
    hdrs = ["testing/recording.h"],
    linkstatic = True,
    textual_hdrs = ["testing/recordings.txt"],
    visibility = [
        "//oracles/reduce:__pkg__",
        "//oracles/triage:__pkg__",
    ],
    deps = [
        ":compare",
        "//testing",
    ],
)

unit_test(
    name = "evaluation_test",
    deps = [":recordings"],
)

unit_test(
    name = "symptom_test",
    deps = [":recordings"],
)
