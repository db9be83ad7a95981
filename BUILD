alias(
    name = "vffi",
    actual = "//engine:vffi",
    visibility = ["//visibility:public"],
)

alias(
    name = "install",
    actual = "//tools/package:install",
)

alias(
    name = "deb",
    actual = "//tools/package:deb",
)

exports_files([
    "CHANGELOG.md",
    "README.md",
    "WORKSPACE",
    "defs.bzl",
    "workspace.bzl",
])
