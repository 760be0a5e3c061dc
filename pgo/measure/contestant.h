/* SPDX-License-Identifier: BSD-3-Clause */
/* One launch of one build on one workload, which gives a figure each time that it is asked. */
#ifndef PGO_MEASURE_CONTESTANT_H
#define PGO_MEASURE_CONTESTANT_H

#include "host/invocation.h"

typedef struct {
    Invocation *invocation;
    const char *command;
    Process *server; /* NULL if each figure is a run of its own */
    char *note;      /* what a server said of itself when it was ready */
} Contestant;

/* Takes the invocation over. command is the workload's 'serve' or 'bench', or a peer's. */
Contestant *contestant_start(Invocation *invocation, const char *command, GError **error);
void contestant_free(Contestant *contestant);

gboolean contestant_await_ready(Contestant *contestant, GError **error);

/* A figure above 0. A failure shows the log. */
gboolean contestant_measure(Contestant *contestant, double *figure, GError **error);

/* Asks a workload's server for one slice of that length, and waits at most limit seconds. */
gboolean server_run_slice(Process *server, double limit, double seconds, double *figure,
                          GError **error);

#endif
