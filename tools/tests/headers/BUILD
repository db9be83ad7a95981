load("//testing:defs.bzl", "unit_test")

package(default_testonly = True)

unit_test(
    name = "headers_test",
    size = "medium",
    timeout = "long",
    data = ["//corpus:headers"],
    tags = ["external"],  # the installed compilers decide the result, so it is never cached
    deps = ["//tools/tests:command"],
)
