#!/bin/bash
# SPDX-License-Identifier: BSD-3-Clause
# The release's bundles, recipes and output folder still give programs that have their profile.
# shellcheck source=tests/release/lib.sh
source "$(dirname "$0")/lib.sh"

# built VARIANT...: these are the variants, and all of the profile went into each.
built() {
    holds "[.variants[].id] | sort == (\"$*\" | split(\" \") | sort)"
    holds 'all(.variants[]; .proof.matched == 1 and .dropped == null)'
    for variant; do
        is_tuned "out/builds/$variant/app"
    done
    is_tuned out/bin/app
}

# See project/fast/rte_memcpy.h.
has_own_copy() {
    (($(objdump -d "$1" | grep -c 0x7e57c0de) > 0))
}

# is_winner PROGRAM: it has the profile, another copy than rte_memcpy, and the last step.
is_winner() {
    is_tuned "$1"
    ! has_own_copy "$1" || die "the copy mode did not reach all of $1"
    readelf -S "$1" >sections
    grep -q bolt.org.text sections || die "BOLT did not rewrite $1"
}

need_steps() {
    need_compiler "$cc" "$stored/recipes/$cc/pktpgo.bundle"
    need llvm-bolt-19
    if [[ $cc == gcc ]]; then need ld.gold; else need ld.lld-19; fi
}

# build_modes MODE...: from GCC's bundle.
build_modes() {
    local variants=("${@/#/gcc.}")
    need_compiler gcc "$stored/bundles/gcc.bundle"
    project_without_file
    exits 0 build project --bundle "$stored/bundles/gcc.bundle" --copy "$(IFS=, && echo "$*")"
    built "${variants[@]/%/.train}"
    for mode; do
        if has_own_copy "out/builds/gcc.$mode.train/app"; then [[ $mode == rte ]]; else [[ $mode != rte ]]; fi ||
            die "the mode $mode has the wrong copy routine"
    done
}

case_rte_cc_and_guided() {
    build_modes rte cc guided
    holds '.variants[] | select(.copy == "guided") | .guards | .found > 0 and .missing == []'
    grep -q 'n == 60' out/guided/pktpgo_guided.h || die "the guide has lost its test for 60 bytes"
}

# This also fails if the branches of pktcpy.h have changed, so that GCC's old counts no longer fit.
case_pktcpy() {
    build_modes pktcpy
}

# GCC ties the counts of the dispatched routines to the folder that pktpgo is installed in, so under
# the release too they fit only where they were trained. The project's own counts fit anywhere.
case_dispatch() {
    need_compiler gcc "$stored/bundles/gcc.bundle"
    project_without_file
    exits 0 build project --bundle "$stored/bundles/gcc.bundle" --copy dispatch --max-stale 100
    holds '.variants[0].proof | .matched > 0.1 and all(.stale[]; test("^a function that has left"))'
    ! has_own_copy out/bin/app || die "the mode dispatch has the wrong copy routine"
}

case_clang_with_chosen_modes() {
    need_compiler clang-19 "$stored/bundles/clang-19.bundle"
    project_without_file
    exits 0 build project --bundle "$stored/bundles/clang-19.bundle" --copy rte,pktcpy
    built clang-19.{rte,pktcpy}.train
}

case_march() {
    need_compiler gcc "$stored/bundles/march.bundle"
    project_without_file
    exits 0 build project --bundle "$stored/bundles/march.bundle" --cc gcc --march x86-64,x86-64-v2
    built gcc+march-x86-64{,-v2}.cc.train
}

each_winner() {
    need_steps
    project_without_file
    local options=(--only fast --only app.c) winner=gcc.cc.train flag=-mstringop-strategy=libcall
    [[ $cc == gcc ]] || options=(-Dquoted=true) winner=$cc.guided.train flag=-ffunction-sections
    exits 0 build project --bundle "$stored/recipes/$cc/pktpgo.bundle" "${options[@]}"
    built "$winner"
    holds ".variants[0].flags | index(\"-flto\") and index(\"$flag\")"
    is_winner out/bin/app
}

each_recipe() {
    need_steps
    project_without_file
    mkdir out
    restore "recipes/$cc" out/recipe
    while read -r program; do
        [[ -x $program ]] || skip "the recipe names $program, which is not here"
    done < <(grep -ohE "/usr/[^' ]+" out/recipe/{native.ini,pktpgo.rules})
    quietly meson setup plain project --native-file out/recipe/native.ini
    quietly ninja -C plain app
    never_says warning
    is_winner plain/app
}

# The later stages take the project and its options from 'pktpgo train'.
case_trained_folder() {
    need_compiler gcc "$stored/trained/profiles/pktpgo.bundle"
    project_without_file
    restore trained out
    exits 0 build
    built gcc.{rte,cc}.mix
    [[ $(out/bin/app) == 'remembered, machine file 1'* ]] || die "an option or the native file is lost"
    [[ ! -e out/bin/extra ]] || die "--target is lost"
    grep -q '^check gcc.cc.mix' notes || die "--check is lost"
    exits 0 bench
    holds '.results[] | select(.variant == "gcc.cc.mix") | .ratio == 1.25'
    holds '[.workloads[] | select(.trained) | .weight] == [3, 1]'
}

run_case "$@"
