load("//engine:library.bzl", "engine_library")

engine_library(
    name = "base",
    visibility = ["//:__subpackages__"],
)
