/* SPDX-License-Identifier: BSD-3-Clause */
/* Usage: compare SEED
 * Compares the copies that generate.c made with memcpy, and sees which of them reach libc.
 * Link with --wrap=memcpy. */
#include "calls.h"
#include "pktcpy.h"

#include <stdio.h>
#include <stdlib.h>

#ifdef __OPTIMIZE__
#define IS_OPTIMISED true
#else
#define IS_OPTIMISED false
#endif

static volatile unsigned long libc_calls;

void *__real_memcpy(void *dst, const void *src, size_t n);
void *__wrap_memcpy(void *dst, const void *src, size_t n);

void *__wrap_memcpy(void *dst, const void *src, size_t n)
{
    libc_calls++;
    return __real_memcpy(dst, src, n);
}

static bool reaches_libc(const struct routine *site, size_t n)
{
    const unsigned long before = libc_calls;

    guarded_check(site, n, 0, 0);
    return libc_calls != before;
}

static void check_site(const struct routine *site)
{
    for (size_t n = 0; n <= EVERY_SIZE_UP_TO; n++)
        for (int i = 0; i < 4; i++) {
            guarded_check_edges(site, n, lrand48() % ALIGNMENTS);
            guarded_check(site, n, lrand48() % ALIGNMENTS, lrand48() % ALIGNMENTS);
        }
    for (int i = 0; i < 20; i++)
        guarded_check_edges(site, lrand48() % 65536, lrand48() % ALIGNMENTS);
}

static bool guard_survived(const struct step *step)
{
    const size_t limit = pktcpy_limit(PKTCPY_INLINE_MAX, PKTCPY_WIDTH);

    for (size_t n = step->low; n <= step->high && n <= limit; n++)
        if (reaches_libc(step->site, n)) {
            printf("%s calls libc for %zu bytes, which it should copy inline\n", step->site->name,
                   n);
            return false;
        }
    return true;
}

int main(int argc, char **argv)
{
    size_t sites = 0, steps = 0;

    srand48(argc > 1 ? strtol(argv[1], NULL, 10) : 1);
    guarded_set_up();
    for (; SITES[sites].name; sites++)
        check_site(&SITES[sites]);
    if (!reaches_libc(&SITES[0], 60)) {
        puts("the first site has the compiler's own code, yet its call of libc was not seen");
        return 1;
    }
    for (; STEPS[steps].site; steps++)
        if (IS_OPTIMISED && !guard_survived(&STEPS[steps]))
            return 1;
    printf("%zu sites are right, with %zu guards\n", sites, steps);
    return steps < sites / 2;
}
