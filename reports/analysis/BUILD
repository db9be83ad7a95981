cc_library(
    name = "analysis",
    srcs = glob(["*.c"]),
    hdrs = glob(["*.h"]),
    linkstatic = True,
    visibility = ["//tools:__subpackages__"],
    deps = [
        "//reports/model",
        "//reports/storage",
    ],
)
