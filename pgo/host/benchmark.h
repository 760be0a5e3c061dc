/* SPDX-License-Identifier: BSD-3-Clause */
/* A workload's benchmark on one build, which gives a figure each time that it is asked. */
#pragma once

#include "host/invocation.h"

typedef struct {
    Invocation *invocation;
    const char *command;
    Process *server; /* NULL if each figure is a run of its own */
} Benchmark;

/* command is the workload's 'serve' or 'bench', or a peer's. */
Benchmark *benchmark_start(Invocation given, const char *command, GError **error);
void benchmark_free(void *benchmark);

/* What a server says of itself once it is ready; "" for a command. A failure shows the log. */
const char *benchmark_await_ready(const Benchmark *benchmark, GError **error);

/* A figure above 0. A failure shows the log. */
gboolean benchmark_measure(const Benchmark *benchmark, double *figure, GError **error);

/* Asks a server for one slice of that length, and waits at most limit seconds. which is a study's
 * case, or -1. */
gboolean server_run_slice(Process *server, double limit, double seconds, gint which, double *figure,
                          GError **error);
