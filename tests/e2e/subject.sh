#!/bin/bash
# SPDX-License-Identifier: BSD-3-Clause
# The built-in subject, the whole way through. How fast it is belongs to the benchmarks.
# shellcheck source=tests/e2e/lib.sh
source "$(dirname "$0")/lib.sh"

case_tuned_for_a_histogram() {
    printf 'size;packets\r\n60;7\r\n590;4\r\n1514;1\r\n' >office.csv
    exits 0 run --cc gcc --copy cc --workload office.csv --quick --measure-for 0
    says 'memcpy with PGO is .* rte_memcpy'
    holds '[.variants[].id] | sort == ["gcc.cc", "gcc.cc.office", "gcc.rte", "gcc.rte.office"]'
    holds 'all(.variants[] | select(.profile); .proof.matched == 1 and .redirected > 0)'
    holds '(.results | length == 4) and all(.results[]; .low <= .ratio and .ratio <= .high and .unit == "Mpps")'
    holds '(.controls | length == 1) and (.peers | length == 2) and (.dpdk | length > 0)'
    holds '.workloads[0].sizes == "60:7,590:4,1514:1" and all(.training[]; .packets > 0)'
    rm -r out/builds
    out/bin/pktpgo-bench verify >/dev/null
    out/bin/office/pktpgo-vhostd --help >/dev/null
}

run_case "$@"
