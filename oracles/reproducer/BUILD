cc_library(
    name = "reproducer",
    srcs = glob(["*.c"]) + ["spec.h"],
    hdrs = ["reproducer.h"],
    linkstatic = True,
    textual_hdrs = glob(["templates/*"]),
    visibility = [
        "//reports:__subpackages__",
        "//tools:__subpackages__",
    ],
    deps = [
        "//engine/base",
        "//oracles/compare",
        "//oracles/executor",
        "//oracles/model",
        "//oracles/runner:libffi",
        "//oracles/support",
        "//oracles/toolchains",
    ],
)

# The files that a reproducer's run.sh uses from the data directory.
filegroup(
    name = "data",
    srcs = [
        "//engine:archives",
        "//engine:include/vffi.h",
        "//oracles/plugin:include/abifuzz_plugin.h",
    ],
    visibility = ["//tools:__subpackages__"],
)

# No target links :templates. Building it checks that the templates compile as C11 with GNU extensions.
cc_library(
    name = "templates",
    srcs = glob(["templates/*"]),
    copts = ["-std=gnu11"],
    linkstatic = True,
    deps = ["//oracles/plugin"],
)
