load("//engine:library.bzl", "engine_library")

engine_library(
    name = "abi",
    visibility = [
        "//engine:__pkg__",
        "//engine/abi:__subpackages__",
        "//engine/jit:__pkg__",
        "//engine/runtime:__pkg__",
        "//engine/simd:__pkg__",
        "//engine/tests:__pkg__",
    ],
    deps = [
        "//engine/base",
        "//engine/types",
    ],
)
