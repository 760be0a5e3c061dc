#!/bin/bash
# SPDX-License-Identifier: BSD-3-Clause
# The release's reports still open whole, and findings.json still has its members.
# shellcheck source=tests/release/lib.sh
source "$(dirname "$0")/lib.sh"

figures_in() {
    grep -oE '[0-9]+\.[0-9]+' "$1" | sort -u
}

# shows NAME FILE: each figure that the release printed for that report, and the names in it.
shows() {
    local folder=$stored/reports/$1 lost name
    lost=$(comm -23 <(figures_in "$folder/report.txt") <(figures_in "$2") | xargs)
    [[ -z $lost ]] || die "$2 of the report '$1' lacks the figures $lost"
    tr -s ' \n' ' ' <"$2" >flowed
    jq -r '.project.name, .results[].workload, .peers[]?.peer, .code[]?.function,
        (.sites[]? | "\(.file):\(.line)"), (.studies[]? | .title, .questions[].text),
        .tune.steps[]?.change' "$folder/report.json" | sort -u >names
    while read -r name; do
        grep -qF -- "$name" flowed || die "$2 of the report '$1' lacks: $name"
    done <names
}

# has_rows OLD NEW: columns and rows may have been added.
has_rows() {
    local columns
    columns=$(head -n 1 "$1" | tr , '\n' | wc -l)
    diff <(sort -u "$1") <(cut -d, -f"1-$columns" "$2" | sort -u | comm -12 - <(sort -u "$1")) >said ||
        die "$2 lacks rows of $1"
}

case_render() {
    for name in run tune study perf; do
        local folder=$stored/reports/$name
        mkdir -p "$name/report"
        cp "$folder/report.json" "$name/report"
        exits 0 report --out "$name"
        cmp "$folder/report.json" "$name/report/report.json" || die "rendering changed the record"
        for format in txt md html csv; do
            "$PKTPGO" report "$folder/report.json" --format "$format" >"printed.$format"
        done
        for file in printed.{txt,md,html} "$name"/report/report.{txt,md,html}; do
            shows "$name" "$file"
        done
        has_rows "$folder/report.csv" printed.csv
        for table in report sites code perf; do
            has_rows "$folder/$table.csv" "$name/report/$table.csv"
        done
    done
}

case_side_by_side() {
    local ratio
    cp -r "$stored"/reports/{run,tune} .
    for format in txt md html csv; do
        exits 0 report run tune/report.json --format "$format"
        for name in run tune; do
            ratio=$(jq '[.results[] | select(.workload == "small").ratio] | max' "$name/report.json")
            figures_in said | jq -Rne "any(inputs | tonumber; . - $ratio | fabs < 0.00051)" >/dev/null ||
                die "the best ratio of '$name', $ratio, is not in the $format"
        done
    done
}

case_sites() {
    mkdir out
    restore reports/run out/report
    "$PKTPGO" sites --format csv >sites.csv
    has_rows "$stored/reports/run/sites.csv" sites.csv
    "$PKTPGO" sites --json >sites.json
    jq .sites out/report/report.json >recorded.json
    keeps_members recorded.json sites.json
}

# Nothing reads findings.json but the user's own scripts. The earlier one must not be lost.
case_findings() {
    [[ $(uname -m) == x86_64 ]] || skip "the probes read x86-64 assembly"
    need_compiler gcc "$stored/bundles/gcc.bundle"
    mkdir -p out/upstream
    cp "$stored/trained/.pktpgo-out" out
    cp "$stored/findings.json" out/upstream
    run_upstream
    keeps_members "$stored/findings.json" out/upstream/findings.json
    holds '.format == 1 and [.findings[].name] == ["gcc-fortify", "gcc-weighted-merge"] and
        all(.probes[].answers[]; .result == "shows")' out/upstream/findings.json
    for file in summary.txt README.md gcc-fortify/{report.md,repro.sh,test.c,test.i}; do
        [[ -s out/upstream/$file ]] || die "there is no upstream/$file"
    done
    cmp "$stored/findings.json" out/upstream-edited-1/findings.json || die "the earlier findings are lost"
}

run_case "$@"
