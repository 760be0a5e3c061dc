#!/bin/bash
# SPDX-License-Identifier: BSD-3-Clause
# Fuzzes the ring walkers. Usage: fuzz.sh FOLDER [LIBFUZZER OPTION]...
# FOLDER keeps the program, its corpus and what it finds, so a later run goes on from there.
set -euo pipefail

here=$(dirname "$(realpath "$0")")
src=$here/../../src
folder=${1:?give a folder for the corpus}
shift

if ! compiler=$(command -v clang-19 || command -v clang); then
    echo "skipped: there is no Clang, and so no libFuzzer"
    exit 77
fi
mkdir -p "$folder/corpus"
cd "$folder"
if [[ ! -x fuzz_rings || $(find "$src" "$here/fuzz_rings.c" -newer fuzz_rings) ]]; then
    "$compiler" -O1 -g -D_GNU_SOURCE -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all \
        -I"$src"/{copy,pool,vhost} "$here/fuzz_rings.c" "$src"/{pool,vhost}/*.c -o fuzz_rings
fi

# seed NAME FEATURES AVAILABLE: starts rings of 64, offers plain buffers, chains and tables, and
# forwards. The bytes are those that fuzz_rings.c reads; AVAILABLE marks a packed descriptor.
seed() {
    local byte available=$3
    local steps=(
        "$2" 0$((2 + available)) 3f 00 80 3f 00 80 07 01
        01 00 00 3f 00 20 00 02 $((available * 8))2 00 00 02 00 40 00
        01 00 04 07 00 30 4c 00 $((available * 8))0 00 00
        01 80 04 00 f0 1f 00 08 $((available * 8))1 00 09
        01 90 04 00 00 10 10 00 $((available * 8))4 00 00
        01 00 10 00 00 e0 00 10 00 00 00 02 01 09 00
        05 05 03 20 04 04 02 00 04 55
    )
    for byte in "${steps[@]}"; do
        printf %b "\\x$byte"
    done >"corpus/$1"
}

seed split f3 0
seed logged ff 0
seed packed f3 1
exec ./fuzz_rings -max_len=512 -timeout=20 -use_value_profile=1 -print_final_stats=1 "$@" corpus
