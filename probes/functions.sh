# SPDX-License-Identifier: BSD-3-Clause
# shellcheck shell=sh disable=SC2154,SC2086
# What the checks are written in. A repro.sh gets those paragraphs whose function it uses.

shows() { echo "shows: $*"; exit 0; }

absent() { echo "does not show: $*"; exit 1; }

untested() { echo "could not test: $*"; exit 2; }

# Prints a command and runs it. Like make, it lets CC hold options and quotes.
run() {
    program=$1; shift
    echo "+ $program${*:+ $*}"
    if [ -f "$program" ]; then "$program" "$@"; else eval "$program" '"$@"'; fi ||
        untested "'$program${*:+ $*}' failed with status $?"
}

is_clang() { eval "$CC" -dM -E -x c /dev/null | grep -q __clang__; }

# find_tool VERSION-PATTERN VERSION-OPTION CANDIDATE...: the first of the compiler's own version.
find_tool() {
    pattern=$1 option=$2; shift 2
    for tool; do
        "$tool" $option 2>/dev/null | grep -q "$pattern" && command -v "$tool" && return
    done
}

major() { eval "$CC" -dumpversion | cut -d. -f1; }

# Sets PROFDATA, unless it is set.
find_profdata() {
    : "${PROFDATA:=$(find_tool "version $(major)\." 'merge --version' "llvm-profdata-$(major)" \
        "$(eval "$CC" -print-prog-name=llvm-profdata)" llvm-profdata)}"
    [ "$PROFDATA" ] || untested "there is no llvm-profdata for $CC; install it, or set PROFDATA"
}

# Sets GCOV_TOOL, unless it is set.
find_gcov_tool() {
    eval "set -- $CC"
    beside=$(readlink -f "$(command -v "$1")" | sed 's|gcc\([^/]*\)$|gcov-tool\1|')
    : "${GCOV_TOOL:=$(find_tool "^[^ ]*gcov-tool.* $(major)\." --version "gcov-tool-$(major)" \
        "$beside" gcov-tool)}"
    [ "$GCOV_TOOL" ] || untested "there is no gcov-tool for $CC; install it, or set GCOV_TOOL"
}

# build NAME [OPTION]...: makes NAME.s and the program NAME, and copy() alone as NAME.txt.
build() {
    name=$1; shift
    run "$CC" $flags "$@" -S test.c -o "$name.s"
    run "$CC" "$name.s" -o "$name"
    grep -q '%r[ds]i' "$name.s" || untested "this script reads only x86-64 assembly, in AT&T syntax"
    sed -n '/^copy:/,/\.size[[:space:]]*copy,/p' "$name.s" | sed 's/[[:space:]]*#.*//' |
        grep -Ev '^[[:space:]]+\.|^\.L(F|func|HOT|COLD|tmp)|^$' >"$name.txt" ||
        untested "$name.s has no function copy"
}

# train NAME [OPTION]...: leaves the profile NAME.gcda or NAME.profraw.
train() {
    name=$1; shift
    rm -f "$name.gcda" "$name.profraw"
    run "$CC" $flags "$@" -c test.c -o "$name.o"
    run "$CC" -fprofile-generate "$name.o" -o train
    is_clang && output="LLVM_PROFILE_FILE=$name.profraw " || output=
    run "$output./train >/dev/null"
    [ -s "$name.gcda" ] || [ -s "$name.profraw" ] || untested "training left no profile"
}

# rebuild NAME [OPTION]...: builds with the profile of that name.
rebuild() {
    if is_clang; then
        find_profdata
        run "$PROFDATA" merge "$1.profraw" -o "$1.profdata"
        build "$@" -fprofile-use="$1.profdata"
    else
        build "$@" -fprofile-use -Werror=missing-profile
    fi
}

pgo() { train "$@" -fprofile-generate; rebuild "$@"; }

libcall_option() { is_clang && echo -fno-builtin-memcpy || echo -mstringop-strategy=libcall; }

# guards NAME SIZE: copy() branches on exactly that size, and stores something itself.
guards() {
    awk -v size="\$$2," '$1 ~ /^(cmp|test|sub|add|and)/ { compared = $1 ~ /^cmp/ && $2 == size }
        compared && $1 ~ /^jn?e$/ { branch = 1 }
        $1 ~ /^v?mov/ && $NF ~ /\)$/ && $NF !~ /%rsp/ { store = 1 }
        END { exit !(branch && store) }' "$1.txt"
}

calls_libc() { grep -Eq '(call|j[a-z]+)[[:space:]].*memcpy' "$1.txt"; }

uses_rep() { grep -Eq 'rep.*movs' "$1.txt"; }

# Ends with the verdict that it shows, after both versions of copy().
differs() {
    for name in actual expected; do echo "--- $name"; cat $name.txt; done
    shows "$@"
}
