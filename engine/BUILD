load("//tools/toolchains:cross.bzl", "cross_binaries")
load(":library.bzl", "engine_variant", "merged_archive")

LIBRARIES = [
    "//engine/abi:abi",
    "//engine/abi/aarch64:aarch64",
    "//engine/abi/resolver:resolver",
    "//engine/abi/x86_64:x86_64",
    "//engine/base:base",
    "//engine/jit:jit",
    "//engine/runtime:runtime",
    "//engine/simd:simd",
    "//engine/syntax:syntax",
    "//engine/types:types",
]

SOURCES = [library + "_sources" for library in LIBRARIES]

cc_library(
    name = "api",
    hdrs = glob(["include/*.h"]),
    strip_include_prefix = "include",
    visibility = [
        "//engine:__subpackages__",
        "//oracles/plugin:__pkg__",
    ],
)

cc_library(
    name = "vffi",
    visibility = ["//visibility:public"],
    deps = LIBRARIES + [":api"],
)

# The engine interface for oracles/: type descriptions, without layouts or placements.
cc_library(
    name = "introspection",
    hdrs = ["introspection.h"],
    visibility = ["//:__subpackages__"],
    deps = [":vffi"],
)

# Adds layouts, placements and plans, for the code that builds on the engine or tests it.
cc_library(
    name = "plan_introspection",
    defines = ["VF_INTROSPECT_PLANS"],
    visibility = [
        "//engine:__subpackages__",
        "//ffi:__subpackages__",
        "//fuzz/simd_checks:__subpackages__",
        "//fuzz/targets:__pkg__",
        "//tools/benchmark:__subpackages__",
        "//tools/tests:__subpackages__",
    ],
    deps = [":introspection"],
)

merged_archive(
    name = "archive",
    library = ":vffi",
    visibility = ["//tools/package:__pkg__"],
)

# The libvffi archive of each architecture, which reproducers link with.
cross_binaries(
    name = "archives",
    binary = "archive",
    stem = "vffi",
    visibility = [
        "//engine/tests:__pkg__",
        "//oracles/reproducer:__pkg__",
        "//tools:__subpackages__",
    ],
)

engine_variant(
    name = "vffi_for_thread_sanitizer",
    srcs = SOURCES + ["//engine/runtime:code_pages_linux.c"],
    copts = ["-fsanitize=thread"],
    tags = ["manual"],
    visibility = ["//engine/tests:__pkg__"],
)

engine_variant(
    name = "vffi_for_apple_double",
    srcs = SOURCES + ["//engine/runtime:code_pages_apple.c"],
    visibility = ["//engine/tests:__pkg__"],
    deps = ["//engine/tests:apple_headers"],
)

exports_files(["include/vffi.h"])

filegroup(
    name = "public_headers",
    srcs = glob(["include/*.h"]),
    visibility = ["//tools:__subpackages__"],
)
