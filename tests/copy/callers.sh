#!/bin/bash
# SPDX-License-Identifier: BSD-3-Clause
# Copies stay right whatever the optimiser learns about their arguments.
# Usage: callers.sh GENERATE_GUIDE SEED FILES FAMILY
# Runs each compiler on PATH that is called FAMILY or FAMILY-N. They share FILES files of callers for
# each kind of build, so that more compilers take little more time.
set -euo pipefail

here=$(dirname "$(realpath "$0")")
root=$here/../..
generate_guide=$(realpath "$1") seed=$(($2 * 10000)) files=$3 family=$4
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

common=(-U_FORTIFY_SOURCE -I. -I"$here" -I"$root/src/copy" -I"$root/wrappers"
    -DPKTPGO_COPY_pktcpy '-DPKTPGO_RTE_MEMCPY_H=<stddef.h>')
targets=(-march=native -DPKTCPY_WIDTH=16 -march=native -DPKTCPY_WIDTH=64 -DPKTCPY_WIDTH=32)
builds=0

installed_compilers() {
    local name
    compgen -c "$family" | grep -xE "$family(-[0-9]+)?" | sort -u | while read -r name; do
        echo "$name $("$name" -dumpversion)"
    done | sort -u -k2 | cut -d' ' -f1
}

# write_file HEADERS ROUTINE...
write_file() {
    local header
    seed=$((seed + 1))
    for header in callers.h $1; do
        echo "#include \"$header\""
    done >"unit_$seed.c"
    "$here/write_callers.sh" "$seed" "${@:2}" >>"unit_$seed.c"
}

# Files are small, since a routine that is not inlined is cloned only if its callers agree.
write_files() {
    local i
    rm -f unit_*.c ./*.gcda ./*.profraw
    "$generate_guide" "$seed" .
    for ((i = 0; i < files_each; i++)); do
        write_file 'redirect/rte_memcpy.h pktpgo_guided.h' pktcpy{,,} rte_memcpy pktpgo_guided{,} \
            pktcpy_{dispatch,stream,fill,fill,between,unrolled}
    done
    write_file sites/record.h memcpy{,} pktpgo_sites_{rte_memcpy,pktcpy}{,}
}

# check FLAGS UNKNOWN...
check() {
    local flags name
    read -ra flags <<<"$1 ${targets[builds % ${#targets[@]}]}"
    echo "$compiler ${flags[*]}"
    "$compiler" "${common[@]}" "${flags[@]}" unit_*.c "$here/callers.c" -o callers
    LLVM_PROFILE_FILE=callers.profraw timeout 60 ./callers "${@:2}" >log &&
        grep -qx 'all are right' log && return
    echo "failed in $(tail -n 1 log)"
    name=$(tail -n 1 log | cut -d: -f1)
    sed -n "/ begin $name /,/ end $name /p" unit_*.c
    exit 1
}

# The plugin for LTO and the profile's runtime are packaged apart from Clang.
can_link() {
    "$compiler" "$1" -x c - -o probe <<<'int main(void) { return 0; }' 2>/dev/null && return
    echo "left out: $compiler cannot link with $1"
    return 1
}

# train: sets use to the flag that reads the profile.
train() {
    check '-O2 -fprofile-generate' 60 60 60 1500
    use=-fprofile-use
    if [[ -e callers.profraw ]]; then
        "$("$compiler" -print-prog-name=llvm-profdata)" merge callers.profraw -o callers.profdata
        use+='=callers.profdata'
    fi
}

check_compiler() {
    local build use
    for build in -O1 -O2 -O3 -Os -flto -fprofile-generate; do
        [[ $build == -O* ]] || can_link "$build" || continue
        write_files
        if [[ $build == -fprofile-generate ]]; then
            train
            build=$use
        fi
        check "-O2 $build" 0 1 7 31 32 60 64 65 129 256 257 1500 2049 9000
        builds=$((builds + 1))
    done
}

mapfile -t compilers < <(installed_compilers)
if ((${#compilers[@]} == 0)); then
    echo "skipped: $family is not installed"
    exit 77
fi
files_each=$(((files + ${#compilers[@]} - 1) / ${#compilers[@]}))
for compiler in "${compilers[@]}"; do
    check_compiler
done
