"""Builds the engine: one library for each directory, one merged archive, and variants for tests."""

# Compiler flags for every toolchain. Exceptions unwind through the interpreter, and the objects are also linked into
# shared libraries.
_COPTS = ["-std=gnu23", "-D_GNU_SOURCE", "-fasynchronous-unwind-tables", "-fPIC", "-fno-semantic-interposition"] + select({
    "@platforms//cpu:aarch64": ["-ffixed-x18", "-mbranch-protection=bti"],
    "@platforms//cpu:x86_64": ["-fcf-protection=full"],
})

def engine_library(name, srcs = None, hdrs = None, linux_srcs = [], deps = [], **common):
    """Declares the library of one directory, and the group `<name>_sources` for engine_variant.

    Args:
      name: the directory's name.
      srcs: by default, all C files that are not tests.
      hdrs: by default, all headers.
      linux_srcs: Linux-specific sources, which `<name>_sources` omits so that a variant can replace them.
      deps: the libraries of other directories.
      **common: as for cc_library.
    """
    srcs = native.glob(["*.c"], exclude = ["*_test.c"]) if srcs == None else srcs
    hdrs = native.glob(["*.h"]) if hdrs == None else hdrs
    native.cc_library(
        name = name,
        srcs = srcs + linux_srcs,
        hdrs = hdrs,
        copts = _COPTS,
        linkstatic = True,
        deps = deps + ["//engine:api"],
        **common
    )
    native.filegroup(name = name + "_sources", srcs = srcs + hdrs, visibility = ["//engine:__subpackages__"])

def engine_variant(name, srcs, copts = [], deps = [], **common):
    """Compiles `srcs`, which are the `<name>_sources` groups of all directories, as one library for a test."""
    native.cc_library(
        name = name,
        testonly = True,
        srcs = srcs,
        copts = copts + _COPTS,
        linkstatic = True,
        deps = deps + ["//engine:api"],
        **common
    )

def _merge_archives(ctx):
    archives = [
        library.static_library or library.pic_static_library
        for linker_input in ctx.attr.library[CcInfo].linking_context.linker_inputs.to_list()
        for library in linker_input.libraries
    ]
    output = ctx.actions.declare_file("lib%s.a" % ctx.label.name)
    script = ["create " + output.path] + ["addlib " + archive.path for archive in archives] + ["save"]
    ctx.actions.run_shell(
        inputs = archives,
        outputs = [output],
        command = "printf '%s\\n' \"$@\" | ar -M",
        arguments = script,
        use_default_shell_env = True,
    )
    return DefaultInfo(files = depset([output]))

merged_archive = rule(
    doc = "One static archive with the objects of `library` and of all its dependencies.",
    implementation = _merge_archives,
    attrs = {"library": attr.label(providers = [CcInfo])},
)
