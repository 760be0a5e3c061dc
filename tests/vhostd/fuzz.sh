#!/bin/bash
# SPDX-License-Identifier: BSD-3-Clause
# Usage: fuzz.sh FOLDER [LIBFUZZER OPTION]...
# Builds fuzz_messages.c in FOLDER and runs it there. The corpus and any finding stay in FOLDER.
set -euo pipefail

root=$(realpath "$(dirname "$0")/../..")
mkdir -p "$1/corpus"
cd "$1"
shift

clang=$(command -v clang-19 || command -v clang) || {
    echo "skipped: libFuzzer needs Clang"
    exit 77
}

build() {
    [ -x fuzzer ] && [ -z "$(find "$root"/{src,tests/vhostd} -newer fuzzer)" ] && return
    "$clang" -std=gnu11 -D_GNU_SOURCE -O1 -g -fsanitize=fuzzer,address,undefined \
        -fno-sanitize-recover=all -I"$root"/src/{copy,pool,vhost,vhost/user} -o fuzzer \
        "$root"/src/{pool,vhost,vhost/user}/*.c "$root"/tests/vhostd/{fuzz_messages,wire}.c
}

words() {
    local word shift byte
    for word; do
        for shift in 0 8 16 24; do
            printf -v byte '\\x%02x' $((word >> shift & 255))
            printf %b "$byte"
        done
    done
}

# step ACTION NUMBER WORD..., as fuzz_messages.c reads it
step() {
    words $(($1 | $2 << 8 | ($# - 2) * 4 << 16)) "${@:3}"
}

# request ACTION DESCRIPTORS REQUEST WORD..., which asks for an acknowledgement
request() {
    step "$1" "$2" "$3" 9 $((($# - 3) * 4)) "${@:4}"
}

readonly memory_fds=0 event_fds=1 write_memory=2 resize_memory=3

memory_table() {
    request $memory_fds 2 5 2 0 0 0 0x8000 0 0x100000 0 0 0 0x8000 0 0x8000 0 0x108000 0 0x8000 0
}

# start_ring INDEX BASE
start_ring() {
    local at=$((0x100000 + $1 * 0x1000))
    request $event_fds 1 13 "$1" 0
    request $memory_fds 0 8 "$1" 8
    request $memory_fds 0 10 "$1" "$2"
    request $memory_fds 0 9 "$1" 1 $at 0 $((at + 0x200)) 0 $((at + 0x100)) 0 0x200 0
    request $event_fds 1 12 "$1" 0
    request $memory_fds 0 18 "$1" 1
}

# session HIGH_FEATURES BASE RX_FLAGS TX_FLAGS: sets up, logs, passes a frame, remaps and stops
session() {
    local number
    for number in 3 1 15 17; do
        request $memory_fds 0 $number
    done
    request $memory_fds 0 16 11 0
    request $memory_fds 0 2 0x44008000 "$1"
    memory_table
    start_ring 0 "$2"
    start_ring 1 "$2"
    request $memory_fds 1 6 64 0 0xf000 0
    step $write_memory 0x00 0x8000 0 2048 "$3"
    step $write_memory 0x01 0x10000
    step $write_memory 0x10 0x9000 0 72 "$4"
    step $write_memory 0x11 0x10000
    memory_table
    request $memory_fds 0 11 0 0
}

build
session 1 0 2 0 >corpus/split
{
    session 5 0x8000 0x820000 0x800000
    step $resize_memory 1
} >corpus/packed
exec ./fuzzer -max_len=4096 -timeout=20 -use_value_profile=1 -verbosity=0 -print_final_stats=1 \
    "$@" corpus
