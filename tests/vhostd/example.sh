#!/bin/bash
# SPDX-License-Identifier: BSD-3-Clause
# The commands of docs/example.md take examples/forwarder to a measured, working program.
# shellcheck source=tests/e2e/lib.sh
source "$(dirname "$0")/../e2e/lib.sh"

# The page's shell blocks. Its workload is cut short, since no figure is judged here.
page_commands() {
    # shellcheck disable=SC2016 # Markdown's fences
    sed -n '/^```sh$/,/^```$/{/^```/d;p}' "$root/docs/example.md" |
        sed '/^sizes = /a launches = 3\nslice = 0.001\ntrain-for = 0.1'
}

forwards_and_records() {
    # shellcheck disable=SC2016 # the adapter fills these in
    local arguments='-l $CPU --no-huge -m 64 --no-pci --no-shconf --no-telemetry -- $SOCKET last.pcap'
    local forwarder=(--back-end "$1" --arguments "$arguments" --scratch .)

    "$ADAPTER" check "${forwarder[@]}" --sizes 64,1500
    "$ADAPTER" check "${forwarder[@]}" --sizes 9000 --ring packed
    # Training ends with SIGTERM, upon which the recorder saves its last 256 packets.
    "$ADAPTER" train "${forwarder[@]}" --sizes 100 >training &
    eventually grep -q '^forwarding' training
    kill $!
    wait $!
    (($(stat -c %s last.pcap) == 24 + 256 * (16 + 100))) || die "the capture is not 256 packets"
}

case_example() {
    local report=my-forwarder/out/report/report.json

    need dpdk-testpmd
    if ! pkg-config --exists libdpdk || (($(nproc) < 2)); then
        echo "the example needs libdpdk-dev and two cores"
        exit 77
    fi
    ln -s "$root/examples" .
    page_commands >page.sh
    PATH=$(dirname "$PKTPGO"):$PATH bash -e page.sh >said 2>&1 || die "a command of the page failed"
    says 'The profile applied.*The copy mode reached 2 source files'
    holds '[.results[] | select(.value > 0 and .unit == "Mpps") | .variant] | sort ==
        ["gcc.cc", "gcc.cc.small", "gcc.rte", "gcc.rte.small"]' $report
    holds '[.peers[].peer] | length == 1' $report
    "$PKTPGO" sites --out my-forwarder/out --json >sites.json
    holds 'any(.[]; .file == "recorder.c" and (.sizes | keys) == ["64"])' sites.json
    forwards_and_records my-forwarder/out/bin/forwarder
}

run_case case_example
