load("//tools/toolchains:cross.bzl", "cross_binaries", "host_binary")

package(default_visibility = [
    "//ffi:__subpackages__",
    "//tools:__subpackages__",
])

HEADERS = glob(["include/*.h"])

# Exceptions unwind through ffi/'s functions, and a plan or a discarded result on the stack may be larger than a guard page.
COPTS = [
    "-fPIC",
    "-fno-semantic-interposition",
    "-fasynchronous-unwind-tables",
    "-fstack-clash-protection",
    "-falign-functions=64",
    "-Wno-missing-field-initializers",
] + select({
    "@platforms//cpu:aarch64": ["-mbranch-protection=bti"],
    "@platforms//cpu:x86_64": ["-fcf-protection=full"],
})

cc_library(
    name = "api",
    hdrs = HEADERS,
)

cc_library(
    name = "implementation",
    srcs = glob([
        "*.c",
        "*.h",
    ]) + select({
        "@platforms//cpu:aarch64": ["entries_aarch64.S"],
        "@platforms//cpu:x86_64": ["entries_x86_64.S"],
    }),
    copts = COPTS,
    linkstatic = True,
    deps = [
        ":api",
        "//engine:plan_introspection",
        "//engine/base",
    ],
    alwayslink = True,
)

# -Bsymbolic-functions binds internal calls even if another libffi is loaded. The library is never unloaded, because its
# stubs stay registered with the unwinder.
cc_binary(
    name = "libfront.so",
    linkopts = [
        "-Wl,-soname,libffi.so.8,-Bsymbolic-functions,-z,nodelete,-z,defs",
        "-Wl,--version-script=$(location libffi.lds)",
    ],
    linkshared = True,
    tags = ["manual"],
    deps = [
        "libffi.lds",
        ":implementation",
    ],
)

host_binary(
    name = "libffi.so.8",
    binary = "libfront.so",
    visibility = ["//visibility:public"],
)

cross_binaries(
    name = "libraries",
    binary = "libfront.so",
    stem = "libffi.so.8",
)

# Installed in lib/, lib/pkgconfig/ and include/ under a separate prefix. lib/libffi.so is a symbolic link.
filegroup(
    name = "installed",
    srcs = HEADERS + [
        "libffi.pc",
        ":libffi.so.8",
    ],
    visibility = ["//visibility:public"],
)
