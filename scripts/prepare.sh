# shellcheck shell=bash
# Sourced by the other scripts. All that it prints goes to stderr, and it never reads stdin.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck disable=SC2034
installed_targets="puyocheck puyocheck_library puyocheck_manual"

# need GROUP...: installs the Debian packages of these groups of packages.txt that are missing.
need() {
  local group package missing=() sudo=()
  if ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian: install the likes of scripts/packages.txt yourself." >&2
    return
  fi
  for group; do
    while read -r package; do
      if [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) != installed ]]; then
        missing+=("$package")
      fi
    done < <(awk -v group="$group" '$1 == group { for (i = 2; i <= NF; i++) print $i }' \
      "$root/scripts/packages.txt")
  done
  ((${#missing[@]} > 0)) || return 0
  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      echo "Missing packages, and no sudo. As root, run: apt-get install ${missing[*]}" >&2
      exit 3
    fi
    sudo=(sudo)
  fi
  echo "Installing${sudo[*]:+ with sudo}: ${missing[*]}" >&2
  quietly "${sudo[@]}" apt-get update
  quietly "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y --no-install-recommends "${missing[@]}"
}

# quietly COMMAND...: shows the output only if the command fails.
quietly() {
  local output
  output=$("$@" </dev/null 2>&1) || {
    echo "$output" >&2
    exit 3
  }
}

# build_in FOLDER TARGET...
build_in() {
  local output
  output=$(cmake --build "$1" --target "${@:2}" 2>&1) && return
  # An upgraded package's headers can be older than the build, which clang notices and ninja does not.
  if [[ $output == *"modified since the precompiled header"* ]]; then
    find "$1" -name '*.pch' -delete
    cmake --build "$1" --target "${@:2}"
  else
    echo "$output"
    return 1
  fi
}

# prepare PRESET "GROUP..." "TARGET..." [CMAKE_OPTION...]
prepare() {
  local preset=$1 groups targets folder=$root/build/$1
  read -ra groups <<<"$2"
  read -ra targets <<<"$3"
  shift 3
  mkdir -p "$root/build"
  (
    flock 9 # both ends of a pipe may be scripts/run
    need "${groups[@]}"
    if (($# > 0)) || [[ ! -f $folder/build.ninja ]]; then
      [[ -f $folder/build.ninja ]] || echo "Building in build/$preset; the first time takes minutes." >&2
      quietly cmake -S "$root" --preset "$preset" "$@"
    fi
    quietly build_in "$folder" "${targets[@]}"
  ) 9>"$root/build/.lock"
}

# prepare_tests TARGET...: the release build, with its tests and tools switched on.
prepare_tests() {
  prepare release "build test prove" "$*" -DPUYOCHECK_TESTS=ON
}
