#!/bin/bash
# SPDX-License-Identifier: BSD-3-Clause
# pktpgo-cc, in front of a compiler that only prints its arguments.
set -euo pipefail

wrapper=$(realpath "$1")
work=$(realpath "$(mktemp -d)")
trap 'rm -rf "$work"' EXIT
mkdir -p "$work/build/meson-private" "$work/project/hot"
cd "$work/build"
cat >../show <<'END'
#!/bin/sh
for word; do case $word in @*) tr '\n' ' ' <"${word#@}" ;; *) printf '%s ' "$word" ;; esac; done
END
chmod +x ../show
printf '%s\n' 'format 1' "source $work/project" "support $work" 'stage use' 'only hot' \
    'scoped -fscoped' 'copy -DCOPY' 'link -flink' >rules

# gives PATTERN ARGUMENT...
gives() {
    local said
    said=$("$wrapper" --rules="$work/build/rules" "$work/show" "${@:2}" 2>&1) || true
    # shellcheck disable=SC2053 # it is a pattern
    [[ $said == $1 ]] || { echo "for '${*:2}' it gave: $said" && exit 1; }
}

gives '-I*/redirect -c .source/hot/a.c -o a.o *-fscoped -DCOPY *' -c ../project/hot/a.c -o a.o
gives '!(*-fscoped*|*-DCOPY*)' -c ../project/hotel/a.c -o a.o
gives 'a.o -o app -flink ' a.o -o app
gives '--version ' --version
gives '-E ../project/hot/a.c -o a.i ' -E ../project/hot/a.c -o a.i
gives '-c a.s.x -o a.o ' -c a.s.x -o a.o
gives '-c .source/hot/a.S -o a.o -fdebug-prefix-map=!(*-fscoped*)' -c ../project/hot/a.S -o a.o
gives '-c t.c -o meson-private/t.o ' -c t.c -o meson-private/t.o
(cd meson-private && gives '-c t.c -o t.o ' -c t.c -o t.o)

echo "'-DTEXT=two words' @inner" >outer
echo '-c ../project/hot/a\ b.c -o a.o' >inner
gives '*"-DTEXT=two words" "-c" ".source/hot/a b.c" *"-fscoped"*' @outer
echo @loop >loop
gives '*includes itself*' @loop
echo 'format 2' >rules
gives '*newer pktpgo*' -c a.c -o a.o
