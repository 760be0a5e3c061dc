# SPDX-License-Identifier: BSD-3-Clause
# shellcheck shell=sh disable=SC2154,SC2086
all_guarded() { guards $1 $top && guards $1 $((top / 2)) && guards $1 $((top / 4)); }

is_clang || untested "only Clang has context-sensitive profiles"
pgo first
train context -fprofile-use=first.profdata -fcs-profile-generate
run "$PROFDATA" merge context.profraw first.profdata -o both.profdata
build actual -fprofile-use=both.profdata
all_guarded actual && absent "each inlined copy has a guard on its own size"
run "$PROFDATA" show --showcs --memop-sizes --function=copy both.profdata -o sizes.txt
for size in $top $((top / 2)) $((top / 4)); do
    grep -E "\[ *[0-2], *$size," sizes.txt || untested "the profile does not record the size $size"
done
pgo expected -DEXPECTED
all_guarded expected || untested "even with always_inline, the copies get no guards"
differs "the profile has each inlined copy's size, and the code has no guards"
