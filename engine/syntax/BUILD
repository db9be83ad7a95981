load("//engine:library.bzl", "engine_library")
load("//testing:defs.bzl", "unit_test")

engine_library(
    name = "syntax",
    visibility = [
        "//engine:__pkg__",
        "//engine/simd:__pkg__",
        "//engine/tests:__pkg__",
    ],
    deps = [
        "//engine/base",
        "//engine/types",
    ],
)

unit_test(
    name = "parser_test",
    deps = ["//engine:vffi"],
)

unit_test(
    name = "c23_test",
    deps = ["//engine:vffi"],
)
