load("//testing:defs.bzl", "unit_test")

[unit_test(
    name = name,
    size = "medium",
    tags = ["external"],  # the result depends on the installed compilers and pkg-config
    deps = [
        "//oracles/support",
        "//tools/tests:command",
    ],
) for name in [
    "header_flags_test",
    "waivers_test",
]]
