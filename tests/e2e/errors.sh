#!/bin/bash
# SPDX-License-Identifier: BSD-3-Clause
# Bad input gives its cause, a remedy and the right exit status, and nothing is lost.
# shellcheck source=tests/e2e/lib.sh
source "$(dirname "$0")/lib.sh"

case_usage() {
    fixture simple
    exits 0 --help
    exits 0 run --help
    says '--train-for=SECONDS'
    exits 2
    exits 2 dance
    exits 2 run --no-such-option
    says 'no-such-option.*pktpgo run --help'
    exits 2 run --cc no-such-cc
    says "unknown compiler 'no-such-cc'.*doctor"
    exits 2 run --cc true
    says 'does not work as GCC or Clang'
    exits 2 run --workload no-such
    says "unknown workload 'no-such'.*vhost-64"
    exits 2 run --copy no-such
    says 'the modes are: rte, cc'
    exits 2 run project
    says 'nothing to train on'
    exits 2 run project --train x --train-for soon
    says 'train-for'
    exits 2 run project --train x --bench x
    says 'needs a metric'
    exits 2 run project --train x --bench x --metric 'no group'
    exits 1 run . --train x
    says 'is not a Meson project'
    exits 1 build project
    says "run 'pktpgo train' first"
    [[ ! -e out ]] || die "a refused command made the output folder"

    mkdir -p out/bin
    touch out/bin/precious
    exits 1 run project --train '{build}/app'
    says 'did not make and will not touch'
    [[ -e out/bin/precious ]] || die "the user's file is gone"
}

case_workload_file() {
    printf '[workload]\nkind = vhost\n\nsizes = 64\nweight = heavy\n' >bad.workload
    exits 1 run --workload bad.workload
    says 'bad.workload:5: .*weight'
    printf '[workload]\nkind = vhost\nsizez = 64\n' >bad.workload
    exits 1 run --workload bad.workload
    says 'bad.workload:3: .*sizez'
    printf '[workload]\nkind = vhost\nwhat is this\n' >bad.workload
    exits 1 run --workload bad.workload
    says 'bad.workload:3: '
    printf '[workload]\nformat = 2\nkind = vhost\n' >bad.workload
    exits 1 run --workload bad.workload
    says 'bad.workload:2: .*format'
}

case_build() {
    fixture simple
    exits 1 run project --train '{build}/app' -Dno_such=1
    says 'could not configure.*no_such'
    exits 2 run project --train '{build}/app' --target nothing
    says "no target 'nothing'.*app"
    echo '#error the source is broken' >>project/app.c
    exits 1 run project --train '{build}/app'
    says 'building gcc.instrumented failed.*logs/build-gcc.instrumented.log.*the source is broken'
}

case_training() {
    fixture simple
    exits 0 train project --train '{build}/app'
    # shellcheck disable=SC2016 # for the workload's shell
    exits 1 run project --train 'echo "no $((1 + 1)) ports"; exit 3'
    says "workload 'train' failed: it exited with status 3.*no 2 ports"
    printf '[workload captured]\ntrain = {build}/app\nsizes = 60\n' >captured.workload
    exits 0 train project --workload captured.workload
    says "sizes of workload 'captured' reach no program"
    # The profile of the first run is still in the folder, and must not be taken for this one's.
    exits 1 run project --train true
    says 'wrote no profile'
    exits 1 run project --train 'sleep 600' --timeout 0.2
    says 'timed out.*--train-for'
    exits 2 run project --train ./app
    says 'the program ./app is not found.*is \{build\}/app'
    exits 1 run project --train 'sh -c ./app'
    says 'a program is not found; the project has \{build\}/app'
    exits 1 run project --train '{build}/app' --ready-output never
    says 'ended before it was ready'
    exits 1 run project --train 'sleep 600' --companion false
    says "its companion '1' failed"
    exits 1 run project --train "{build}/app; truncate -s 50 \$(find \$GCOV_PREFIX -type f)"
    says 'truncated or damaged'
    [[ ! -e out/bin ]] || die "something was delivered"
}

case_interrupt() {
    fixture simple
    local command="{build}/app; [ -e $work/go ] || { setsid sleep 600 & echo \$! \$\$ >$work/pids; sleep 600; }"
    "$PKTPGO" run project --train "$command" >first 2>&1 &
    local pid=$! status=0
    eventually test -s pids
    exits 1 run project --train "$command"
    says 'another pktpgo run is using'

    kill -INT $pid
    wait $pid || status=$?
    ((status == 130)) || die "the status after Ctrl-C is $status"
    for left in $(<pids); do
        ! kill -0 "$left" 2>/dev/null || die "process $left was left behind"
    done

    touch go
    exits 0 run project --train "$command"
    never_says '\] build gcc.instrumented'
    says '\] train '
    echo mine >out/bin/notes
    exits 0 run project --train "$command"
    never_says '\] (configure|build|train) '
    [[ -e out/bin/notes ]] || die "the user's file is gone"

    echo 'int edited;' >>project/app.c
    exits 0 run project --train "$command"
    nm out/bin/app | grep -q edited || die "an edit was not built"
}

case_full_disk() {
    fixture simple
    mkdir small
    local mount='mount -t tmpfs -o size=96k tmpfs small'
    if ! unshare -rm sh -c "$mount" 2>said; then
        echo "a small file system cannot be mounted here: $(<said)"
        exit 77
    fi
    ! unshare -rm sh -c "$mount && '$PKTPGO' run project --train '{build}/app' --out small/out" >said 2>&1 ||
        die "it succeeded on a full disk"
    says 'the disk is full'
}

run_case "$@"
