#!/bin/sh
# SPDX-License-Identifier: BSD-3-Clause
# Stands in for the compiler, and gives each source the flags in pktpgo.rules. See README.md.
set -e
set -- @COMPILER@ "$@"

# Meson's tests of the compiler run elsewhere, and get the compiler as it is.
if [ ! -f build.ninja ] || [ ! -d meson-private ]; then
    exec "$@"
fi

here=$(dirname "$(readlink -f "$0")")
launcher=meson-private/pktpgo-cc
if [ ! -x $launcher ]; then
    # Several compiles may do this at once.
    # shellcheck disable=SC2086 # the variable may hold flags too
    ${CC_FOR_BUILD:-cc} -std=gnu11 -D_GNU_SOURCE -O1 -w "$here"/launcher/*.c -o $launcher.$$
    mv -f $launcher.$$ $launcher
fi
exec $launcher --rules="$here/pktpgo.rules" "$@"
