load("//testing:defs.bzl", "unit_test")

cc_library(
    name = "support",
    srcs = glob(
        ["*.c"],
        exclude = ["*_test.c"],
    ),
    hdrs = glob(["*.h"]),
    linkopts = ["-lxxhash"],
    linkstatic = True,
    visibility = [
        "//fuzz:__subpackages__",
        "//oracles:__subpackages__",
        "//reports:__subpackages__",
        "//tools:__subpackages__",
    ],
    deps = [
        "//engine/base",
        "@abifuzz_toolchains//glib",
    ],
)

unit_test(
    name = "support_test",
    deps = [":support"],
)
