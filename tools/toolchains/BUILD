load(":discover.bzl", "ARCHITECTURES")

package(default_visibility = ["//visibility:public"])

exports_files(["find_gcc"])

[platform(
    name = "linux_" + architecture,
    constraint_values = [
        "@platforms//cpu:" + architecture,
        "@platforms//os:linux",
        "@abifuzz//tools/toolchains:own",
    ],
) for architecture in ARCHITECTURES]

constraint_setting(name = "toolchains")

constraint_value(
    name = "own",
    constraint_setting = ":toolchains",
)

config_setting(
    name = "use_clang",
    define_values = {"compiler": "clang"},
)

constraint_setting(name = "instrumentation")

constraint_value(
    name = "sanitized",
    constraint_setting = ":instrumentation",
)

platform(
    name = "linux_sanitized",
    constraint_values = [
        "@abifuzz//tools/toolchains:own",
        "@abifuzz//tools/toolchains:sanitized",
    ],
    parents = ["@local_config_platform//:host"],
)
