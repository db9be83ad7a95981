[cc_binary(
    name = source[:-len(".c")],
    srcs = [source],
    visibility = ["//tools/tests:__subpackages__"],
    deps = ["//:vffi"],
) for source in glob(["*.c"])]
