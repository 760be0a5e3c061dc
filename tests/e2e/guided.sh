#!/bin/bash
# SPDX-License-Identifier: BSD-3-Clause
# The copy mode "guided", on a user's project.
# shellcheck source=tests/e2e/lib.sh
source "$(dirname "$0")/lib.sh"

every_size() {
    seq 0 2100 | xargs "$1" >/dev/null || die "$1 copies wrongly"
}

# Compilers disagree on the line of a call that is spread over several.
spread_call() {
    fixture dpdk
    sed -i 's/rte_memcpy(destination, source, /&\n/' project/app.c
}

case_travels_and_outlives_edits() {
    spread_call
    exits 0 run project --cc "$cc" --copy guided --train '{build}/app 60 1500' --no-explain
    grep -q 'n == 60' out/guided/pktpgo_guided.h || die "the header has no guard for 60 bytes"
    grep -q 'return guided_unseen' out/guided/pktpgo_guided.h || die "unseen sizes are copied inline"
    holds '.variants[0] | .proof.matched == 1 and .guards == {planned: 2, found: 2, missing: []}'
    every_size out/bin/app

    exits 0 build project --bundle out/profiles/pktpgo.bundle --out elsewhere
    cmp out/bin/app elsewhere/bin/app || die "the bundle gave another binary"

    sed -i '1a\\n\n' project/app.c
    exits 0 build project --max-stale 100
    says 'lacks the guided code for .*60 bytes at app.c:12'
    every_size out/bin/app
}

# It folds a guard whose arms are both memcpy.
case_guards_survive_clang_22() {
    need clang-22
    spread_call
    exits 0 run project --cc clang-22 --copy guided --train '{build}/app 76' --no-explain \
        --guide-budget 100
    grep -q 'return pktcpy_libc' out/guided/pktpgo_guided.h || die "the budget was not kept"
    holds '.variants[0].guards == {planned: 1, found: 1, missing: []}'
    objdump -d --disassemble=copy_packet out/bin/app >code
    grep -qE 'cmp.*0x4c' code || die "the binary has no test for 76 bytes"
}

case_every_kind_of_call() {
    fixture calls
    exits 0 run project --cc "$cc" --copy guided --train '{build}/app 60' --no-explain
    # Only the call through a pointer is out of reach.
    holds '.variants[0].guards == {planned: 3, found: 2, missing: ["60 bytes at source/app.cpp:23"]}'
    every_size out/bin/app
}

run_case "$@"
