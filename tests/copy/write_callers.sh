#!/bin/bash
# SPDX-License-Identifier: BSD-3-Clause
# Prints, for each routine named, a caller in C whose size and addresses the compiler can partly
# work out. Usage: write_callers.sh SEED ROUTINE...
set -euo pipefail

seed=$1 state=$1
shift

# roll NAME LIMIT. Not $RANDOM, whose sequence depends on the version of Bash.
roll() {
    state=$(((state * 1103515245 + 12345) % 2147483648))
    printf -v "$1" %d $((state / 256 % $2))
}

# pick NAME CHOICE...
pick() {
    local index
    roll index $(($# - 1))
    printf -v "$1" %s "${*:index+2:1}"
}

# Sets size to an expression in dst, src and k, of at most 9000.
choose_size() {
    local p x m c
    pick p dst dst src
    pick x "(size_t)$p" "(size_t)$p" "(size_t)$p" k "((size_t)$p + k)"
    pick m 2 8 32 32 64 64 64 128 128 256 512 4096
    pick c 1 4 14 32 60 64 128 250 1500
    pick size "($m - $x % $m) % $m" "-$x & ($m - 1)" "$x & ($m - 1)" "$m - $x % $m" \
        "$c + $x % $m" "$x % $c" "($x >> 3) % $m" "$x & $m" "(unsigned char)$x" \
        "$x % $m ? $c : $m" "k < $c ? k : $c" "(size_t)(dst - src) % $m" \
        "(size_t)((char *)(($x + $m) & -(size_t)$m) - (char *)$x)" k "$c"
}

# choose_call ROUTINE: sets call, and narrows size to what the routine allows.
choose_call() {
    local low span line
    call="$1(dst, src, n)"
    case $1 in
    pktcpy_fill) call="$1(dst, FILL_BYTE, n)" ;;
    pktcpy_between)
        pick low 0 1 4 16 32 60 129 257 2049
        pick span 0 3 31 64 200 1400
        size="$low + ($size) % ($span + 1)" call="$1(dst, src, n, $low, $low + $span)"
        ;;
    pktcpy_unrolled)
        pick size 14 64 256 590 1500 2048 2049
        call="$1(dst, src, $size)"
        ;;
    pktpgo_guided)
        # The sites of tests/guide/generate.c.
        roll line 30
        call=${call/pktpgo_guided/guided_calls_line$((line + 1))}
        ;;
    esac
}

# choose_passing DST SRC K: sets the way in which these reach the function that copies.
choose_passing() {
    local way fields='char *dst = r.dst; const char *src = r.src; size_t k = r.k;'
    pick way plain plain plain integers value reference
    case $way in
    plain) parameters='char *dst, const char *src, size_t k' arguments="$1, $2, $3" unpack= ;;
    integers)
        parameters='size_t d, size_t s, size_t k' arguments="(size_t)($1), (size_t)($2), $3"
        unpack='char *dst = (char *)d; const char *src = (const char *)s;'
        ;;
    value) parameters='struct request r' arguments="(struct request){$1, $2, $3}" unpack=$fields ;;
    reference)
        parameters='const struct request *r' arguments="&(struct request){$1, $2, $3}"
        unpack=${fields// r./ r->}
        ;;
    esac
}

# write_caller NAME ROUTINE
write_caller() {
    local size call parameters arguments unpack alignment to from k kind again
    pick alignment 1 1 16 32 64
    pick to 0 1 8 8 24 63 64 100
    pick from 0 3 8 32 77
    pick k 0 1 14 32 60 200 256 1500 2048 9000 unknown unknown unknown
    pick kind '__attribute__((noinline))'{,,,} '' inline 'inline __attribute__((always_inline))'
    # A second call, with other constants, leaves the function to be cloned for each or for neither.
    pick again 0 0 'unknown == 9001'
    choose_size
    choose_call "$2"
    choose_passing "to_$1 + $to" "from_$1 + $from" "$k"
    cat <<END

/* begin $1 */
static char to_$1[BUFFER_SIZE] __attribute__((aligned($alignment))), from_$1[BUFFER_SIZE];
static $kind void *copy_$1($parameters)
{
    $unpack
    const size_t n = $size;
    return $call;
}
static void *run_$1(void)
{
    return $again ? copy_$1(${arguments//+/+ 5 +}) : copy_$1($arguments);
}
static size_t size_$1(char *dst, const char *src)
{
    const size_t k = $k;
    return $size;
}
__attribute__((constructor)) static void add_$1(void)
{
    static const struct caller caller = {
        "$1", run_$1, to_$1, from_$1, $to, $from, size_$1, $([[ $2 != *_fill ]] && echo 0 || echo 1)};
    add_caller(&caller);
}
/* end $1 */
END
}

number=0
for routine; do
    write_caller "${routine}_${seed}_$((number += 1))" "$routine"
done
