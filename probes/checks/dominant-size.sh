# SPDX-License-Identifier: BSD-3-Clause
# shellcheck shell=sh disable=SC2154,SC2086
pgo actual
guards actual $top && absent "$top bytes get a guard and inline moves"
pgo control -DTOP=64
guards control 64 || untested "even a dominant size of 64 gets no guard, so sizes are not profiled"
pgo expected -DEXPECTED
guards expected $top || untested "even by hand, $top bytes are not copied inline"
differs "64 bytes get a guard, and $top bytes do not"
