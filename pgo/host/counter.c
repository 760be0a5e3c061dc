/* SPDX-License-Identifier: BSD-3-Clause */
#include "host/counter.h"

#include <math.h>

/* A table of statistics may match several times, as for each port. Its last match counts. */
#define ONE_PRINTING_SECONDS 0.05

/* The time before the first packet is set-up. */
void counter_note(Counter *counter, double time, double total)
{
    if (!(total > 0) || total == counter->last.total)
        return;
    if (counter->readings == 0 || time - counter->began > ONE_PRINTING_SECONDS) {
        counter->fell |= counter->last.total < counter->settled;
        counter->settled = counter->last.total;
        counter->readings++;
        counter->began = time;
    }
    counter->last = (Reading){time, total};
    if (counter->readings == 1)
        counter->first = counter->last;
}

double counter_rate(const Counter *counter, GError **error)
{
    if (counter->readings < 2)
        (void)fail(error,
                   "a counter's rate needs two readings above 0 that differ, and it gave %u; "
                   "raise --bench-for, or have the program print more often",
                   counter->readings);
    else if (counter->fell || counter->last.total < counter->settled)
        (void)fail(error, "its metric fell, so it is no running total; leave out --counter");
    else
        return (counter->last.total - counter->first.total) /
               (counter->last.time - counter->first.time);
    return NAN;
}
