"""A stub of bzl_library, which Bazel's built-in packages load but never build."""

def bzl_library(name, srcs = [], **_unused):
    native.filegroup(name = name, srcs = srcs)
