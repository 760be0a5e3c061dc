# SPDX-License-Identifier: BSD-3-Clause
# shellcheck shell=sh disable=SC2154,SC2086
build unprofiled
calls_libc unprofiled || untested "even without a profile, memcpy is not called"
# TOP changes only main's data, so the profile still fits, and the programs time the other size.
train actual -fprofile-generate
rebuild actual -DTOP=1500
uses_rep actual || absent "other sizes than $top do not go to rep movs"
train expected -fprofile-generate
rebuild expected -DTOP=1500 "$(libcall_option)"
calls_libc expected || untested "even with $(libcall_option), memcpy is not called"
differs "sizes that training never saw go to rep movs"
