# shellcheck shell=bash
# SPDX-License-Identifier: BSD-3-Clause
# What the tests of pktpgo upstream share.
# shellcheck source=tests/e2e/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/../e2e/lib.sh"

findings=out/upstream/findings.json

# stand_in NAME CODE: ./NAME/gcc is GCC, after some shell code that may change its arguments.
stand_in() {
    mkdir "$1"
    printf '#!/bin/sh\n%s\nexec %s "$@"\n' "$2" "$(command -v gcc)" >"$1/gcc"
    chmod +x "$1/gcc"
}

# For a stand-in: the actual program reports that many nanoseconds, and the expected one 1.
reporting() {
    printf '#include <stdio.h>\n#define printf(...) printf("ns/copy %%d\\n", FIGURE)\n' >figure.h
    echo "case \$* in *expected*) figure=1 ;; *) figure=$1 ;; esac"
    echo "case \$* in *test.c*) set -- -include $PWD/figure.h -DFIGURE=\$figure \"\$@\" ;; esac"
}

# answers PROBE RESULT...: the results, in the table's order of compilers.
answers() {
    local IFS=,
    holds "any(.probes[]; .name == \"$1\" and ([.answers[].result] | join(\",\")) == \"${*:2}\")" \
        "$findings"
}

# alone FINDING STATUS [NAME=VALUE]...: its repro.sh, with nothing beside it, leaves nothing.
alone() {
    local status=0
    mkdir alone
    cp "out/upstream/$1/repro.sh" alone
    (cd alone && env "${@:3}" ./repro.sh) >said 2>&1 || status=$?
    ((status == $2)) || die "$1/repro.sh exited with $status, not $2"
    rm alone/repro.sh
    rmdir alone
}

# drafted FINDING PATTERN...: its report has a line for each.
drafted() {
    for pattern in "${@:2}"; do
        grep -qE -- "$pattern" "out/upstream/$1/report.md" || die "$1 does not say: $pattern"
    done
}
