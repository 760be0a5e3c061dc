#!/bin/bash
# SPDX-License-Identifier: BSD-3-Clause
# Cold paths are functions of their own, unless the build asks for them to be inlined.
# Usage: cold_paths.sh COMPILER...
set -euo pipefail

compiler=("$@")
src=$(dirname "$(realpath "$0")")/../../src
object=$(mktemp)
trap 'rm -f "$object"' EXIT

# local_functions FILE [FLAG]
local_functions() {
    "${compiler[@]}" -O2 -Wall -Werror -D_GNU_SOURCE -I"$src"/{copy,pool} "${@:2}" \
        -c "$src/vhost/$1.c" -o "$object" && nm "$object" | sed -n 's/.* t \([a-z_]*\).*/\1/p'
}

for burst in enqueue dequeue; do
    outlined=$(local_functions $burst)
    inlined=$(local_functions $burst -DVHOST_INLINE_COLD_PATHS)
    for name in {split,packed}_{$burst,gather,use} "${burst}_one" log_write move_window; do
        if ! grep -qx "$name" <<<"$outlined" || grep -qx "$name" <<<"$inlined"; then
            echo "$name should be a function of $burst.c by default, and only then"
            exit 1
        fi
    done
done
