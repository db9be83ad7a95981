cc_library(
    name = "storage",
    srcs = glob(["*.c"]),
    hdrs = glob(["*.h"]),
    linkstatic = True,
    visibility = [
        "//reports/analysis:__pkg__",
        "//tools:__subpackages__",
    ],
    deps = [
        "//engine/base",
        "//oracles/input",
        "//oracles/model",
        "//oracles/reproducer",
        "//oracles/support",
        "//oracles/triage",
        "//reports/formats",
        "//reports/model",
    ],
)
