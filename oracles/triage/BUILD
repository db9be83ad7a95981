load("//testing:defs.bzl", "unit_test")

cc_library(
    name = "triage",
    srcs = glob(
        ["*.c"],
        exclude = ["*_test.c"],
    ) + ["class_assignment.h"],
    hdrs = glob(
        ["*.h"],
        exclude = ["class_assignment.h"],
    ),
    linkstatic = True,
    visibility = [
        "//fuzz:__subpackages__",
        "//reports:__subpackages__",
        "//tools:__subpackages__",
    ],
    deps = [
        "//engine/base",
        "//oracles/compare",
        "//oracles/executor",
        "//oracles/input",
        "//oracles/model",
        "//oracles/reduce",
        "//oracles/support",
        "//oracles/toolchains",
    ],
)

unit_test(
    name = "class_registry_test",
    deps = [
        ":triage",
        "//oracles/compare:recordings",
    ],
)

unit_test(
    name = "cross_target_test",
    data = ["//oracles/runner:runners"],
    deps = [":triage"],
)
