load(":defs.bzl", "test_binary", "unit_test")

exports_files(["run_under_qemu"])

cc_library(
    name = "testing",
    testonly = True,
    srcs = [
        "subprocess.c",
        "test.c",
    ],
    hdrs = [
        "subprocess.h",
        "test.h",
    ],
    linkstatic = True,
    visibility = ["//:__subpackages__"],
)

test_binary(
    name = "framework_sample",
    srcs = ["framework_sample.c"],
)

unit_test(
    name = "framework_test",
    data = [":framework_sample"],
)

unit_test(
    name = "subprocess_test",
    cross = True,
)
