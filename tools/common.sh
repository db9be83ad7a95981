# shellcheck shell=bash
# Shared by the scripts in this directory.

root=$(cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.." && pwd)

# Bazel overrides HOME in tests, so they need XDG_DATA_HOME to find the compilers that tools/setup installed.
export XDG_DATA_HOME=${XDG_DATA_HOME:-${HOME-}/.local/share}

# Runs Bazel in the workspace. Debian's system rc file suits only Debian's Bazel, and conda-forge's
# Bazel needs JAVA_HOME set to its own JDK.
run_bazel() (
  cd "$root" || exit
  local program prefix startup=()
  program=$(readlink -f "$(command -v bazel)")
  prefix=${program%/bin/*}
  if [[ $(bazel --version) != *no_version* ]]; then
    startup=(--nosystem_rc)
  fi
  if [[ -x $prefix/lib/jvm/bin/java ]]; then
    export JAVA_HOME=$prefix/lib/jvm
  fi
  bazel "${startup[@]}" "$@"
)

# Builds //PACKAGE:NAME and runs it in the caller's directory. Bazel is skipped while no source is
# newer than the last build, since starting it takes longer than checking a signature.
build_and_run() {
  local package=$1 name=$2 built=$root/bazel-built-$2
  shift 2
  "$root/tools/setup" || exit 3
  if [[ ! -x $built || -n $(cd "$root" && find WORKSPACE BUILD .bazelrc ./*.bzl engine ffi oracles reports fuzz \
    corpus tools -cnewer "$built.stamp" -print -quit 2>&1) ]]; then
    touch "$built.$$" || exit 3
    if ! run_bazel build --noshow_progress --show_result=0 --ui_event_filters=-info,-warning "//$package:$name" >&2; then
      rm -f "$built.$$"
      exit 3
    fi
    ln -sfn "$(readlink -f "$root/bazel-bin/$package/$name")" "$built"
    mv "$built.$$" "$built.stamp"
  fi
  exec "$built" "$@"
}
