cc_library(
    name = "formats",
    srcs = glob(["*.c"]),
    hdrs = glob(["*.h"]),
    linkstatic = True,
    textual_hdrs = [
        "page.css",
        "page.js",
    ],
    visibility = [
        "//reports/storage:__pkg__",
        "//tools:__subpackages__",
    ],
    deps = [
        "//oracles/model",
        "//oracles/reproducer",
        "//oracles/support",
        "//oracles/triage",
        "//reports/model",
    ],
)
