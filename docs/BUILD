exports_files(["classes.md"])

filegroup(
    name = "docs",
    srcs = glob(["*.md"]),
    visibility = ["//tools:__subpackages__"],
)
