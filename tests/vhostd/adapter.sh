#!/bin/bash
# SPDX-License-Identifier: BSD-3-Clause
# pktpgo-testpmd ($ADAPTER) in each of its modes, with net_vhost and with the daemon ($VHOSTD).
set -euo pipefail

command -v dpdk-testpmd >/dev/null || {
    echo "skipped: dpdk-testpmd is not installed"
    exit 77
}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/scratch"
# shellcheck disable=SC2016 # the adapter fills these in
daemon=(--back-end "$VHOSTD" --arguments '--socket $SOCKET --cpu $CPU')

# expect STATUS PATTERN ARGUMENT...
expect() {
    local status=0
    "$ADAPTER" "${@:3}" --scratch "$work/scratch" >"$work/log" 2>&1 || status=$?
    [ "$status" = "$1" ] && grep -qzP "$2" "$work/log" && return
    echo "pktpgo-testpmd ${*:3}: expected status $1 and \"$2\", but got $status and:"
    cat "$work/log"
    exit 1
}

intact='^[1-9]\d* packets came back, and none was lost'
expect 0 "$intact" check --cores 1 --sizes 64:7,594:4,1518:1
expect 0 "$intact" check --cores 2 --ring packed --sizes 9000 --mergeable no
expect 0 "$intact" check "${daemon[@]}" --sizes 1500 --segment-size 256 --queues 2
expect 0 "$intact" check "${daemon[@]}" --sizes 9000,60 --ring packed --in-order no

figure='figure (?!0\.0+\n)[\d.]+\n'
expect 0 "^ready.*\n$figure$figure\$" serve --cores 1 <<<$'run 20000\n\nrun 20000\r'
expect 1 'expected "run MICROSECONDS"' serve --cores 1 <<<'run fast'

coproc training { exec "$ADAPTER" train "${daemon[@]}" --scratch "$work/scratch"; }
trainer=$!
exec {output}<&"${training[0]}"
read -ru "$output" line
[ "$line" = forwarding ]
sleep 0.3
kill "$trainer"
grep -xE 'packets [1-9][0-9]*' <&"$output"
wait "$trainer"

expect 2 'serve, train or check' measure
expect 2 'entry 2: a packet size is from 42 to 65000' check --sizes '64:2 41..43'
expect 2 'packed or split' check --ring round
expect 2 'must pass .SOCKET' check --back-end "$VHOSTD" --arguments --help
expect 1 'cannot start the front end' check --testpmd "$work/missing"
# shellcheck disable=SC2016
expect 1 '(?s)back end .* exited with status 2.*unknown option' \
    check --back-end "$VHOSTD" --arguments '--socket $SOCKET --fast'
# A bridge whose other port is empty swallows every packet.
expect 1 'does not send the packets back' \
    check --back-end "$VHOSTD" --arguments "--socket \$SOCKET --socket '$work/other'"

rmdir "$work/scratch" # fails if anything was left behind
