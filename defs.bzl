"""abifuzz's public macro."""

def _quote_word(text):
    return "'%s'" % text.replace("'", "'\\''").replace("$", "$$")

def _repeat_option(option, values):
    return [word for value in values for word in [option, _quote_word(value)]]

def abi_conformance_test(
        name,
        srcs = [],
        targets = [],
        isas = [],
        compilers = [],
        opts = [],
        ffis = [],
        plugins = [],
        copts = [],
        count = 0,
        seed = 1,
        known = [],
        data = [],
        tags = [],
        **common):
    """Checks the functions of case files or headers, or else runs a campaign.

    Args:
      name: the name of the test target.
      srcs: case files and headers. Every finding that `known` does not waive fails the test.
      targets: the values of --target.
      isas: the values of --isa.
      compilers: the values of --cc.
      opts: the values of --opt.
      ffis: the values of --ffi.
      plugins: labels of shared libraries, for --ffi plugin=.
      copts: flags for reading the headers, such as -D and -I.
      count: without srcs, the campaign's signature count for each target. Only new classes fail the test.
      seed: the campaign's PRNG seed.
      known: the case files of a known list, such as glob(["known/**/*.h"]).
      data: additional runfiles, such as those that the headers include.
      tags: additional Bazel tags.
      **common: common test attributes, such as size and shard_count.
    """
    if bool(srcs) == bool(count):
        fail("%s: srcs is %r and count is %r; expected exactly one of them" % (name, srcs, count))
    command = ["run", "--count", str(count), "--seed", str(seed)] if count else ["check"]
    program = "@abifuzz//tools/conformance:abifuzz"
    native.sh_test(
        name = name,
        srcs = ["@abifuzz//tools/conformance:test.sh"],
        args = ["$(rootpath %s)" % program] + command +
               ["$(rootpaths %s)" % source for source in srcs] +
               _repeat_option("--target", targets) + _repeat_option("--isa", isas) + _repeat_option("--cc", compilers) +
               _repeat_option("--opt", opts) + _repeat_option("--ffi", ffis) +
               ["--known=$(rootpath %s)" % file for file in known] +
               ["--ffi=plugin=$(rootpath %s)" % plugin for plugin in plugins] +
               (["--"] + [_quote_word(flag) for flag in copts] if copts else []),
        data = [program] + srcs + plugins + known + data,
        tags = tags + ["external"],  # the result depends on the installed compilers, so it must not be cached
        **common
    )
