load("//engine:library.bzl", "engine_library")
load("//testing:defs.bzl", "unit_test")

engine_library(
    name = "resolver",
    visibility = [
        "//engine:__pkg__",
        "//engine/runtime:__pkg__",
        "//engine/simd:__pkg__",
        "//engine/tests:__pkg__",
    ],
    deps = [
        "//engine/abi",
        "//engine/abi/aarch64",
        "//engine/abi/x86_64",
        "//engine/base",
        "//engine/types",
    ],
)

unit_test(
    name = "placement_test",
    deps = ["//engine:vffi"],
)

unit_test(
    name = "profiles_test",
    deps = ["//engine:vffi"],
)
