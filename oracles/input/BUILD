cc_library(
    name = "input",
    srcs = [
        "case_file.c",
        "declaration_scanner.c",
        "inventory.c",
    ],
    hdrs = [
        "case_file.h",
        "declaration_scanner.h",
        "importer_protocol.h",
        "inventory.h",
    ],
    linkstatic = True,
    visibility = [
        "//fuzz:__subpackages__",
        "//oracles/executor:__pkg__",
        "//oracles/reproducer:__pkg__",
        "//oracles/triage:__pkg__",
        "//reports:__subpackages__",
        "//tools:__subpackages__",
    ],
    deps = ["//oracles/model"],
)

cc_binary(
    name = "importer",
    srcs = [
        "importer.c",
        "inventory_builder.c",
        "inventory_builder.h",
        "transcript.c",
        "transcript.h",
    ],
    visibility = ["//tools:__subpackages__"],
    deps = [
        ":input",
        "@abifuzz_toolchains//libclang",
    ],
)
