#!/bin/bash
# SPDX-License-Identifier: BSD-3-Clause
# The release's commands, options, built-in workloads and kinds, and headers are still there.
# shellcheck source=tests/release/lib.sh
source "$(dirname "$0")/lib.sh"

# A value for each option that takes one.
declare -A values=(
    [out]=out [format]=csv [cc]=gcc [march]=x86-64 [mtune]=generic [vary]=wide=true
    [copy]='rte,cc,pktcpy,dispatch,guided' [workload]=small [train]='{build}/app' [weight]=0.5
    [train-for]=1.5 [warm-up]=0.5 [ready]=true [ready-output]=^up [companion]=true [client]=true
    [cpus]=$cpu [timeout]=300 [bench]='{build}/app' [bench-for]=1.5 [metric]='(\d+)' [unit]=ns
    [measure-for]=1 [perf-for]=0 [check]='{build}/app' [target]=app [only]=fast
    [native-file]=project/native.ini [cross-file]=project/cross.ini [guide-budget]=4096
    [max-stale]=2.5 [bundle]=lab.bundle [budget]=300
    [steps]='stringop,stringop-wide,stringop-libcall,stringop-vector,stringop-rep,lto,thinlto,cspgo,order,bolt'
    [probe]='fast-path-folded,own-guard-folded,odd-size,context-sizes,fortify,fallback-mean,top-size-only,rep-movs,cold-fallback,weighted-merge'
)

