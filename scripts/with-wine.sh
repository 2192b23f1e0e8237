#!/usr/bin/env bash
# Runs a command with a Wine of its own, which has a Windows-hosted g++ and Python. Usage: with-wine.sh BUILD COMMAND...
set -euo pipefail
JUDGE_BUILD=$(realpath "$1")
shift

tools=$JUDGE_BUILD/tools
if [[ ! -e $tools/python.exe ]]; then
    if ! command -v micromamba >/dev/null; then
        echo "with-wine: micromamba is missing; it fetches the Windows g++ and Python" >&2
        exit 2
    fi
    micromamba create --quiet --yes --prefix "$tools" --platform win-64 --override-channels --channel conda-forge \
        m2w64-gcc python=3.12
fi

export JUDGE_BUILD JUDGE_BACKEND=windows LC_ALL=C.UTF-8
export WINEPREFIX=$JUDGE_BUILD/wine WINEDEBUG=-all WINEPATH="Z:$tools;Z:$tools/Library/mingw-w64/bin"
export WINEDLLOVERRIDES="mscoree,mshtml=;winedbg.exe=d" # Or each crash would wait for a debugger.

# Started here, Wine's services hold on to no test's output. They end with this prefix's server.
mkdir -p "$WINEPREFIX"
trap 'wineserver --kill || true' EXIT
wineserver --persistent=3600 </dev/null &>/dev/null
wineboot --init </dev/null &>/dev/null

# Wine cannot start a process whose heap happens to lie at a fixed address of Windows, as about one in 8,000 does.
if setarch --addr-no-randomize true; then set -- setarch --addr-no-randomize "$@"; fi
"$@"
