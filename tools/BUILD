exports_files(
    [
        "nightly",
        "setup",
    ],
    visibility = ["//tools:__subpackages__"],
)
