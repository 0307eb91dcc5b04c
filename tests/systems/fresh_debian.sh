#!/usr/bin/env bash
# The steps of scripts/test-fresh-debian, each of which runs inside a root.
set -euo pipefail

add_user() {
  useradd --create-home someone
  echo 'someone ALL=(ALL) NOPASSWD: ALL' >/etc/sudoers.d/someone
}

hand_over_checkout() { chown -R someone: /home/someone/puyocheck; }

build_only_the_program() {
  cd ~/puyocheck
  scripts/run check corpus/examples.txt
  if dpkg-query --show | grep -E 'gtest|rapidcheck|pytest|libclang-rt'; then
    echo "building the program installed test or fuzz packages" >&2
    exit 1
  fi
}

install_and_package() {
  cd ~/puyocheck
  scripts/install
  cp "$(scripts/package)" ~
}

run_the_tests() { ~/puyocheck/scripts/test; }

# verdicts_of PROGRAM FOLDER: in the languages that the tests install.
verdicts_of() {
  cd "$2"
  ("$1" grade . --no-watch --lenient --include={'*.c','*.cpp','*.java','*.py'} --csv /dev/fd/3 \
    3>&1 >/dev/null || (($? == 1))) | cut -d '"' -f 2,8
}

list_verdicts() { verdicts_of ~/puyocheck/scripts/run /solutions; }

# use PREFIX
use() {
  cd "$1/share/doc/puyocheck/corpus"
  "$1/bin/puyocheck" check examples.txt | grep 'solvers agree'
  "$1/bin/puyocheck" grade submissions/right/solution.cpp
  ("$1/bin/puyocheck" grade submissions/wrong/closes-one-gap.c || (($? == 1))) | grep 'known fault'
  "$1/bin/puyocheck" fuzz variants/example.cpp --time 2
}

use_the_install() {
  rm -rf ~/puyocheck
  use ~/.local | grep "reached.* line"
}

install_the_package() {
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends /puyocheck_*.deb >/dev/null
}

use_the_package() {
  use /usr
  cd
  echo '#include "/usr/share/doc/puyocheck/corpus/submissions/right/solution.c"' >includes.c
  printf '#!/bin/sh\nexec puyocheck solve\n' >asks
  (puyocheck grade includes.c asks || (($? == 1))) | grep '1 RE, 1 CE'
}

"$@"
