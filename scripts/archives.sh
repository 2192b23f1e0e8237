#!/usr/bin/env bash
# Makes local copies of the libraries from Debian's packages, laid out like their releases, for builds that cannot use
# the installed ones. CMake downloads any that is not there. Usage: archives.sh FOLDER
set -euo pipefail
mkdir -p "$1"
cd "$1"

# NAME, the folder that its release keeps headers in, and its installed headers.
pack_headers() {
    [[ ! -e $1.tar && -e /usr/include/$3 ]] || return 0
    tar --create --file "$1.draft" --directory /usr/include --transform "s|^|$1/$2/|" "$3"
    mv "$1.draft" "$1.tar"
}

pack_headers fmt include fmt
pack_headers cli11 include CLI
pack_headers json include nlohmann
pack_headers toml include toml++
pack_headers xxhash . xxhash.h
pack_headers boost . boost

[[ ! -e yaml.tar || ! -e xml.tar ]] && command -v apt-get >/dev/null || exit 0

# These two have to be compiled. A list of our own asks the system's mirrors for sources, and changes nothing there.
mkdir -p apt/lists/partial apt/none
own_apt() {
    (cd apt && apt-get -qq -o Dir::Etc::SourceList="$PWD/sources.list" -o Dir::Etc::SourceParts="$PWD/none" \
        -o Dir::State::Lists="$PWD/lists" -o Dir::Cache="$PWD" -o APT::Sandbox::User="$(id -un)" "$@")
}
# shellcheck disable=SC2016 # These are apt's placeholders.
apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' 'Identifier: Packages' |
    sort -u >apt/sources.list
own_apt update >/dev/null 2>&1 || true
for pair in yaml:yaml-cpp xml:pugixml; do
    if own_apt source --download-only "${pair#*:}" >/dev/null; then
        mv apt/"${pair#*:}"_*.orig.tar.?z "${pair%:*}.tar"
    fi
done
rm -rf apt
