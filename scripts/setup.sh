#!/usr/bin/env bash
# Installs the missing Debian or Ubuntu packages for the named jobs: build, test, languages, bench, lint, package.
set -euo pipefail

packages_for() {
    case $1 in
        build) echo g++ make cmake pkg-config libcli11-dev libtomlplusplus-dev libfmt-dev nlohmann-json3-dev \
            libxxhash-dev libcpp-httplib-dev libyaml-cpp-dev libpugixml-dev ;;
        test) echo clang git libgtest-dev python3-pytest python3-pytest-xdist python3-hypothesis && packages_for package ;;
        languages)
            for pair in javac:default-jdk-headless rustc:rustc go:golang-go pypy3:pypy3 node:nodejs fpc:fp-compiler \
                gdb:gdb zsh:zsh fish:fish; do
                command -v "${pair%:*}" >/dev/null || echo "${pair#*:}"
            done
            ;;
        bench) echo python3 time ;;
        lint) echo clang-format clang-tidy git libgtest-dev mypy shellcheck ;;
        package) echo dpkg-dev file ;;
        *) echo "setup: unknown job \"$1\"" >&2 && exit 2 ;;
    esac
}

give_up() {
    echo "setup: $1" >&2
    echo "Install these packages, or their equals, and run this again: ${missing[*]}" >&2
    echo "If they are there under other names, set JUDGE_SKIP_SETUP=1." >&2
    exit 2
}

[[ -z ${JUDGE_SKIP_SETUP:-} ]] || exit 0

missing=()
for job in "$@"; do
    packages=$(packages_for "$job")
    for package in $packages; do
        status=$(dpkg-query --show --showformat '${db:Status-Status}' "$package" 2>/dev/null) || true
        [[ $status == installed* ]] || missing+=("$package")
    done
done
((${#missing[@]} > 0)) || exit 0

command -v apt-get >/dev/null || give_up "this system has no apt-get."
as_root=()
if [[ $(id -u) != 0 ]]; then
    command -v sudo >/dev/null || give_up "installing needs root, and there is no sudo."
    as_root=(sudo)
fi

echo "setup: installing ${missing[*]}${as_root:+ (with sudo)}"
"${as_root[@]}" true || give_up "installing needs root, and sudo refused."
# One unreachable source fails an update that has still fetched the rest.
"${as_root[@]}" apt-get update -qq >/dev/null 2>&1 || true
if ! said=$("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" 2>&1); then
    echo "$said" >&2
    give_up "apt-get could not install them."
fi
