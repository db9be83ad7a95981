cc_library(
    name = "campaign",
    srcs = [
        "campaign.c",
        "feature_support_stats.c",
        "feature_support_stats.h",
        "in_process.c",
        "libfuzzer_source.c",
        "libfuzzer_source.h",
    ],
    hdrs = [
        "bloom_filter.h",
        "campaign.h",
        "in_process.h",
    ],
    linkstatic = True,
    visibility = [
        "//fuzz/simd_checks:__pkg__",
        "//tools:__subpackages__",
    ],
    deps = [
        "//engine/base",
        "//fuzz/generator",
        "//oracles/input",
        "//oracles/model",
        "//oracles/support",
        "//oracles/toolchains",
        "//oracles/triage",
    ],
)
