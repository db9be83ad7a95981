"""Declares a C toolchain for each architecture and compiler that this machine has."""

ARCHITECTURES = ["x86_64", "aarch64"]

# Enums are stored in byte fields. GCC's -Wconversion allows that and reports other narrowing.
_CLANG_FLAGS = ["-Wno-implicit-int-conversion"]

# -fsanitize=function reads a type hash that precedes each function, and generated code has none.
_SANITIZER_FLAGS = [
    "-fsanitize=address,undefined,fuzzer-no-link",
    "-fno-sanitize=function",
    "-fno-sanitize-ignorelist",
    "-fno-sanitize-recover=all",
    "-fno-sanitize-coverage=trace-cmp",
]

_TOOLCHAIN = """
c_toolchain(
    name = {name},
    architecture = {architecture},
    compiler = {compiler},
    archiver = {archiver},
    flags = {flags},
    include_directories = {include_directories},
    settings = {settings},
    constraints = {constraints},
)
"""

def _list_include_directories(ctx, command):
    listing = ctx.execute(command + ["-E", "-v", "-xc", "/dev/null"], environment = {"LC_ALL": "C"})
    section = listing.stderr.partition("<...> search starts here:")[2].partition("End of search")[0]
    listed = [line.strip() for line in section.splitlines() if line.strip()]
    paths = [ctx.path(directory) for directory in listed]
    return [str(path) for path in paths] + [str(path.realpath) for path in paths]

def _declare_toolchain(ctx, name, architecture, compiler, archiver, flags, settings, constraints = []):
    return _TOOLCHAIN.format(
        name = repr(name),
        architecture = repr(architecture),
        compiler = repr(str(compiler)),
        archiver = repr(str(archiver)),
        flags = repr(flags),
        include_directories = repr(_list_include_directories(ctx, [compiler] + flags)),
        settings = repr(settings),
        constraints = repr(constraints + (["@abifuzz//tools/toolchains:own"] if ctx.attr.only_for_abifuzz else [])),
    )

_LIBCLANG = """
cc_library(
    name = "libclang",
    hdrs = glob(["clang-c/*.h"]),
    defines = {defines},
    includes = ["."],
    linkopts = {linkopts},
    visibility = ["//visibility:public"],
)
"""

def _declare_libclang(ctx, clang):
    if clang:
        prefix = clang.realpath.dirname.dirname
        ctx.symlink("%s/include/clang-c" % prefix, "libclang/clang-c")
        resources = ctx.execute([clang, "-print-resource-dir"]).stdout.strip()
        ctx.file("libclang/BUILD", _LIBCLANG.format(
            defines = repr(["CLANG_RESOURCE_DIR=\\\"%s\\\"" % resources]),
            linkopts = repr(["%s/lib/libclang.so" % prefix]),
        ))

_GLIB = """
cc_library(
    name = "glib",
    hdrs = glob(["**/*.h"]),
    includes = {includes},
    linkopts = {linkopts},
    visibility = ["//visibility:public"],
)
"""

def _declare_glib(ctx):
    """Declares nothing if GLib is absent, since a workspace that uses only libvffi does not need it."""
    result = ctx.execute(["pkg-config", "--cflags-only-I", "--libs", "glib-2.0 >= 2.74"])
    if result.return_code:
        return
    flags = [flag for flag in result.stdout.strip().split(" ") if flag]
    includes = []
    for flag in flags:
        if flag.startswith("-I"):
            includes.append("include%d" % len(includes))
            ctx.symlink(flag[len("-I"):], "glib/" + includes[-1])
    ctx.file("glib/BUILD", _GLIB.format(
        includes = repr(includes),
        linkopts = repr([flag for flag in flags if not flag.startswith("-I")]),
    ))

def _find_gcc(ctx):
    found = ctx.execute([ctx.path(Label("@abifuzz//tools/toolchains:find_gcc"))])
    if found.return_code:
        fail("abifuzz is built with GCC 16, which is not installed; tools/setup installs it")
    return found.stdout.strip()

def _discover_toolchains(ctx):
    host = ctx.execute(["uname", "-m"]).stdout.strip()
    gcc = _find_gcc(ctx)
    clang = ctx.which("clang-22")
    build = 'load("@abifuzz//tools/toolchains:c_toolchain.bzl", "c_toolchain")\n'
    for architecture in ARCHITECTURES:
        triple = architecture + "-linux-gnu"
        archiver = ctx.which("ar" if architecture == host else triple + "-ar")
        clang_flags = ["--target=" + triple] + _CLANG_FLAGS
        if not archiver:
            continue

        # Bazel selects the first matching toolchain in name order: asan_, then clang_, then gcc_.
        if clang and architecture == host:
            build += _declare_toolchain(ctx, "asan_" + architecture, architecture, clang, archiver, _SANITIZER_FLAGS + _CLANG_FLAGS, [], ["@abifuzz//tools/toolchains:sanitized"])

        # Debian's cross GCC lacks C23, so Clang always builds for the other architecture.
        if clang:
            build += _declare_toolchain(ctx, "clang_" + architecture, architecture, clang, archiver, clang_flags, ["@abifuzz//tools/toolchains:use_clang"] if architecture == host else [])

        # conda-forge's GCC has a sysroot of its own, which lacks the system's libraries.
        if architecture == host:
            build += _declare_toolchain(ctx, "gcc_" + architecture, architecture, gcc, archiver, ["-fno-canonical-system-headers"] + (["--sysroot=/"] if "-conda-" in gcc else []), [])
    ctx.file("BUILD", build)
    ctx.file("host.bzl", "HOST_ARCHITECTURE = %r\n" % host)
    _declare_libclang(ctx, clang)
    _declare_glib(ctx)

discover_toolchains = repository_rule(
    implementation = _discover_toolchains,
    attrs = {"only_for_abifuzz": attr.bool(doc = "If true, only abifuzz's targets use these toolchains.")},
    configure = True,
    environ = ["ABIFUZZ_BUILD_GCC"],
    local = True,
)
