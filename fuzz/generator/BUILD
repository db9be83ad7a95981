load("//testing:defs.bzl", "unit_test")

package(default_visibility = [
    "//engine/tests:__pkg__",
    "//fuzz:__subpackages__",
    "//tools:__subpackages__",
])

# Separate from :generator, which needs GLib, because cross-compiled programs use it.
cc_library(
    name = "prng",
    hdrs = ["prng.h"],
    deps = ["//engine/base"],
)

cc_library(
    name = "generator",
    srcs = [
        "enumeration.c",
        "generator.c",
        "mutator.c",
        "type_generator.c",
        "type_generator.h",
        "weights.h",
    ],
    hdrs = [
        "enumeration.h",
        "generator.h",
        "mutator.h",
    ],
    linkstatic = True,
    deps = [
        ":prng",
        "//:vffi",
        "//engine:introspection",
        "//oracles/model",
        "//oracles/support",
    ],
)

unit_test(
    name = "generator_test",
    deps = [
        ":generator",
        "//oracles/compare",
    ],
)
