#!/bin/bash
# SPDX-License-Identifier: BSD-3-Clause
# Usage: PKTPGO=BUILD/pktpgo record.sh FOLDER
# Has a release write its files into the new FOLDER. Never run it over those of an earlier release.
# shellcheck source=tests/release/lib.sh
source "$(dirname "$0")/lib.sh"

into=$(realpath -m "${1:?give a new folder}")
mkdir "$into"
export NOISE=1

# keep PATH AS: with placeholders for the paths of this machine.
keep() {
    mkdir -p "$(dirname "$into/$2")"
    cp -r "$1" "$into/$2"
    { grep -rlZF -e "$work" -e "$tools" --exclude='*.bundle' "$into/$2" || true; } |
        xargs -0r sed -i "s|$work|@WORK@|g; s|$tools|@TOOLS@|g"
}

# Rendered again, since the first rendering is from figures that the record has rounded.
keep_report() {
    exits 0 report
    for file in out/report/{report.json,report.txt,*.csv}; do
        keep "$file" "reports/$1/${file##*/}"
    done
    rm -r out
}

# bundle NAME OPTION...
bundle() {
    exits 0 train project --train '{build}/app 60 60 1500' "${@:2}"
    keep out/profiles/pktpgo.bundle "bundles/$1.bundle"
    rm -r out
}

# recipe COMPILER COPY STEPS [OPTION]...
recipe() {
    exits 0 tune project --cc "$1" --copy "$2" --steps "$3" --train '{build}/app 60 60 1500' \
        --bench 'sh project/mock.sh rate {build}' --metric 'rate (\d+)' --measure-for 0 \
        --keep-layout "${@:4}"
    holds ".tune | .recipe.reproduces and .winner == \"$1.$2.train.${3//,/.}\""
    keep out/recipe "recipes/$1"
    rm -r out
}

record_options() {
    for command in $("$PKTPGO" --help | grep -oP '^  \K[a-z]+(?=  )'); do
        echo "$command" "$("$PKTPGO" "$command" --help | grep -oP '^ +\K--[a-z-]+' | xargs)"
    done | sed 's/ $//' >"$into/options.txt"
    find "$tools/../workloads" -name '*.workload' -printf '%f\n' | sed 's/\.workload$//' |
        LC_ALL=C sort >"$into/workloads.txt"
}

record() {
    cp -r "$stored/project" "$into"
    record_options
    project
    exits 0 run project
    keep_report run
    exits 0 run project --quick
    keep_report study
    exits 0 tune project
    keep_report tune

    rm project/pktpgo.ini
    run_by_options --perf-for 600 --callgrind
    keep_report perf
    for compiler in gcc clang-19; do
        bundle "$compiler" --cc "$compiler" --copy rte,cc,pktcpy,dispatch,guided
    done
    bundle march --cc gcc --copy cc --march x86-64,x86-64-v2
    recipe gcc cc stringop-libcall,lto,order,bolt --only fast --only app.c
    recipe clang-19 guided lto,cspgo,order,bolt -Dquoted=true

    exits 0 train project --cc gcc --copy cc --target app --only fast -Dgreeting=remembered \
        --native-file project/native.ini --check 'sh project/mock.sh check {build}' \
        --train '{build}/app 64' --weight 3 --train '{build}/app 1500' \
        --bench 'sh project/mock.sh cost {build}' --metric 'cost (\d+)' --lower-is-better \
        --measure-for 0 --keep-layout --no-explain
    for file in .pktpgo-out profiles/pktpgo.bundle work/request.json; do
        keep "out/$file" "trained/$file"
    done
    rm -r out

    run_upstream
    keep out/upstream/findings.json findings.json
    "$PKTPGO" traffic project/loads/edge.csv --json >"$into/traffic.json"
    exits 0 init project
    keep project/pktpgo.ini init.ini
}

run_case record
