load("@abifuzz_toolchains//:host.bzl", "HOST_ARCHITECTURE")
load("//testing:defs.bzl", "binary_test", "test_binary", "unit_test")
load("//tools/toolchains:cross.bzl", "host_binary")
load("//tools/toolchains:discover.bzl", "ARCHITECTURES")

package(default_testonly = True)

# Each test program links its own engine variant, so :fixtures depends only on the public headers.
cc_library(
    name = "fixtures",
    srcs = ["fixtures.c"],
    hdrs = ["fixtures.h"],
    linkstatic = True,
    deps = [
        "//engine:api",
        "//engine/base",
        "//testing",
    ],
)

cc_library(
    name = "disassembler",
    srcs = ["disassembler.c"],
    hdrs = ["disassembler.h"],
    linkstatic = True,
    deps = [
        "//engine/jit",
        "//testing",
    ],
)

unit_test(
    name = "calls_test",
    deps = [
        ":fixtures",
        "//engine:vffi",
    ],
)

unit_test(
    name = "encoder_test",
    deps = [
        ":disassembler",
        "//engine:vffi",
    ],
)

unit_test(
    name = "emitted_code_test",
    timeout = "long",
    data = [
        "//engine:archives",
        "//engine/base:base_sources",
        "//engine/runtime:interpreter.h",
        "//engine/runtime:interpreter_aarch64.S",
    ],
    deps = [
        ":disassembler",
        "//engine:vffi",
        "//fuzz/generator",
        "//fuzz/simd_checks:checks",
        "//oracles/model",
    ],
)

unit_test(
    name = "linux_test",
    timeout = "long",
    srcs = [
        "code_test.c",
        "exception.cc",
        "exception.h",
        "hooks.c",
        "hooks.h",
        "lanes_test.c",
        "maps_test.c",
        "memory_test.c",
        "names_test.c",
        "threads_test.c",
        "unwind_test.c",
    ],
    cross = True,
    linkopts = [
        "-lm",
        "-lstdc++",
        "-Wl,--wrap=mmap,--wrap=munmap,--wrap=mprotect,--wrap=memfd_create,--wrap=__clear_cache",
        "-Wl,--wrap=__register_frame_info",
    ],
    native_only = ["*seccomp*"],  # qemu-user does not implement seccomp
    deps = [
        ":fixtures",
        "//engine:vffi",
        "//fuzz/simd_checks:checks",
    ],
)

# Reruns the executable-memory tests, selected by name, under QEMU with larger page sizes.
[
    binary_test(
        name = "linux_test_%s_page_size_%s" % (architecture, page_size),
        size = "small",
        timeout = "long",
        architecture = architecture,
        binary = "linux_test_binary-" + architecture,
        environment = {"EXPECTED_PAGE_SIZE": page_size},
        patterns = [
            "*code*",
            "*million*",
            "*page*",
        ],
        qemu_options = [
            "-p",
            page_size,
        ],
    )
    for architecture in ARCHITECTURES
    if architecture != HOST_ARCHITECTURE
    for page_size in [
        "16384",
        "65536",
    ]
]

unit_test(
    name = "address_randomization_test",
    data = ["linux_test_binary-" + HOST_ARCHITECTURE],
    env = {"LINUX_TEST_PROGRAM": "engine/tests/linux_test_binary-" + HOST_ARCHITECTURE},
)

cc_library(
    name = "apple_headers",
    hdrs = ["apple/libkern/OSCacheControl.h"],
    strip_include_prefix = "apple",
    visibility = ["//engine:__pkg__"],
)

unit_test(
    name = "apple_test",
    timeout = "long",
    srcs = [
        "apple_test.c",
        "threads_test.c",
    ],
    cross = True,
    linkopts = ["-Wl,--wrap=mmap,--wrap=munmap"],
    deps = [
        ":apple_headers",
        ":fixtures",
        "//engine:vffi_for_apple_double",
    ],
)

test_binary(
    name = "threads_binary",
    srcs = ["threads_test.c"],
    copts = ["-fsanitize=thread"],
    linkopts = ["-fsanitize=thread"],
    tags = ["manual"],
    deps = [
        ":fixtures",
        "//engine:vffi_for_thread_sanitizer",
    ],
)

# Built without the sanitizers of --config=sanitize, which conflict with ThreadSanitizer.
host_binary(
    name = "threads_binary_for_host",
    binary = "threads_binary",
)

binary_test(
    name = "thread_sanitizer_test",
    size = "small",
    timeout = "long",
    binary = "threads_binary_for_host",
    # ThreadSanitizer's shadow memory can conflict with randomized addresses.
    launcher = [
        "setarch",
        "-R",
    ],
)
