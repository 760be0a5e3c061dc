/* SPDX-License-Identifier: BSD-3-Clause */
/* A user of pktcpy.h in the common subset of C89 and C++98, built as a shared library and, with
 * -DPROGRAM, as a program that links to it. Its small buffers invite false overflow warnings. */
#include "pktcpy.h"

#include <string.h>

int library_copies(size_t n);

static int copies(size_t n)
{
    const char text[24] = "a frame of a few bytes.";
    char first[24], second[24], third[24], fourth[24], fifth[24];
    struct pktcpy_copy copy;

    pktcpy_fill(first, '.', sizeof(first));
    pktcpy_fill(second, '.', n);
    pktcpy_between(first, text, n, 16, 32);
    pktcpy(first, text, n);
    pktcpy_dispatch(second, first, n);
    pktcpy_stream(third, second, n);
    pktcpy(fourth, third, sizeof(fourth));
    copy.dst = fifth;
    copy.src = fourth;
    copy.n = n;
    pktcpy_prefetch(fourth, n);
    pktcpy_burst(&copy, 1);
    return memcmp(fifth, text, sizeof(text)) == 0;
}

#ifdef PROGRAM
static volatile size_t size = 24;
static int copied_before_main;

__attribute__((constructor)) static void copy_before_main(void)
{
    copied_before_main = copies(size);
}

int main(void)
{
    return copied_before_main && copies(size) && library_copies(size) ? 0 : 1;
}
#else
int library_copies(size_t n)
{
    return copies(n);
}
#endif
