#!/bin/bash
# SPDX-License-Identifier: BSD-3-Clause
# The probes that need no run. Each meets a compiler that shows its behaviour and one that does not.
# shellcheck disable=SC2016 # the stand-ins expand their own code
# shellcheck source=tests/upstream/lib.sh
source "$(dirname "$0")/lib.sh"

yes=shows no='does not show' other='not asked' unknown='could not test'

case_gcc_and_clang() {
    need gcc-12
    need clang-19
    exits 0 upstream --cc gcc-12,clang-19 --no-timing
    says 'Nothing has been sent'
    answers fast-path-folded "$no" "$no"
    answers own-guard-folded "$no" "$no"
    answers odd-size "$no" "$yes"
    answers context-sizes "$other" "$yes"
    answers fortify "$yes" "$yes"
    answers fallback-mean "$yes" "$other"
    for probe in top-size-only rep-movs cold-fallback; do answers $probe "$yes" "$no"; done
    answers weighted-merge "$yes" "$other"
    holds '.findings | length == 9' $findings
    ! grep -q '.\{73\}' out/upstream/summary.txt || die "the summary is too wide for a mail"

    for name in $(jq -r '.findings[].name' $findings); do
        alone "$name" 0
        drafted "$name" '^Draft: .* sent it nowhere' '^\+ (gcc-12|clang-19) -v$' '^Not measured: '
        (($(wc -l <"out/upstream/$name/test.c") <= 60)) || die "$name/test.c is too long"
        gcc -Wall -Wextra -Werror -fsyntax-only "out/upstream/$name/test.c"
        ! grep -q '^#include' "out/upstream/$name/test.i" || die "$name/test.i is not preprocessed"
    done
    drafted gcc-rep-movs 'rep movsq' 'jmp.memcpy' 'Severity: enhancement' 'a request, not a bug'
    drafted clang-fortify 'Labels: PGO, missed-optimization$' 'cmpq.[$]64'
    alone clang-odd-size 1 CC=gcc-12
    alone gcc-fortify 2 CC=no-such-compiler
    says "$unknown: no-such-compiler does not run"
}

# The same compilers, with each behaviour's remedy: a version number decides nothing.
case_remedies() {
    need clang-19
    printf '#include <string.h>\n#define memcpy __builtin_memcpy\n' >builtin.h
    while read -r probe compiler; do
        exits 0 upstream --no-timing --probe "$probe" --cc "$compiler"
        answers "$probe" "$no"
        holds '.findings == []' $findings
    done <<END
fortify gcc -include $PWD/builtin.h
fortify clang-19 -include $PWD/builtin.h
context-sizes clang-19 -mllvm -preinline-threshold=1000
fallback-mean gcc -mstringop-strategy=libcall
rep-movs gcc -mstringop-strategy=libcall
weighted-merge gcc -fno-profile-values
END
}

# Clang 22 folds these, but not every Debian 12 has it. The stand-in calls libc for every size too.
case_folding() {
    stand_in folding 'case $* in *-DEXPECTED*) ;; *) set -- -fno-builtin-memcpy "$@" ;; esac'
    local compilers=(folding/gcc)
    ! command -v clang-22 >/dev/null || compilers+=(clang-22)
    for compiler in "${compilers[@]}"; do
        exits 0 upstream --no-timing --probe fast-path-folded,own-guard-folded --cc "$compiler"
        answers fast-path-folded "$yes"
        answers own-guard-folded "$yes"
        for name in $(jq -r '.findings[].name' $findings); do alone "$name" 0; done
    done
}

# The scripts in reports/upstream still give the answers that its table has.
case_published() {
    need gcc-12
    need clang-19
    mkdir out
    ln -s "$root/reports/upstream" out/upstream
    jq -r '.probes as $probes | .findings[] | .probe as $probe |
        (if .name | startswith("gcc") then ["gcc-12", "GCC 12"] else ["clang-19", "Clang 19"] end) as $cc |
        ($probes[] | select(.name == $probe).answers[] | select(.compiler | startswith($cc[1]))) as $answer |
        "\(.name) \(if $answer.result == "shows" then 0 else 1 end) \($cc[0])"' $findings >expected
    (($(wc -l <expected) >= 8)) || die "findings are missing"
    while read -r name status compiler; do alone "$name" "$status" "CC=$compiler"; done <expected
}

case_untested() {
    need clang-19
    stand_in crashing 'case $* in *-fprofile-use*) kill -SEGV $$ ;; esac'
    stand_in unprofiled 'case $* in *-fprofile-generate*-c*) exec gcc -c test.c -o actual.o ;; esac'
    stand_in blind 'set -- -fno-profile-values "$@"'
    while IFS='|' read -r compiler reason; do
        exits 1 upstream --no-timing --probe fortify --cc "$compiler"
        tr -s ' \n' ' ' <out/upstream/summary.txt | grep -qE "$unknown: .*$reason" ||
            die "the summary does not say: $reason"
        answers fortify "$unknown"
        holds '.findings == []' $findings
    done <<END
no-such-compiler|there is no such program
false|does not work as GCC or Clang
clang-19 -resource-dir=$PWD|profile runtime is missing
crashing/gcc|failed with status 139
unprofiled/gcc|training left no profile
blind/gcc|even without _FORTIFY_SOURCE
END
    exits 0 upstream --no-timing --probe fortify --cc no-such-compiler,gcc
    answers fortify "$yes" "$unknown"
    drafted gcc-fortify "no-such-compiler \| $unknown" 'Known to work: none'
    exits 2 upstream --probe fortfy
    says "unknown probe 'fortfy'; choose from .*fortify"
}

case_costs() {
    stand_in slower "$(reporting 3)"
    exits 0 upstream --probe fortify --cc slower/gcc
    holds '.findings[0].cost | (.low > 2.999 and .high < 3.001 and .control.ratio == 1)' $findings
    drafted gcc-fortify 'actual code is slower.* 3.00 times .*interval 3.00 to 3.00.* CPU: .'
}

case_no_cost_and_edited_drafts() {
    exits 0 upstream --no-timing --probe weighted-merge --cc gcc
    echo 'My own words.' >>out/upstream/gcc-weighted-merge/report.md
    stand_in level "$(reporting 1)"
    exits 0 upstream --probe fortify --cc level/gcc
    drafted gcc-fortify 'The cost is nil'
    grep -q 'My own words' out/upstream-edited-1/gcc-weighted-merge/report.md
    [[ ! -e out/upstream/gcc-weighted-merge ]] || die "an earlier finding was left among the new"
}

run_case "$@"
