load("//engine:library.bzl", "engine_library")

CODE_PAGES = [
    "code_pages_apple.c",
    "code_pages_linux.c",
]

exports_files(
    CODE_PAGES,
    visibility = ["//engine:__pkg__"],
)

exports_files(
    [
        "interpreter.h",
        "interpreter_aarch64.S",
    ],
    visibility = ["//engine/tests:__pkg__"],
)

engine_library(
    name = "runtime",
    srcs = glob(
        ["*.c"],
        exclude = CODE_PAGES + ["*_test.c"],
    ) + select({
        "@platforms//cpu:aarch64": ["interpreter_aarch64.S"],
        "@platforms//cpu:x86_64": ["interpreter_x86_64.S"],
    }),
    linux_srcs = ["code_pages_linux.c"],
    visibility = [
        "//engine:__pkg__",
        "//engine/simd:__pkg__",
        "//engine/tests:__pkg__",
    ],
    deps = [
        "//engine/abi",
        "//engine/abi/resolver",
        "//engine/base",
        "//engine/jit",
    ],
)
