# shellcheck shell=bash
# SPDX-License-Identifier: BSD-3-Clause
# What the end-to-end tests share. A test script defines its cases, and ends with: run_case "$@"
#
# A case is a function. case_NAME runs once; each_NAME runs with $cc set to each compiler. It starts
# in an empty folder. meson.build finds the cases by these names.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
unset CC CXX CFLAGS CXXFLAGS LDFLAGS

die() {
    echo "FAILED: $*" >&2
    [[ ! -f said ]] || tail -n 40 said >&2
    exit 1
}

need() {
    command -v "$1" >/dev/null && return
    echo "$1 is not installed"
    exit 77
}

# Copies a fixture project to ./project, or to the folder given.
fixture() {
    cp -r "$root/tests/fixtures/$1" "${2:-project}"
}

# exits STATUS ARGUMENT...: runs pktpgo, and keeps all that it prints in ./said.
exits() {
    local wanted=$1 status=0
    shift
    "$PKTPGO" "$@" >said 2>&1 || status=$?
    ((status == wanted)) || die "pktpgo $* exited with $status, not $wanted"
}

says() {
    tr '\n' ' ' <said | grep -qE -- "$1" || die "it did not say: $1"
}

never_says() {
    ! tr '\n' ' ' <said | grep -qE -- "$1" || die "it said: $1"
}

# holds FILTER [FILE]: the jq filter is true of the report.
holds() {
    jq -e "$1" "${2:-out/report/report.json}" >/dev/null ||
        die "not true: $1"$'\n'"$(jq -c 'del(.contents?.builds)' "${2:-out/report/report.json}" | head -c 6000)"
}

# Polls until a command succeeds. The limit only keeps a broken test from hanging.
eventually() {
    local deadline=$((SECONDS + 120))
    until "$@"; do
        ((SECONDS < deadline)) || die "it never came true: $*"
        sleep 0.05
    done
}

run_case() {
    work=$(mktemp -d)
    [[ -n ${PKTPGO_KEEP:-} ]] || trap 'chmod -R u+w "$work"; rm -rf "$work"' EXIT
    cd "$work"
    cc=${2:-gcc}
    need "$cc"
    "$1"
}
