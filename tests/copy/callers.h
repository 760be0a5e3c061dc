/* SPDX-License-Identifier: BSD-3-Clause */
/* What callers.c gives to the files that write_callers.sh makes. */
#ifndef TESTS_COPY_CALLERS_H
#define TESTS_COPY_CALLERS_H

#include <stddef.h>

#define BUFFER_SIZE 12288
#define FILL_BYTE 0xf1

/* The arguments from which a caller works out its size. */
struct request {
    char *dst;
    const char *src;
    size_t k;
};

struct caller {
    const char *name;
    void *(*run)(void);
    char *to, *from; /* the whole buffers */
    size_t to_offset, from_offset;
    size_t (*size)(char *dst, const char *src);
    int fills;
};

/* No compiler knows it, and it differs between training and the run that follows. */
extern size_t unknown;

void add_caller(const struct caller *caller);

#endif
