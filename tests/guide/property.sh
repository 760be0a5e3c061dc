#!/bin/bash
# SPDX-License-Identifier: BSD-3-Clause
# Generated copies equal memcpy, and keep their guards.
# Usage: property.sh GENERATE SEED COMPILER [FLAG]...
set -euo pipefail

here=$(dirname "$(realpath "$0")")
generate=$1 seed=$2
shift 2
if ! command -v "$1" >/dev/null; then
    echo "skipped: $1 is not installed"
    exit 77
fi
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

"$generate" "$seed" "$scratch"
"$@" -Wall -Wextra -Werror -U_FORTIFY_SOURCE -I"$here" -I"$here/../../src/copy" "$scratch/calls.c" \
    "$here/compare.c" "$here/../copy/guarded.c" -Wl,--wrap=memcpy -o "$scratch/compare"
"$scratch/compare" "$seed"
