#!/bin/bash
# SPDX-License-Identifier: BSD-3-Clause
# Builds pktcpy.h in ways that the project's own build does not. Usage: builds.sh CASE
set -euo pipefail

here=$(dirname "$(realpath "$0")")
include=-I$here/../../src/copy
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

skip() {
    echo "skipped: $*"
    exit 77
}

need() {
    for program; do
        command -v "$program" >/dev/null || skip "$program is not installed"
    done
}

need_x86() {
    [[ $(uname -m) == x86_64 ]] || skip "this is not an x86-64 machine"
}

# assembly FUNCTION_BODY COMPILER FLAG...
assembly() {
    local body=$1
    shift
    "$@" -O2 "$include" -include pktcpy.h -S -o - -x c - \
        <<<"void f(void *d, const void *s, size_t n) { $body; }"
}

expect_count() {
    local wanted=$1 pattern=$2 text=$3 found
    found=$(grep -cE "$pattern" <<<"$text" || true)
    if ((found != wanted)); then
        echo "$found lines match '$pattern' instead of $wanted in: $text"
        exit 1
    fi
}

# strict COMPILER FLAG...: no warning, and the copies work across a shared library.
strict() {
    echo "$*"
    local build=("$@" -Werror -Wall -Wextra -pedantic -Wshadow -Wconversion -Wsign-conversion
        -Wcast-qual -Wundef -Wpointer-arith -Wredundant-decls -Wmissing-declarations
        "$include" "$here/user.c")
    "${build[@]}" -shared -fPIC -o libuser.so
    "${build[@]}" -DPROGRAM -L. -luser -o user
    LD_LIBRARY_PATH=. ./user
}

case_strict() {
    need gcc g++ clang-19 clang++-19
    local gnu=(-Wcast-align=strict -Warray-bounds=2 -Wstringop-overflow=4 -Wlogical-op)
    strict gcc -std=c89 -O3 -march=native -D_FORTIFY_SOURCE=2 -Wc++-compat "${gnu[@]}"
    strict gcc -std=c11 -O0 "${gnu[@]}"
    strict gcc -std=c99 -Og "${gnu[@]}"
    strict g++ -x c++ -std=c++98 -Os -Wold-style-cast -Wuseless-cast "${gnu[@]}"
    strict clang-19 -std=c89 -O2 -Weverything
    strict clang++-19 -x c++ -std=c++20 -O3 -march=native -Weverything
}

case_folding() {
    need_x86
    need gcc clang-19
    for compiler in gcc clang-19; do
        for size_and_moves in 32:2 60:4 64:4 160:10 256:16; do
            code=$(assembly "pktcpy(d, s, ${size_and_moves%:*})" "$compiler" -march=haswell)
            expect_count "${size_and_moves#*:}" 'vmov.*ymm' "$code"
            expect_count 0 '^\s(j[a-z]+|call)' "$code"
        done
    done
}

# The inliner has to see that little is left of a wrapper once its size is constant.
case_wrapper() {
    need_x86
    need gcc clang-19
    cat >wrapper.c <<'END'
#include "pktcpy.h"
static inline void wrapper(void *d, const void *s, TYPE n) { pktcpy(d, s, n); }
void f(void *d, const void *s) { wrapper(d, s, 60); }
void g(void *d, const void *s) { wrapper(d, s, 128); }
void h(void *d, const void *s) { wrapper(d, s, 160); }
END
    for compiler in gcc clang-19; do
        for type in size_t unsigned int; do
            code=$("$compiler" -O2 -march=haswell "$include" -DTYPE="$type" -S -o - wrapper.c)
            expect_count 22 'vmov.*ymm' "$code"
            expect_count 0 '^\s(j[a-z]+|call)' "$code"
        done
    done
}

# Through a union, a single operation makes a size of an address. GCC must not trace even that.
case_address() {
    need gcc
    cat >address.c <<'END'
#include "pktcpy.h"
char from[128] __attribute__((aligned(16))), to[128];
union address { void *pointer; size_t number; };
static void head(char *dst, union address a) { pktcpy(dst, from, a.number & 63); }
int main(void) { union address a; from[8] = 1; a.pointer = from + 9; head(to, a); return !to[8]; }
END
    gcc -O2 "$include" address.c -o address
    timeout 10 ./address
}

# GCC refuses the profile of a function that has moved. These are the lines of release 0.1.0.
case_lines() {
    local lines
    lines=$(grep -n '^PKTCPY_FUNCTION' "${include#-I}/pktcpy.h" | cut -d: -f1 | xargs)
    expect_count 1 '^389 520 525 537 544 551 560 574 583 620 735$' "$lines"
}

# No copy goes wrong if a compiler drops the hints as having no effect, so look for them.
case_prefetch() {
    need_x86
    need gcc clang-19
    for compiler in gcc clang-19; do
        for size_and_hints in 0:0 64:1 65:2; do
            code=$(assembly "pktcpy_prefetch(s, ${size_and_hints%:*})" "$compiler")
            expect_count "${size_and_hints#*:}" '^\sprefetch' "$code"
        done
        assembly 'pktcpy_burst(s, n)' "$compiler" >burst.s
        grep -qE '^\sprefetch' burst.s
    done
}

case_avx512_compiles() {
    need_x86
    need gcc clang-19
    for compiler in gcc clang-19; do
        expect_count 8 'vmov.*zmm' "$(assembly 'pktcpy(d, s, 256)' "$compiler" -march=icelake-server)"
        assembly 'pktcpy_dispatch(d, s, n)' "$compiler" -march=x86-64 >dispatch.s
        grep -q zmm dispatch.s
        grep -q ymm dispatch.s
    done
}

exercise() {
    "$@" -O2 -Wall -Wextra -Werror "$include" "$here"/{exercise,guarded}.c -o exercise
}

case_avx512() {
    need_x86
    need gcc
    grep -qw avx512_vbmi2 /proc/cpuinfo || skip "this CPU has no AVX-512 with VBMI2"
    exercise gcc -march=native
    ./exercise
}

# The size classes of AVX-512, carried out with whatever moves this CPU has.
case_width64() {
    need clang-19
    exercise clang-19 -DPKTCPY_WIDTH=64
    ./exercise
}

# The native build leaves this path out on a CPU with AVX-512.
case_avx2() {
    need_x86
    need gcc
    grep -qw avx2 /proc/cpuinfo || skip "this CPU has no AVX2"
    exercise gcc -mavx2
    ./exercise
}

case_sse2() {
    need_x86
    need gcc
    exercise gcc -march=x86-64
    ./exercise
}

case_neon() {
    need clang-19 ld.lld-19 qemu-aarch64
    [[ -e /usr/aarch64-linux-gnu/lib/libc.a ]] || skip "libc6-dev-arm64-cross is not installed"
    local compiler=(clang-19 --target=aarch64-linux-gnu)
    assembly 'pktcpy_stream(d, s, n)' "${compiler[@]}" >neon.s
    grep -qE '(ldp|ldr)\sq' neon.s
    grep -q stnp neon.s
    exercise "${compiler[@]}" -static -fuse-ld=lld-19
    qemu-aarch64 ./exercise
}

"case_$1"
