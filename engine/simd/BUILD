load("//engine:library.bzl", "engine_library")

engine_library(
    name = "simd",
    visibility = [
        "//engine:__pkg__",
        "//engine/tests:__pkg__",
    ],
    deps = [
        "//engine/abi",
        "//engine/base",
        "//engine/jit",
        "//engine/runtime",
        "//engine/syntax",
    ],
)
