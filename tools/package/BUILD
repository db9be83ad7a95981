load("//tools/toolchains:cross.bzl", "host_binary")

cc_binary(
    name = "libshared.so",
    srcs = ["libapi_only.a"],
    linkopts = [
        "-Wl,-soname,libvffi.so.0",
        "-Wl,-z,defs",
        "-Wl,--undefined=vffi_plan_new",
    ],
    linkshared = True,
    tags = ["manual"],
)

# One relocatable object, in which only the API symbols are global. The shared library is linked from it.
genrule(
    name = "localize_symbols",
    srcs = ["//engine:archive"],
    outs = ["libapi_only.a"],
    cmd = """ld -r --whole-archive $(SRCS) -o $(@D)/vffi.o &&
        objcopy --strip-debug --wildcard --keep-global-symbol='vffi_*' $(@D)/vffi.o &&
        ar rcsD $@ $(@D)/vffi.o && rm $(@D)/vffi.o""",
    tags = ["manual"],
)

[host_binary(
    name = name,
    binary = binary,
) for name, binary in {
    "libvffi.a": "libapi_only.a",
    "libvffi.so.0": "libshared.so",
}.items()]

[sh_binary(
    name = name,
    srcs = [name + ".sh"],
    data = [
        "completion.bash",
        "install.sh",
        "libvffi.a",
        "libvffi.so.0",
        "manual.awk",
        "//:CHANGELOG.md",
        "//:README.md",
        "//docs",
        "//engine:public_headers",
        "//ffi:installed",
        "//tools:nightly",
        "//tools/cli:abifuzz",
    ],
    visibility = ["//visibility:public"],
) for name in [
    "deb",
    "install",
]]
