/* SPDX-License-Identifier: BSD-3-Clause */
/* What the calls.c that generate.c writes gives to compare.c. Both lists end with zeros. */
#ifndef TESTS_GUIDE_CALLS_H
#define TESTS_GUIDE_CALLS_H

#include "../copy/guarded.h"

struct step {
    const struct routine *site;
    size_t low, high;
};

extern const struct routine SITES[];
extern const struct step STEPS[];

#define SITE(name, routine)                                                                        \
    static void *name(void *dst, const void *src, size_t n)                                        \
    {                                                                                              \
        return routine(dst, src, n);                                                               \
    }

#endif
