#!/bin/sh
# SPDX-License-Identifier: BSD-3-Clause
# gcov-tool crashes on a weighted merge of value profiles
#
# usage: [CC=COMPILER] ./repro.sh [FOLDER]     FOLDER keeps what is built
# Exits 0 if the behaviour shows, 1 if it does not, and 2 if it could not be tested.
# shellcheck disable=SC2034,SC2086
[ "$CC" ] || CC='gcc-16'
flags='-O2 -U_FORTIFY_SOURCE'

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

# Sets GCOV_TOOL, unless it is set.
find_gcov_tool() {
    eval "set -- $CC"
    beside=$(readlink -f "$(command -v "$1")" | sed 's|gcc\([^/]*\)$|gcov-tool\1|')
    : "${GCOV_TOOL:=$(find_tool "^[^ ]*gcov-tool.* $(major)\." --version "gcov-tool-$(major)" \
        "$beside" gcov-tool)}"
    [ "$GCOV_TOOL" ] || untested "there is no gcov-tool for $CC; install it, or set GCOV_TOOL"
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

case ${CC%% *} in /* | \'* | \"*) ;; */*) CC="'$PWD'/$CC" ;; esac
work=${1:-$(mktemp -d)}
[ $# -gt 0 ] || trap 'rm -rf "$work"' EXIT
trap 'exit 2' HUP INT TERM
{ mkdir -p "$work" && cd "$work"; } || untested "cannot enter $work"
unset GCOV_PREFIX GCOV_PREFIX_STRIP
export LC_ALL=C
eval "$CC" --version >/dev/null 2>&1 || untested "$CC does not run; set CC to a compiler"

cat >test.c <<'END_OF_TEST'
/* SPDX-License-Identifier: BSD-3-Clause */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#ifndef TOP
#define TOP 64
#endif
#define SIZES /* bytes, and calls in 10000 */ {TOP, 9900}, {1500, 100}
#define LARGEST 1500

__attribute__((noinline)) void copy(char *to, const char *from, size_t n)
{
    memcpy(to, from, n);
}

/* Trains copy(). With an argument, which seeds the order of the sizes, it times copy(). */
int main(int argc, char **argv)
{
    static const int mix[][2] = {SIZES};
    static int sizes[65536]; /* too many for a branch predictor to learn */
    static _Alignas(64) char from[LARGEST + 8192], to[LARGEST + 8192];
    srand(argc > 1 ? atoi(argv[1]) : 1);
    for (int i = 0; i < 65536; i++)
        for (int k = 0, pick = rand() % 10000; pick >= 0; pick -= mix[k++][1])
            sizes[i] = mix[k][0];
    char *shifted = to + rand() % 64 * 64;
    int rounds = 0;
    const clock_t start = clock();
    for (; rounds == 0 || (argc > 1 && clock() - start < CLOCKS_PER_SEC / 100); rounds++)
        for (unsigned i = 0; i < 65536; i++)
            copy(shifted + i % 32 * 64, from + i % 32 * 64, sizes[i]);
    printf("ns/copy %.3f\n", 1e9 * (clock() - start) / CLOCKS_PER_SEC / 65536 / rounds);
    return 0;
}
END_OF_TEST

is_clang && untested "only GCC has gcov-tool"
find_gcov_tool
train actual -fprofile-generate
rm -f gcda-*/actual.gcda
run mkdir -p gcda-1 gcda-2
run cp actual.gcda gcda-1
run cp actual.gcda gcda-2
run "$GCOV_TOOL" merge -o gcda-equal gcda-1 gcda-2
echo "+ $GCOV_TOOL merge -w 2,1 -o gcda-weighted gcda-1 gcda-2"
"$GCOV_TOOL" merge -w 2,1 -o gcda-weighted gcda-1 gcda-2 >merge.txt 2>&1
status=$?
cat merge.txt
if [ $status -gt 128 ] || grep -q 'internal compiler error' merge.txt; then
    shows "gcov-tool crashed with status $status"
fi
[ -s gcda-weighted/actual.gcda ] || untested "gcov-tool wrote no profile; its status was $status"
absent "the weighted merge works"
