"""A C toolchain around an installed GCC or Clang."""

load("@bazel_tools//tools/build_defs/cc:action_names.bzl", "ACTION_NAMES")
load("@bazel_tools//tools/cpp:cc_toolchain_config_lib.bzl", "feature", "flag_group", "flag_set", "tool_path")

_COMPILE = [ACTION_NAMES.c_compile, ACTION_NAMES.cpp_compile, ACTION_NAMES.preprocess_assemble]
_LINK = [
    ACTION_NAMES.cpp_link_executable,
    ACTION_NAMES.cpp_link_dynamic_library,
    ACTION_NAMES.cpp_link_nodeps_dynamic_library,
]
_C_FLAGS = [
    "-std=gnu23",
    "-D_GNU_SOURCE",
    # Sources write `#embed "path/from/root"`. For a path relative to the source, Clang's dependency file
    # resolves Bazel's symbolic links, which Bazel reports as an undeclared inclusion.
    "--embed-dir=.",
    "--embed-dir=external/abifuzz",
    "-Wall",
    "-Wextra",
    "-Wshadow",
    "-Wstrict-prototypes",
    "-Wmissing-prototypes",
    "-Wconversion",
    "-Wno-sign-conversion",
    "-fPIE",
    "-g",
]

def _make_flag_feature(name, actions, flags, enabled = True):
    return feature(
        name = name,
        enabled = enabled,
        flag_sets = [flag_set(actions = actions, flag_groups = [flag_group(flags = flags)])],
    )

def _create_config(ctx):
    tools = {name: "/bin/false" for name in ["cpp", "gcov", "ld", "nm", "objdump", "strip"]}
    tools.update(gcc = ctx.attr.compiler, ar = ctx.attr.archiver)
    return cc_common.create_cc_toolchain_config_info(
        ctx = ctx,
        toolchain_identifier = ctx.label.name,
        host_system_name = "local",
        target_system_name = ctx.attr.architecture + "-linux-gnu",
        target_cpu = ctx.attr.architecture,
        target_libc = "glibc",
        compiler = ctx.attr.compiler.rpartition("/")[2],
        abi_version = "local",
        abi_libc_version = "local",
        cxx_builtin_include_directories = ctx.attr.include_directories,
        tool_paths = [tool_path(name = name, path = path) for name, path in tools.items()],
        features = [
            _make_flag_feature("default_compile_flags", [ACTION_NAMES.c_compile], _C_FLAGS),
            _make_flag_feature("driver", _COMPILE + _LINK, ctx.attr.flags + ["-pthread"]),
            _make_flag_feature("default_link_flags", _LINK, ["-Wl,-z,now,-z,noexecstack"]),
            _make_flag_feature("opt", [ACTION_NAMES.c_compile], ["-O2"], enabled = False),
        ],
    )

_c_toolchain_config = rule(
    implementation = _create_config,
    attrs = {
        "architecture": attr.string(),
        "archiver": attr.string(),
        "compiler": attr.string(),
        "flags": attr.string_list(),
        "include_directories": attr.string_list(),
    },
    provides = [CcToolchainConfigInfo],
)

def c_toolchain(name, architecture, settings, constraints, **config):
    """Declares the toolchain `name`, used for `architecture` when all `settings` and `constraints` match."""
    _c_toolchain_config(name = name + "_config", architecture = architecture, **config)
    native.filegroup(name = name + "_files")
    files = {
        kind + "_files": name + "_files"
        for kind in ["all", "compiler", "dwp", "linker", "objcopy", "strip"]
    }
    native.cc_toolchain(name = name + "_cc", toolchain_config = name + "_config", **files)
    native.toolchain(
        name = name,
        target_compatible_with = ["@platforms//cpu:" + architecture, "@platforms//os:linux"] + constraints,
        target_settings = settings,
        toolchain = name + "_cc",
        toolchain_type = "@bazel_tools//tools/cpp:toolchain_type",
    )
