"""Declares tests that use testing/test.h, for the host or for every architecture."""

load("@abifuzz_toolchains//:host.bzl", "HOST_ARCHITECTURE")
load("//tools/toolchains:cross.bzl", "cross_binaries")
load("//tools/toolchains:discover.bzl", "ARCHITECTURES")

def _quote_word(word):
    return "'%s'" % word.replace("'", "'\\''")

def _write_launcher(ctx):
    command = ["env"] + ["%s=%s" % pair for pair in ctx.attr.environment.items()] + ctx.attr.launcher
    if ctx.attr.architecture != HOST_ARCHITECTURE:
        command += [ctx.file._qemu.short_path, ctx.attr.architecture] + ctx.attr.qemu_options
    command += [ctx.executable.binary.short_path] + ctx.attr.patterns
    script = ctx.actions.declare_file(ctx.label.name + ".sh")
    ctx.actions.write(script, '#!/bin/sh\nexec %s "$@"\n' % " ".join([_quote_word(word) for word in command]), is_executable = True)
    return DefaultInfo(executable = script, runfiles = ctx.runfiles([ctx.executable.binary, ctx.file._qemu] + ctx.files.data))

binary_test = rule(
    doc = "Runs a test program that another rule builds, under qemu-user if it is for another architecture.",
    implementation = _write_launcher,
    test = True,
    attrs = {
        "architecture": attr.string(default = HOST_ARCHITECTURE),
        "binary": attr.label(executable = True, cfg = "target", mandatory = True),
        "data": attr.label_list(allow_files = True),
        "environment": attr.string_dict(),
        "launcher": attr.string_list(doc = "A command that takes the program as its arguments."),
        "patterns": attr.string_list(doc = "Selects tests by name; see testing/test.h."),
        "qemu_options": attr.string_list(),
        "_qemu": attr.label(default = "//testing:run_under_qemu", allow_single_file = True),
    },
)

def test_binary(name, deps = [], **attributes):
    """Declares a test program for `binary_test`. `attributes` are those of cc_binary."""
    native.cc_binary(name = name, testonly = True, deps = deps + ["//testing"], **attributes)

def unit_test(name, srcs = None, deps = [], cross = False, native_only = [], size = "small", timeout = None, **attributes):
    """Declares the test `name`, whose default source is `<name>.c`. `attributes` are those of cc_test.

    With `cross`, `name` is a suite of one test `<name>_<architecture>` for each architecture. Their programs,
    `<name>_binary-<architecture>`, are never sanitized, and `deps` must use only libc. Tests whose
    names match a pattern in `native_only` do not run under QEMU.
    """
    srcs = [name + ".c"] if srcs == None else srcs
    if not cross:
        native.cc_test(name = name, srcs = srcs, deps = deps + ["//testing"], size = size, timeout = timeout, linkstatic = True, **attributes)
        return
    test_attributes = {key: attributes.pop(key, []) for key in ["data", "tags"]}
    test_binary(name = name + "_binary", srcs = srcs, deps = deps, tags = ["manual"], **attributes)
    cross_binaries(name = name + "_binaries", binary = name + "_binary", testonly = True)
    for architecture in ARCHITECTURES:
        binary_test(
            name = "%s_%s" % (name, architecture),
            architecture = architecture,
            binary = "%s_binary-%s" % (name, architecture),
            patterns = [] if architecture == HOST_ARCHITECTURE else ["--skip=" + pattern for pattern in native_only],
            size = size,
            timeout = timeout,
            **test_attributes
        )
    native.test_suite(name = name, tests = ["%s_%s" % (name, architecture) for architecture in ARCHITECTURES])
