HEADERS = [
    "discovery.h",
    "registry.h",
]

cc_library(
    name = "toolchains",
    srcs = glob(
        [
            "*.c",
            "*.h",
        ],
        exclude = HEADERS,
    ),
    hdrs = HEADERS,
    linkstatic = True,
    visibility = [
        "//fuzz:__subpackages__",
        "//oracles/reduce:__pkg__",
        "//oracles/reproducer:__pkg__",
        "//oracles/triage:__pkg__",
        "//tools:__subpackages__",
    ],
    deps = [
        "//oracles/model",
        "//oracles/plugin",
        "//oracles/runner:protocol",
    ],
)
