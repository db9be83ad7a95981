load("//testing:defs.bzl", "unit_test")

unit_test(
    name = "front_test",
    size = "medium",
    timeout = "long",
    data = [
        "client.c",
        "//ffi:installed",
        "//ffi:libraries",
    ],
    tags = ["external"],  # the result depends on the installed compilers and libffi
    deps = [
        "//oracles/support",
        "//tools/tests:command",
    ],
)
