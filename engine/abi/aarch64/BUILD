load("//engine:library.bzl", "engine_library")

engine_library(
    name = "aarch64",
    visibility = [
        "//engine:__pkg__",
        "//engine/abi/resolver:__pkg__",
    ],
    deps = [
        "//engine/abi",
        "//engine/base",
        "//engine/types",
    ],
)
