/* SPDX-License-Identifier: BSD-3-Clause */
/* Usage: callers UNKNOWN...
 * Runs the generated callers with each value of `unknown`, and compares with memcpy or memset.
 * A caller's name is printed first, so that the last line tells which one crashed. */
#include "callers.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MOST_CALLERS 4096
#define BACKGROUND 0xee

size_t unknown;

/* Volatile, so that even with LTO the expected size is worked out at run time. */
static const struct caller *volatile callers[MOST_CALLERS];
static size_t count;

void *pktpgo_sites_copy(void *dst, const void *src, size_t n, unsigned flags);

/* Stands in for the recorder. */
void *pktpgo_sites_copy(void *dst, const void *src, size_t n, unsigned flags)
{
    (void)flags;
    return memmove(dst, src, n);
}

void add_caller(const struct caller *caller)
{
    if (count == MOST_CALLERS)
        abort();
    callers[count++] = caller;
}

static int is_right(const struct caller *caller)
{
    static char expected[BUFFER_SIZE];
    char *dst = caller->to + caller->to_offset;
    const char *src = caller->from + caller->from_offset;
    const size_t n = caller->size(dst, src);

    printf("%s: %zu bytes, unknown = %zu\n", caller->name, n, unknown);
    fflush(stdout);
    for (size_t i = 0; i < BUFFER_SIZE; i++)
        caller->from[i] = (char)(lrand48() % BACKGROUND);
    memset(caller->to, BACKGROUND, BUFFER_SIZE);
    memset(expected, BACKGROUND, BUFFER_SIZE);
    if (caller->fills)
        memset(expected + caller->to_offset, FILL_BYTE, n);
    else
        memcpy(expected + caller->to_offset, src, n);
    return caller->run() == dst && memcmp(caller->to, expected, BUFFER_SIZE) == 0;
}

int main(int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        unknown = strtoul(argv[i], NULL, 10);
        for (size_t j = 0; j < count; j++)
            if (!is_right(callers[j]))
                return 1;
    }
    puts("all are right");
    return argc < 2 || count == 0;
}
