#!/bin/bash
# SPDX-License-Identifier: BSD-3-Clause
# The release's project, workload, kind and study files still mean the same, and a script that reads
# the output folder still finds all that it did. The figures are those of project/mock.sh.
# shellcheck source=tests/release/lib.sh
source "$(dirname "$0")/lib.sh"

twin=gcc+march-x86-64-v2+mtune-generic

noted() {
    grep -qxE -- "${1//+/\\+} ?" notes || die "no command was run as: $1"
}

# like_stored NAME: the new report has the members of that one, but for those that depend on the
# machine, on the version of Meson, or on the code that another compiler makes.
like_stored() {
    local old=$stored/reports/$1/report.json
    local filter='del(.machine["steal", "others_busy", "governor", "boost"], .dpdk, .warnings[]?,
        .perf[]?, .perf_notes[]?) | .project.meson_options |= {optimization, greeting}'
    [[ $(gcc -dumpfullversion) == $(jq -r '.compilers[0].version' "$old") ]] ||
        filter+=' | del(.sites[]?.emitted[]?)'
    keeps_members "$old" out/report/report.json "$filter"
    holds '.format == 1'
    as_stored "$1" '[.variants[] | [.id, .compiler, .family, .copy, .profile, .baseline, .build_dir,
        .programs, .dropped]] | sort'
    as_stored "$1" '[.project | .name, .only, (.options | sort)], .profiles, .workloads'
    for file in report.{html,txt,md,csv} {sites,code,perf}.csv; do
        [[ -s out/report/$file ]] || die "there is no report/$file"
    done
    [[ -s out/profiles/pktpgo.bundle && -d out/logs ]] || die "there is no bundle, or no logs/"
}

# as_stored NAME FILTER: the filter gives the same for the new report, in the stored one's members.
as_stored() {
    jq -en --slurpfile old "$stored/reports/$1/report.json" --slurpfile new out/report/report.json '
        def same($a; $b): if ($a | type) != ($b | type) then false
            elif ($a | type) == "object" then all($a | keys[]; same($a[.]; $b[.]))
            elif ($a | type) == "array" then ($a | length) == ($b | length) and all($a | keys[]; same($a[.]; $b[.]))
            else $a == $b end;
        same([$old[0] | '"$2"']; [$new[0] | '"$2"'])' >/dev/null ||
        die "this is not as in reports/$1: $2"$'\n'"$(jq -c "$2" out/report/report.json)"
}

# ratio_is WORKLOAD VARIANT RATIO
ratio_is() {
    holds "any(.results[]; .workload == \"$1\" and .variant == \"$2\" and (.ratio - $3 | fabs) < 0.001)"
}

case_run() {
    project
    exits 0 run project
    like_stored run
    as_stored run '[.training[] | [.compiler, .copy, .workload, .packets]] | sort'
    as_stored run '[.sites[] | [.file, .line, .calls]]'
    ratio_is small "$twin.cc" 0.8
    ratio_is benchmark "$twin.cc.mix" 1.25
    ratio_is unseen "$twin.rte.mix" 1.1
    holds '.peers | length == 1 and (.[0] | .peer == "rival" and .ratio == 2.5)'
    holds 'all(.results[]; .launches == 3)'
    holds ".variants[] | select(.id == \"$twin.cc.mix\") | .flags |
        index(\"-march=x86-64-v2\") and index(\"-mtune=generic\") and index(\"-U_FORTIFY_SOURCE\") and
        (index(\"-fprofile-partial-training\") | not)"

    noted "train $twin.cc.instrumented 64:3,128:1 1"
    noted "replay $twin.cc.instrumented salted grey 60 7000 590 4000 1514 1000"
    noted "ready $twin.cc.instrumented"
    noted "client $twin.cc.instrumented"
    noted "check $twin.cc.mix 2"
    noted "project-check $twin.cc.mix"
    noted "serve $twin.cc.mix 1 [0-9]{1,} [0-9]{1,}"
    noted 'serve run 2000'
    ! grep -q ^held-out notes || die "a workload of weight 0 was trained on"

    cmp out/bin/app "out/builds/$twin.cc.mix/app" || die "bin/ is not the best for all workloads"
    cmp out/bin/small/app "out/builds/$twin.cc.small/app" || die "bin/small is not the best for it"
    [[ -x out/bin/extra && ! -e out/bin/spare ]] || die "bin/ has other targets than those named"
    [[ $(out/bin/app) == 'two words, machine file 1'* ]] || die "an option or the native file is lost"
    is_tuned out/bin/app
    ! has_profile "out/builds/$twin.cc/app" || die "has_profile is true of a build without one"
}

case_tune() {
    project
    exits 0 tune project
    like_stored tune
    as_stored tune '.tune | .budget, .winner, .recipe, [.steps[].variant],
        ([.candidates[].variant | select(test("[.](rte|cc|guided|pktcpy)$") | not)] | sort)'
    holds '.tune.gain.ratio - 1.6 | fabs < 0.001'
    [[ $(out/bin/app) == 'two words, machine file 2'* ]] || die "an option or the cross file is lost"
    is_tuned out/bin/app
    for part in cross.ini pktpgo.rules pktpgo.bundle profile support; do
        [[ -e out/recipe/$part ]] || die "there is no recipe/$part"
    done
}

case_study() {
    project
    exits 0 run project --quick
    like_stored study
    as_stored study '.studies[] | .title, .reference, .launches, (.charts[] | .text, .x),
        (.questions[] | del(.answers), [.answers[] | .answer, .threshold, .points])'
    holds 'all(.studies[0].questions[0].answers[]; .ratio - 1.5 | fabs < 0.001)'
}

can_watch() {
    command -v valgrind && perf record -qe cpu-clock:u -o samples true
} >/dev/null 2>&1

case_options() {
    project_without_file
    local watching=(--perf-for 600 --callgrind)
    can_watch || watching=()
    run_by_options --perf-for 0 "${watching[@]}"
    like_stored perf
    ratio_is train gcc.rte.train 1.1
    noted 'check gcc.rte.train'
    [[ $(out/bin/app) == 'typed, machine file 1'* ]] || die "an option or the native file is lost"
    [[ ! -e out/bin/extra ]] || die "--target did not hold"
    is_tuned out/bin/app
    ((${#watching[@]} > 0)) || skip "all else holds, but perf or valgrind cannot run here"
    # Where the samples fall is chance, so what the lists hold is left out.
    keeps_members "$stored/reports/perf/report.json" out/report/report.json \
        '.perf | del(.[].counters, .[].time.functions[]?, .[].time.sites[]?)'
}

case_histogram() {
    project
    "$PKTPGO" traffic project/loads/edge.csv --json >traffic.json
    jq -e --slurpfile old "$stored/traffic.json" '. * $old[0] == .' traffic.json >/dev/null ||
        die "the histogram is read as $(jq -c . traffic.json)"
    "$PKTPGO" sites project --workload project/loads/edge.csv --json >sites.json 2>said ||
        die "the traffic-kind does not replay the histogram"
    noted "replay $twin.rte.sites plain grey 60 7000 590 4000 1514 1000"
    holds '.[0] | .file == "fast/forward.c" and .calls == 4000' sites.json
}

case_init() {
    project
    cp "$stored/init.ini" project/pktpgo.ini
    exits 0 run project --copy cc
    holds '.delivered.variant == "gcc.cc.typical"'
    is_tuned out/bin/app
}

run_case "$@"
