/* SPDX-License-Identifier: BSD-3-Clause */
/* Checks a copy or fill between guard pages. A wrong result ends the program with a message. */
#ifndef TESTS_GUARDED_H
#define TESTS_GUARDED_H

#include <stdbool.h>
#include <stddef.h>

#define EVERY_SIZE_UP_TO 2100
#define ALIGNMENTS 64
#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

struct routine {
    const char *name;
    void *(*run)(void *dst, const void *src, size_t n);
    bool fills; /* with the source's first byte */
};

void guarded_set_up(void);

/* The end of some writable memory, where a guard begins. */
void *guarded_end(void);

/* Up to 64 KiB, at these distances from the guard below. */
void guarded_check(const struct routine *routine, size_t n, size_t to, size_t from);

/* Each buffer in turn touches the guard below and the guard above, while the other keeps that
 * distance from its own. */
void guarded_check_edges(const struct routine *routine, size_t n, size_t offset);

#endif
