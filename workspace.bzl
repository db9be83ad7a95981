"""Defines abifuzz_setup, which a dependent workspace calls once after declaring the repository `abifuzz`."""

load("//tools/toolchains:discover.bzl", "discover_toolchains")

def _link_offline_rules(ctx):
    for entry in ctx.path(Label("@abifuzz//:WORKSPACE")).dirname.get_child("tools").get_child("offline_rules").readdir():
        ctx.symlink(entry, entry.basename)

_offline_repository = repository_rule(implementation = _link_offline_rules, local = True)

def abifuzz_setup(offline = False, for_all_targets = False):
    """Finds the installed compilers, with which abifuzz builds itself.

    Args:
      offline: provide local replacements for the rule sets that Bazel would download, for a C-only workspace.
      for_all_targets: build the workspace's own C with abifuzz's toolchains too.
    """
    for name in ["bazel_skylib", "remote_coverage_tools", "rules_cc", "rules_java", "rules_python"]:
        if offline and not native.existing_rule(name):
            _offline_repository(name = name)
    discover_toolchains(name = "abifuzz_toolchains", only_for_abifuzz = not for_all_targets)
    native.register_toolchains("@abifuzz_toolchains//:all")
