load("//:defs.bzl", "abi_conformance_test")
load("//testing:defs.bzl", "unit_test")
load("//tools/toolchains:cross.bzl", "cross_binaries")

package(default_testonly = True)

cc_library(
    name = "command",
    srcs = ["command.c"],
    hdrs = ["command.h"],
    data = [
        "//corpus:cases",
        "//tools/cli:abifuzz",
    ],
    linkopts = ["-ljansson"],
    linkstatic = True,
    visibility = [
        "//ffi/tests:__pkg__",
        "//tools/tests:__subpackages__",
    ],
    deps = [
        "//oracles/support",
        "//testing",
    ],
)

filegroup(
    name = "format1",
    srcs = glob(["format1/**"]),
    visibility = ["//reports/model:__pkg__"],
)

cc_binary(
    name = "faulty_runner",
    srcs = ["fault_injector.c"],
    linkopts = ["-Wl,--wrap=vffi_plan_new,--wrap=vffi_plan_stub,--wrap=vffi_plan_use_interpreter"],
    deps = [
        "//engine:plan_introspection",
        "//oracles/runner:program",
    ],
)

cross_binaries(
    name = "faulty_runners",
    binary = "faulty_runner",
)

cc_library(
    name = "faulty_data",
    hdrs = ["faulty_data.h"],
    data = [":faulty_runners"],
    deps = [":command"],
)

cc_library(
    name = "scripts",
    hdrs = ["scripts.h"],
    deps = [":command"],
)

[unit_test(
    name = name,
    size = "medium",
    timeout = "long",
    data = attributes.get("data", []),
    tags = ["external"],  # the result depends on the installed compilers, so it must not be cached
    deps = [":command"] + attributes.get("deps", []),
) for name, attributes in {
    "abis_test": {"deps": [
        "//engine:introspection",
        "//oracles/triage",
    ]},
    "cache_test": {},
    "cases_test": {"deps": ["//oracles/input"]},
    "cli_test": {"deps": ["//:vffi"]},
    "compilers_test": {"data": [
        "//engine:public_headers",
        "//ffi:installed",
    ]},
    "diff_test": {"deps": [":scripts"]},
    "fault_injection_test": {"deps": [":faulty_data"]},
    "faulty_compiler_test": {},
    "findings_test": {"data": ["//docs:classes.md"]},
    "format1_test": {
        "data": [":format1"],
        "deps": [":scripts"],
    },
    "fuzzers_test": {"data": ["//corpus:seeds"]},
    "import_test": {},
    "install_test": {"data": [
        "//tools/package:deb",
        "//tools/package:install",
    ]},
    "known_test": {"deps": ["//oracles/input"]},
    "limits_test": {},
    "merge_test": {"deps": [":scripts"]},
    "nightly_test": {
        "data": ["//tools:nightly"],
        "deps": [":faulty_data"],
    },
    "reports_test": {},
    "runs_test": {"deps": [":scripts"]},
    "setup_test": {"data": [
        "//tools:setup",
        "//tools/toolchains:find_gcc",
    ]},
    "subjects_test": {"data": ["//oracles/plugin:ffcall.so"]},
}.items()]

abi_conformance_test(
    name = "conformance_of_a_header",
    srcs = ["conforming.h"],
    copts = ["-DLANES=4"],
    opts = ["O0"],
    shard_count = 2,
    targets = ["x86_64-sysv"],
)
