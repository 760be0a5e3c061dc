# SPDX-License-Identifier: BSD-3-Clause
# shellcheck shell=sh disable=SC2154,SC2086
pgo actual
guards actual $top && absent "the guard on $top bytes is kept"
pgo expected -DEXPECTED
guards expected $top || untested "even without the test for 0, $top bytes get no guard"
differs "the guard on $top bytes is lost when a test for 0 comes first"
