"""Builds one program for every architecture, or with sanitizers."""

load("@abifuzz_toolchains//:host.bzl", "HOST_ARCHITECTURE")
load(":discover.bzl", "ARCHITECTURES")

def _select_architecture(_settings, attributes):
    platform = "@abifuzz//tools/toolchains:linux_" + attributes.architecture
    return {"//command_line_option:platforms": platform}

_architecture_transition = transition(
    implementation = _select_architecture,
    inputs = [],
    outputs = ["//command_line_option:platforms"],
)

def _link_cross_binary(ctx):
    output = ctx.actions.declare_file(ctx.label.name)
    ctx.actions.symlink(output = output, target_file = ctx.file.binary, is_executable = True)
    runfiles = ctx.runfiles([output])
    if ctx.attr.with_data:
        runfiles = runfiles.merge(ctx.attr.binary[0][DefaultInfo].default_runfiles)
    return DefaultInfo(files = depset([output]), runfiles = runfiles, executable = output)

_cross = rule(
    implementation = _link_cross_binary,
    executable = True,
    attrs = {
        "architecture": attr.string(),
        "binary": attr.label(cfg = _architecture_transition, allow_single_file = True),
        "with_data": attr.bool(),
        "_allowlist_function_transition": attr.label(
            default = "@bazel_tools//tools/allowlists/function_transition_allowlist",
        ),
    },
)

def cross_binaries(name, binary, stem = None, **common):
    """Declares the group `name` of files `<stem or binary>-<architecture>`."""
    names = ["%s-%s" % (stem or binary, architecture) for architecture in ARCHITECTURES]
    for file, architecture in zip(names, ARCHITECTURES):
        _cross(name = file, architecture = architecture, binary = binary, **common)
    native.filegroup(name = name, srcs = names, **common)

def sanitized_binary(name, binary, **common):
    """Declares `binary` as Clang builds it for the host, with ASan, UBSan and libFuzzer's counters."""
    _cross(name = name, architecture = "sanitized", binary = binary, **common)

def host_binary(name, binary, **common):
    """Declares `binary`, with its data, as abifuzz's own toolchain builds it in any workspace."""
    _cross(name = name, architecture = HOST_ARCHITECTURE, binary = binary, with_data = True, **common)
