# SPDX-License-Identifier: BSD-3-Clause
# shellcheck shell=sh disable=SC2034,SC2154,SC2086
pgo actual
(CC=$OLD_CC PROFDATA='' && pgo expected) || exit
if guards expected $top && ! guards actual $top; then
    differs "only $OLD_CC has a guard on $top bytes"
elif calls_libc expected && ! calls_libc actual; then
    differs "only $OLD_CC calls memcpy"
elif calls_libc actual && ! calls_libc expected; then
    differs "only $OLD_CC copies every size inline"
fi
absent "the code is of the same kind as that of $OLD_CC, or has gained a guard"