# options_of COMMAND JOINT: sets ${options[@]} to all of them, as --NAME=VALUE if the joint is '='.
options_of() {
    local name
    options=()
    while read -r name; do
        if [[ ! -v values[$name] ]]; then
            options+=("--$name")
        elif [[ $2 == = ]]; then
            options+=("--$name=${values[$name]}")
        else
            options+=("--$name" "${values[$name]}")
        fi
    done < <(grep "^$1 " "$stored/options.txt" | grep -oP -- '--\K\S+')
    ((${#options[@]} > 0)) || die "no options are stored for $1"
}

# starts ARGUMENT...: pktpgo accepts them all, and goes on to configure a build. That is made to fail.
starts() {
    mkdir -p mocks
    # shellcheck disable=SC2016 # for the script that it writes
    printf '#!/bin/sh\n[ "$1" = setup ] || exec "%s" "$@"\ntouch "%s/started"\nexit 1\n' \
        "$(command -v meson)" "$work" >mocks/meson
    chmod +x mocks/meson
    rm -rf started out
    PATH=$work/mocks:$PATH exits 1 "$@"
    [[ -e started ]] || die "pktpgo $* did not get as far as a build"
}

# ends STATUS PROGRAM ARGUMENT...
ends() {
    PKTPGO=$tools/$2 exits "$1" "${@:3}"
}

# Wrong usage is status 2, so 1 says that the options were understood.
case_commands() {
    project
    exits 2 run project --no-such-option
    for joint in ' ' =; do
        for command in run tune train sites; do
            options_of "$command" "$joint"
            starts "$command" project "${options[@]}" -Dgreeting=a -D wide=false
        done
        for command in build bench; do
            options_of "$command" "$joint"
            exits 1 "$command" project "${options[@]}" -Dgreeting=a -D wide=false
            says lab.bundle
        done
        options_of report "$joint"
        exits 0 report "$stored/reports/run" "${options[@]}"
        options_of traffic "$joint"
        exits 0 traffic project/loads/edge.csv "${options[@]}"
        values[cc]=no-such-compiler
        options_of upstream "$joint"
        exits 1 upstream "${options[@]}"
        values[cc]=gcc
    done
    starts tune project --steps none

    while read -r command _; do
        exits 0 "$command" --help
        exits 0 help "$command"
    done <"$stored/options.txt"
    for word in --help -h help; do
        exits 0 "$word"
    done
    exits 0 --version
    says '^pktpgo [0-9]+\.[0-9]+'
    exits 0 doctor
    rm project/pktpgo.ini
    exits 0 init project
    [[ -s project/pktpgo.ini ]] || die "init wrote no project file"
}

need_two_cores() {
    (($(nproc) > 1)) || skip "this needs two cores"
}

case_built_in_workloads() {
    need_two_cores
    starts train --cc gcc --copy rte --workload "$(paste -sd, "$stored/workloads.txt")"
    starts train --cc gcc --copy rte --workload "$stored/project/loads/edge.csv"
}

case_built_in_kinds() {
    need_two_cores
    project_without_file
    local testpmd=(ring=packed mergeable=no in-order=no queues=2 segment-size=2048 'program={build}/app')
    # shellcheck disable=SC2016 # pktpgo-testpmd fills these in
    printf '%s\n' '[workload a]' kind=vhost sizes=64 ring=packed offset=random buffers=256 \
        '[workload b]' kind=sweep sizes=32..256 \
        '[workload c]' kind=study program=app study=loads/question.study \
        '[workload d]' kind=testpmd sizes=64 cores=1 "${testpmd[@]}" \
        '[workload e]' kind=testpmd-back-end 'sizes=60:58,3 %; 1514:41,7 %' "${testpmd[@]}" \
        testpmd=dpdk-testpmd 'arguments=--socket $SOCKET --cpu $CPU' >project/pktpgo.ini
    starts train project --cc gcc --copy rte
}

case_bench() {
    printf '60 7\n1514 1\n' >traffic
    ends 0 pktpgo-bench train --sizes 60:7,1514 --ring packed --cores 1 --seed 7 --offset 3 \
        --tx-buffers 256 --packets 1000
    grep -qE '^packets [0-9]+' said || die "train does not count its packets"
    ends 0 pktpgo-bench verify --traffic traffic --ring split --offset random --packets 1000
    ends 0 pktpgo-bench serve --floor <<<'run 100'
    says '^ready.* figure [0-9.]+ $'
    ends 1 pktpgo-bench serve --peer ./no-such-module.so </dev/null
    ends 0 pktpgo-bench --help
    ends 2 pktpgo-bench train --no-such-option
}

case_vhostd() {
    "$tools/pktpgo-vhostd" --socket a.sock --socket b.sock --cpu "$cpu" --queues 2 --mode 660 \
        --interval 0 --patience 100 >said 2>&1 &
    local daemon=$!
    eventually eval "[[ -S b.sock ]] || ! kill -0 $daemon"
    local mode
    mode=$(stat -c %a a.sock || true)
    kill "$daemon" || true
    wait "$daemon" || die "pktpgo-vhostd exited with $?"
    [[ $mode == 660 ]] || die "the socket's mode is '$mode'"
    ends 0 pktpgo-vhostd --socket a.sock --client --help
    ends 2 pktpgo-vhostd --socket a.sock --no-such-option --help
}

# The options are understood if it goes on to start a testpmd, which here fails at once.
case_testpmd() {
    local options=(--testpmd "$(type -P false)" --scratch "$work" --sizes '64:7,1518' --segment-size 2048
        --ring packed --mergeable no --in-order no --queues 2 --seed 7)
    for mode in train check serve; do
        ends 1 pktpgo-testpmd "$mode" "${options[@]}" --cores 1 </dev/null
    done
    # shellcheck disable=SC2016 # pktpgo-testpmd fills these in
    ends 1 pktpgo-testpmd check "${options[@]}" --cores 2 --back-end "$(type -P false)" \
        --arguments '--socket $SOCKET --cpu $CPU'
    ends 0 pktpgo-testpmd --help
    ends 2 pktpgo-testpmd check "${options[@]}" --no-such-option
}

# With only what 'meson install' would install. meson.build links the same program.
each_headers() {
    local from to flags
    while IFS=$'\t' read -r from to; do
        install -D "$from" "stage/$to"
    done < <(meson introspect --installed "$tools" |
        jq -r 'to_entries[] | select(.value | test("\\.(h|pc)$")) | [.key, .value] | @tsv')
    PKG_CONFIG_SYSROOT_DIR=$work/stage PKG_CONFIG_LIBDIR=$(dirname "$(find stage -name pktcpy.pc)") \
        quietly pkg-config --cflags pktcpy pktpgo pktpgo-pool pktpgo-vhost
    read -ra flags <said
    quietly "$cc" -O2 -Wall -Werror -Wno-deprecated-declarations "${flags[@]}" -c "$root/tests/release/user.c"
}

run_case "$@"
