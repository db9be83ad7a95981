load("//tools/toolchains:cross.bzl", "host_binary")

package(default_visibility = ["//visibility:public"])

cc_library(
    name = "plugin",
    hdrs = ["include/abifuzz_plugin.h"],
    strip_include_prefix = "include",
    deps = ["//engine:api"],
)

exports_files(["include/abifuzz_plugin.h"])

cc_binary(
    name = "libffcall_plugin.so",
    srcs = ["example/ffcall.c"],
    copts = [
        "-fPIC",
        "-fno-strict-aliasing",
        "-Wno-strict-prototypes",  # libffcall's macros cast to functions without prototypes
    ],
    linkopts = ["-lffcall"],
    linkshared = True,
    tags = ["manual"],
    deps = [":plugin"],
)

# Never built with a sanitizer, because an uninstrumented runner loads it.
host_binary(
    name = "ffcall.so",
    binary = "libffcall_plugin.so",
)
