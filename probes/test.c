/* SPDX-License-Identifier: BSD-3-Clause */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "sizes.h"

#include "copy.c"

/* Trains and times copy(). The argument seeds the order of the sizes and the buffers' offset. */
int main(int argc, char **argv)
{
    static const int mix[][2] = {SIZES};
    static int sizes[65536]; /* too many for a branch predictor to learn */
    static _Alignas(64) char from[LARGEST + 8192], to[LARGEST + 8192];
    srand(argc > 1 ? atoi(argv[1]) : 1);
    for (int i = 0; i < 65536; i++)
        for (int k = 0, pick = rand() % 10000; pick >= 0; pick -= mix[k++][1])
            sizes[i] = mix[k][0];
    char *shifted = to + rand() % 64 * 64;
    double copies = 0;
    const clock_t start = clock();
    for (; clock() - start < CLOCKS_PER_SEC / 100; copies += 65536)
        for (unsigned i = 0; i < 65536; i++)
            copy(shifted + i % 32 * 64, from + i % 32 * 64, sizes[i]);
    printf("ns/copy %.3f\n", 1e9 * (clock() - start) / CLOCKS_PER_SEC / copies);
    return 0;
}
