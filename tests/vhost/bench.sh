#!/bin/bash
# SPDX-License-Identifier: BSD-3-Clause
# Tests pktpgo-bench from outside. Usage: bench.sh CASE PKTPGO-BENCH [PEER MODULE]
set -euo pipefail

program=$(realpath "$2")
module=${3:+$(realpath "$3")}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# expect STATUS PATTERN ARGUMENT...: the pattern must match the output, its lines joined by "/".
expect() {
    local status=0 output
    output=$("$program" "${@:3}" 2>&1) || status=$?
    if [[ $status != "$1" || ! ${output//$'\n'//} =~ $2 ]]; then
        echo "pktpgo-bench ${*:3}: expected status $1 and /$2/, got $status and: $output"
        exit 1
    fi
}

# Every command, on each layout and number of cores.
all_commands() {
    local ring cores figure='figure [0-9.]*[1-9][0-9.]*'
    for ring in split packed; do
        for cores in $(seq "$(($(nproc) > 1 ? 2 : 1))"); do
            local options=(--ring "$ring" --cores "$cores" "$@")
            expect 0 '^verified 5201 frames' verify --sizes 60:7,1514:4,9000 --packets 1000 \
                "${options[@]}"
            expect 0 '^packets 1000/bytes 9000000/rate' train --sizes 9000 --packets 1000 \
                "${options[@]}"
            expect 0 "^ready[^/]*/$figure/$figure\$" serve "${options[@]}" <<<$'run 500\n\nrun 0\r'
        done
    done
}

commands() {
    all_commands
    expect 0 '^verified 70249 frames' verify
    expect 0 '^verified 4301 frames' verify --sizes 65550 --packets 100
    expect 0 '^ready the same bytes[^/]*/figure' serve --floor --sizes 64,9000 <<<'run 500'
    expect 0 '^packets 500/bytes 750000/' train --sizes 1500 --packets 500 --tx-buffers 256
    expect 0 '^packets 5000/bytes 7500000/' train --sizes 1500 --packets 5000 --buffer-sets 3
    expect 0 '^packets 5000/bytes 7500000/' train --sizes 1500 --packets 5000 --buffer-sets 3 --ring packed
    expect 0 '^Usage: ' --help
}

peer() {
    if [[ -z $module ]]; then
        echo "skipped: libdpdk-dev is not installed"
        exit 77
    fi
    all_commands --peer "$module"
    expect 0 '^ready the installed shared librte_vhost of DPDK' serve --peer "$module" </dev/null
}

damage() {
    local kind
    local -A complaints=(
        [header]='0: its net header' [first]='0: the byte differs' [last]='63: the byte differs'
        [before]='64: bytes outside' [after]='64: bytes outside' [id]='0: its used entry'
        [longer]='0: it came back longer' [shorter]='63: it came back shorter'
        [repeated]='0: the byte differs'
    )
    DAMAGE=none expect 0 '^verified' verify --packets 1000 --peer "$module"
    for kind in "${!complaints[@]}"; do
        DAMAGE=$kind expect 1 "frame 300, of 64 bytes, is wrong at byte ${complaints[$kind]}" \
            verify --peer "$module"
    done
    DAMAGE=shorter expect 1 'bytes came back as' train --peer "$module"
}

stall() {
    DAMAGE=stall expect 1 'frames were lost' verify --peer "$module"
}

input() {
    local mix='^packets 65536/bytes 27525120/'
    printf '60 3\n1500 1\n' >clean
    printf '\xef\xbb\xbf# sizes\r\n\r\n 60\t3 \r\n1500' >saved
    expect 0 "$mix" train --packets 65536 --traffic clean
    expect 0 "$mix" train --packets 65536 --traffic saved
    expect 0 "$mix" train --packets 65536 --sizes '60:3, 1500' --ring PACKED
    expect 0 "$mix" train --packets 65536 --sizes ',60 : 3,1500,#was 64; 1..2,9000:0,'
    expect 0 "$mix" train --packets 65536 --sizes '59..61 1500'
    expect 0 '1 of 2 frames are above 65550 bytes' train --packets 10 --sizes 64,70000

    printf '60 3\nlarge 1\n' >wrong
    expect 2 'wrong:2: expected a size and a count' train --traffic wrong
    expect 2 'cannot open missing' train --traffic missing
    expect 2 'there are no frames' train --traffic /dev/null
    expect 2 'entry 2: a frame has at least 1 byte' train --sizes 64,0
    expect 2 'every frame is above the limit' train --sizes 65551
    expect 2 'give a command'
    expect 2 '"run" is not train, verify or serve' run
    expect 2 'unexpected argument "64"' train 64
    expect 2 'takes split or packed' train --ring round
    expect 2 'from 1 to 2, not "3"' train --cores 3
    expect 2 'from 1 to 256, not "0"' train --tx-buffers 0
    expect 2 'leave out --buffer-sets' verify --buffer-sets 2
    expect 2 'leave out --tx-buffers' verify --tx-buffers 32
    expect 2 'floor has no back end' verify --floor
    expect 2 'expected "run MICROSECONDS"' serve <<<'run -1'
    expect 1 'cannot find the peer' train --peer missing.so
}

"$1"
