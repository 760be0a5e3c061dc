/* SPDX-License-Identifier: BSD-3-Clause */
/* What kind of code a copy became. */
#pragma once

#include "explain/code.h"

typedef enum {
    KIND_VECTOR = 1 << 0,
    KIND_SCALAR = 1 << 1,
    KIND_LOOP = 1 << 2,
    KIND_REP_MOVS = 1 << 3,
    KIND_LIBC = 1 << 4,
    KIND_FORTIFIED = 1 << 5,
    KIND_HELPER = 1 << 6, /* a call of a copy routine that was meant to be inlined */
    KIND_INDIRECT = 1 << 7,
    KINDS_OF_MOVE = KIND_VECTOR | KIND_SCALAR,
} Kind;

typedef struct {
    guint kinds;        /* none if it cannot be told */
    guint width;        /* of the widest vector move, in bytes */
    GPtrArray *guards;  /* of guint, the sizes that the code tests for */
    const char *helper; /* the one that it calls, or NULL */
} Shape;

/* sizes is the site's histogram, which tells a guard from other comparisons. A guard that is marked
 * as another line's is added to the excerpt. */
Shape shape_of(Excerpt *excerpt, const Histogram *sizes);

/* Sets kinds, width, guards and summary, and no more. */
Emitted *shape_describe(const Shape *shape);

/* Whether a function is DPDK's or pktcpy's copy routine, or a part of one. */
gboolean is_copy_helper(const char *function);
