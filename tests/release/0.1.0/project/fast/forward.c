/* SPDX-License-Identifier: BSD-3-Clause */
/* In quotes it is found beside this file, which a recipe has a rule of its own for. */
#ifdef QUOTED
#include "rte_memcpy.h"
#else
#include <rte_memcpy.h>
#endif

static unsigned stamp(unsigned sum)
{
    return sum ^ 0x5eed1234;
}

/* Only a profile tells where this points. With one, stamp's constant is in the program twice. */
unsigned (*volatile hook)(unsigned) = stamp;

__attribute__((noinline)) unsigned forward(char *to, const char *from, size_t size, unsigned sum)
{
    rte_memcpy(to, from, size);
    return hook(sum) + 1;
}
