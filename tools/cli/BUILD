filegroup(
    name = "data",
    srcs = [
        "//corpus:known",
        "//corpus:panel",
        "//corpus:subjects",
        "//fuzz/simd_checks:checkers",
        "//fuzz/targets",
        "//oracles/input:importer",
        "//oracles/reproducer:data",
        "//oracles/runner:runners",
    ],
    visibility = ["//tools:__subpackages__"],
)

cc_binary(
    name = "abifuzz",
    srcs = glob([
        "*.c",
        "*.h",
    ]),
    data = [":data"],
    linkopts = ["-ljansson"],
    visibility = ["//visibility:public"],
    deps = [
        "//engine:introspection",
        "//engine/base",
        "//fuzz/campaign",
        "//fuzz/simd_checks",
        "//oracles/compare",
        "//oracles/executor",
        "//oracles/input",
        "//oracles/model",
        "//oracles/support",
        "//oracles/toolchains",
        "//oracles/triage",
        "//reports/analysis",
        "//reports/formats",
        "//reports/model",
        "//reports/storage",
    ],
)
