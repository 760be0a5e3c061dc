# SPDX-License-Identifier: BSD-3-Clause
# shellcheck shell=sh disable=SC2154,SC2086
build unprofiled
calls_libc unprofiled || untested "even without a profile, memcpy is not called"
pgo actual
uses_rep actual || absent "with a profile there is no rep movs"
pgo expected "$(libcall_option)"
calls_libc expected || untested "even with $(libcall_option), memcpy is not called"
differs "a profile turns the call of memcpy into rep movs"
