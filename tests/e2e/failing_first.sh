#!/bin/bash
# SPDX-License-Identifier: BSD-3-Clause
# Slips are found before the work that they would waste.
# shellcheck source=tests/e2e/lib.sh
source "$(dirname "$0")/lib.sh"

built() {
    local count
    count=$(grep -c '\] build ' said) || true
    ((count == $1)) || die "it made $count builds, not $1"
}

case_typos() {
    fixture simple
    exits 2 instal
    says "Did you mean 'install'"
    exits 2 run project --trian x
    says "Did you mean '--train'"
    exits 2 run project --train '{build}/app' --copy guidde
    says "Did you mean 'guided'"
    exits 2 run --workload vhost-imx
    says "Did you mean 'vhost-imix'"
    exits 2 run project --train '{biuld}/app'
    says "Did you mean '\{build\}'"
    exits 2 run project --train '{build}/app {sizes}'
    says "give the workload 'sizes' or 'traffic'"
    exits 2 run project --train '{build}/app --vdev net_pcap0,rx_pcap=edge.pcap,tx_pcap=sent.pcap'
    says 'there is no capture edge.pcap'
    exits 2 run project --train '{build}/app' --client 'no-such-sender --fast'
    says 'the program no-such-sender is not found'
    printf '[workload a]\ntrain = {build}/app\nwieght = 2\n' >project/pktpgo.ini
    exits 1 run project
    says "pktpgo.ini:3.*Did you mean 'weight'"
    [[ ! -e out ]] || die "a slip left an output folder"

    rm project/pktpgo.ini
    exits 1 run project --train '{build}/bin/app'
    says "Did you mean '\{build\}/app'"
    built 0
    exits 0 run project --cc gcc --train "{build}/app | awk '{print}' >sent.pcap; cat <sent.pcap"
    never_says 'placeholder|capture'
}

case_the_baseline_comes_alone() {
    fixture simple
    local run=(run project --train '{build}/app')
    exits 1 "${run[@]}" --bench '{build}/app' --metric '(\d+) Gpps'
    says 'does not match a number'
    built 1
    rm -r out
    exits 1 "${run[@]}" --check 'test ! -x {build}/app'
    says "the fault is the project's or the check's"
    built 1
}

case_no_folder_given() {
    fixture simple
    exits 2 run --train '{build}/app'
    says "give your project's folder"
    [[ ! -e out ]] || die "it began on the built-in subject"
    cd project
    exits 0 run --cc gcc --train '{build}/app'
    [[ -x out/bin/app ]] || die "it did not build the project that --train is for"
    exits 0 init
    exits 0 run --cc gcc --out other
    [[ -x other/bin/app ]] || die "it did not build the project of the project file"
}

# The program prints a running total. Its loop has no copy, and is not idle for that.
case_counter() {
    fixture shipped
    sed -i 's/^ *engine_copy(to.*//; s/engine_sum(to/engine_sum(from/; s/(void)argv;/&(void)to;/' project/app.c
    local run=(run project --cc gcc --train '{build}/app forever' --train-for 0.3 --counter
        --metric 'total (\d+)' --measure-for 0 --quick --no-explain)
    exits 1 "${run[@]}" --bench 'test -x {build}/app && echo total 5'
    says 'needs two readings'
    # shellcheck disable=SC2016 # for the benchmark's shell
    exits 0 "${run[@]}" --bench 'test -x {build}/app; for n in 1 2 3; do echo total 100000000$n; sleep 0.1; done'
    holds 'all(.results[]; .value > 0 and .value < 1000)'
    never_says 'mostly idle'
}

run_case "$@"
