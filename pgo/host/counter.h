/* SPDX-License-Identifier: BSD-3-Clause */
/* The rate of a running total, from the times at which a program printed it. */
#pragma once

#include "base/common.h"

typedef struct {
    double time, total;
} Reading;

/* All zeros is one that has seen nothing. */
typedef struct {
    Reading first, last;
    guint readings;
    double began;   /* when the program began to print the last of them */
    double settled; /* the total of the one before the last */
    gboolean fell;
} Counter;

/* total is the latest that the program has printed, or NAN. */
void counter_note(Counter *counter, double time, double total);

/* For each second; NAN if it cannot be told. */
double counter_rate(const Counter *counter, GError **error);
