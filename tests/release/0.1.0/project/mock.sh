# shellcheck shell=sh
# SPDX-License-Identifier: BSD-3-Clause
# Usage: sh mock.sh ROLE [BUILD [WORD]...]
# Plays a workload's commands, and notes each call in $NOTES. Its figures follow from the build's
# name, so that none depends on time. With $NOISE they vary a little, which gives intervals a width.
role=$1 variant=${2##*/}
shift $(($# < 2 ? 1 : 2))
echo "$role $variant $*" >>"$NOTES"

case $variant in
*.bolt) figure=200 ;;
*.order) figure=180 ;;
*.cspgo) figure=170 ;;
*.lto) figure=160 ;;
*.stringop-*) figure=150 ;;
*.guided.*) figure=140 ;;
*.cc.small) figure=137 ;;
*.cc.*) figure=125 ;;
*.rte.*) figure=110 ;;
*.cc) figure=80 ;;
*) figure=100 ;;
esac
case $variant in *wide*) figure=$((figure / 2)) ;; esac
noise=$((${NOISE:-0} * ($$ % 3)))
figure=$((figure + noise))

case $role in
rate) echo "rate 1" && echo "rate $figure" ;;
cost) echo "cost $((1100000 / figure))" ;;
serve | peer)
    [ "$role" = serve ] || figure=50
    echo ready
    while read -r request; do
        echo "$role $request" >>"$NOTES"
        echo "figure $figure"
    done
    ;;
study)
    printf 'case %s\n' 'old/hot 64' 'old/hot 256' 'new/hot 64' 'new/hot 256'
    echo ready
    while read -r _ _ index; do
        case $index in 2) figure=150 ;; 3) figure=60 ;; *) figure=100 ;; esac
        echo "figure $((figure + noise))"
    done
    ;;
esac
