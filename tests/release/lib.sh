# shellcheck shell=bash
# SPDX-License-Identifier: BSD-3-Clause
# What the tests of a release share with record.sh, which had that release write the stored files.
PKTPGO=$(realpath -s "$PKTPGO")
# shellcheck source=tests/e2e/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/../e2e/lib.sh"

stored=$root/tests/release/0.1.0
tools=$(dirname "$PKTPGO")
cpu=$(grep -oP '^Cpus_allowed_list:\s*\K\d+' /proc/self/status)

skip() {
    echo "$*"
    exit 77
}

quietly() {
    "$@" >said 2>&1 || die "$*"
}

# restore PATH [TO]: copies what is stored, and fills in its placeholders.
restore() {
    local to=${2:-$(basename "$1")}
    cp -r "$stored/$1" "$to"
    { grep -rlZE '@(WORK|TOOLS|CPU)@' "$to" || true; } |
        xargs -0r sed -i "s|@WORK@|$work|g; s|@TOOLS@|$tools|g; s|@CPU@|$cpu|g"
}

# Makes ./project. An empty sysfs keeps a hybrid CPU from adding workloads.
project() {
    [[ $(uname -m) == x86_64 ]] || skip "the stored project is for x86-64"
    restore project
    mkdir -p sysfs
    export NOTES=$work/notes PKTPGO_SYSFS=$work/sysfs
}

project_without_file() {
    project
    rm project/pktpgo.ini
}

# A run that has all its settings from the command line.
run_by_options() {
    exits 0 run project --out=out --cc gcc --copy rte --target app --only fast -Dgreeting=typed \
        -D b_ndebug=true --native-file project/native.ini --drop-fortify --shrink-untrained \
        --max-stale 1 --check 'sh project/mock.sh check {build}' --retrain --timeout 300 \
        --train '{build}/app 64 1500' --weight 2 --cpus "$cpu" \
        --bench 'sh project/mock.sh cost {build} && {build}/app 1500' --metric 'cost (\d+)' \
        --unit ns --lower-is-better --measure-for 0 --keep-layout --fail-if-slower --explain "$@"
}

# One finding that has a cost, and one that has none.
run_upstream() {
    exits 0 upstream --cc gcc --probe fortify,weighted-merge
}

# has_profile PROGRAM: by its machine code, and not by pktpgo's word. See project/fast/forward.c.
has_profile() {
    (($(objdump -d "$1" | grep -c 0x5eed1234) > 1))
}

# is_tuned PROGRAM: it was built with a profile, and copies correctly.
is_tuned() {
    has_profile "$1" || die "$1 was built without its profile"
    "$1" 1 60 64 590 1514 >/dev/null || die "$1 copies wrongly"
}

# need_compiler PROGRAM BUNDLE: a profile fits only the version that it was trained with.
need_compiler() {
    local here trained
    need "$1"
    here=$("$1" -dumpfullversion -dumpversion)
    trained=$(jq -r '.contents.builds[0].compiler.version' "$2")
    [[ $here == "$trained" ]] || skip "the stored profile is of $1 $trained, and this is $here"
}

# keeps_members OLD NEW [FILTER]: after the jq filter, NEW has each path of OLD, with its type.
# Where OLD has null, any type will do. A buffer's offset is a figure, which moves with the link.
keeps_members() {
    local lost
    lost=$(jq -rn --slurpfile old "$1" --slurpfile new "$2" '
        def unkeyed: if type == "object" and has("source_offsets") then
            (.source_offsets, .destination_offsets) |= [.[]] else . end;
        def members: '"${3:-.}"' | walk(unkeyed) | [paths as $path |
            [($path | map(if type == "number" then "[]" else ".\(.)" end) | add), (getpath($path) | type)]];
        ($new[0] | members | . + map([.[0], "null"]) | unique) as $kept |
        ($old[0] | members | unique) as $promised |
        if $promised == [] then "everything: nothing is stored" else ($promised - $kept)[] | join(": ") end')
    [[ -z $lost ]] || die "$2 lacks members that $1 has:"$'\n'"$lost"
}
