load("//testing:defs.bzl", "binary_test", "test_binary")
load("//tools/toolchains:cross.bzl", "cross_binaries", "sanitized_binary")
load("//tools/toolchains:discover.bzl", "ARCHITECTURES")

package(default_testonly = True)

[cc_library(
    name = "wide_vector_" + level,
    srcs = ["wide_vector.c"] + glob(["*.h"]),
    copts = select({
        "@platforms//cpu:aarch64": [],
        "@platforms//cpu:x86_64": ["-m" + level],
    }),
    linkstatic = True,
    deps = [
        "//ffi:api",
        "//testing",
    ],
) for level in [
    "avx",
    "avx512f",
]]

test_binary(
    name = "ffi_test",
    srcs = glob(
        [
            "*.c",
            "*.h",
        ],
        exclude = ["wide_vector.c"],
    ),
    linkopts = ["-Wl,--wrap=memfd_create,--wrap=malloc"],
    deps = [
        ":wide_vector_avx",
        ":wide_vector_avx512f",
        "//engine/base",
        "//ffi:api",
        "//ffi:implementation",
    ],
)

cross_binaries(
    name = "ffi_test_binaries",
    binary = "ffi_test",
)

sanitized_binary(
    name = "ffi_test-sanitized",
    binary = "ffi_test",
)

ENVIRONMENTS = [
    "default",
    "no_executable_memory",
    "full_cache",
]

[binary_test(
    name = "%s_test_%s" % (environment, architecture),
    architecture = architecture,
    binary = "ffi_test-" + architecture,
    environment = {"FFI_TEST_ENVIRONMENT": environment},
) for environment in ENVIRONMENTS for architecture in ARCHITECTURES]

[binary_test(
    name = environment + "_test_sanitized",
    binary = "ffi_test-sanitized",
    environment = {"FFI_TEST_ENVIRONMENT": environment},
) for environment in ENVIRONMENTS]
