# SPDX-License-Identifier: BSD-3-Clause
# shellcheck shell=sh disable=SC2154,SC2086
is_clang && untested "only GCC has gcov-tool"
find_gcov_tool
train actual -fprofile-generate
rm -f gcda-*/actual.gcda
run mkdir -p gcda-1 gcda-2
run cp actual.gcda gcda-1
run cp actual.gcda gcda-2
run "$GCOV_TOOL" merge -o gcda-equal gcda-1 gcda-2
echo "+ $GCOV_TOOL merge -w 2,1 -o gcda-weighted gcda-1 gcda-2"
"$GCOV_TOOL" merge -w 2,1 -o gcda-weighted gcda-1 gcda-2 >merge.txt 2>&1
status=$?
cat merge.txt
if [ $status -gt 128 ] || grep -q 'internal compiler error' merge.txt; then
    shows "gcov-tool crashed with status $status"
fi
[ -s gcda-weighted/actual.gcda ] || untested "gcov-tool wrote no profile; its status was $status"
absent "the weighted merge works"
