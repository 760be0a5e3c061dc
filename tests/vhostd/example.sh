#!/bin/bash
# SPDX-License-Identifier: BSD-3-Clause
# examples/forwarder builds on its own, and forwards and records testpmd's packets.
set -euo pipefail

if ! command -v dpdk-testpmd >/dev/null || ! pkg-config --exists libdpdk; then
    echo "skipped: the example needs libdpdk-dev and dpdk-testpmd"
    exit 77
fi
example=$(realpath "$(dirname "$0")/../../examples/forwarder")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

meson setup --werror build "$example"
ninja -C build

# shellcheck disable=SC2016 # the adapter fills these in
arguments='-l $CPU --no-huge -m 64 --no-pci --no-shconf --no-telemetry -- $SOCKET last.pcap'
forwarder=(--back-end build/forwarder --arguments "$arguments" --scratch .)
"$ADAPTER" check "${forwarder[@]}" --sizes 64,1500
"$ADAPTER" check "${forwarder[@]}" --sizes 9000 --ring packed

# Training ends with SIGTERM, upon which the recorder saves its last 256 packets.
timeout --foreground --preserve-status 1 "$ADAPTER" train "${forwarder[@]}" --sizes 100
[ "$(stat -c %s last.pcap)" = $((24 + 256 * (16 + 100))) ]
