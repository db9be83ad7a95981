load("//engine:library.bzl", "engine_library")

engine_library(
    name = "jit",
    visibility = [
        "//engine:__pkg__",
        "//engine/runtime:__pkg__",
        "//engine/simd:__pkg__",
        "//engine/tests:__pkg__",
    ],
    deps = [
        "//engine/abi",
        "//engine/base",
    ],
)
