cc_library(
    name = "executor",
    srcs = glob(["*.c"]) + [
        "batch.h",
        "cache.h",
    ],
    hdrs = [
        "c_writer.h",
        "executor.h",
        "header_reading.h",
        "source_layout.h",
        "steps.h",
    ],
    linkstatic = True,
    textual_hdrs = glob(["preludes/*"]),
    visibility = [
        "//fuzz:__subpackages__",
        "//oracles/reduce:__pkg__",
        "//oracles/reproducer:__pkg__",
        "//oracles/triage:__pkg__",
        "//tools:__subpackages__",
    ],
    deps = [
        "//oracles/input",
        "//oracles/model",
        "//oracles/runner:protocol",
    ],
)
