load("//testing:defs.bzl", "unit_test")

package(default_visibility = [
    "//engine/tests:__pkg__",
    "//fuzz:__subpackages__",
    "//oracles:__subpackages__",
    "//reports:__subpackages__",
    "//tools:__subpackages__",
])

OBSERVATION_SOURCES = [
    "leaves.c",
    "leaves.h",
    "observation.h",
]

# The runner links :observation on the target, so it may depend only on libc.
cc_library(
    name = "observation",
    srcs = ["leaves.c"],
    hdrs = OBSERVATION_SOURCES[1:],
    linkstatic = True,
    deps = ["//engine:introspection"],
)

cc_library(
    name = "model",
    srcs = glob(
        ["*.c"],
        exclude = OBSERVATION_SOURCES + ["*_test.c"],
    ),
    hdrs = glob(
        ["*.h"],
        exclude = OBSERVATION_SOURCES,
    ),
    linkstatic = True,
    textual_hdrs = glob(["preludes/*"]),
    deps = [
        ":observation",
        "//oracles/support",
    ],
)

[unit_test(
    name = source[:-len(".c")],
    deps = [":model"],
) for source in glob(["*_test.c"])]
