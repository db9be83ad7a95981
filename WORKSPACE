workspace(name = "abifuzz")

load("//:workspace.bzl", "abifuzz_setup")

abifuzz_setup(
    for_all_targets = True,
    offline = True,
)
