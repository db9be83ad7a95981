load("//tools/toolchains:cross.bzl", "host_binary")

package(default_visibility = ["//visibility:public"])

host_binary(
    name = "abifuzz",
    binary = "//tools/cli:abifuzz",
)

exports_files(["test.sh"])
