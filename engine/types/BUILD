load("//engine:library.bzl", "engine_library")
load("//testing:defs.bzl", "unit_test")

engine_library(
    name = "types",
    visibility = ["//engine:__subpackages__"],
    deps = ["//engine/base"],
)

unit_test(
    name = "builder_test",
    deps = ["//engine:vffi"],
)
