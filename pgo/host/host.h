/* SPDX-License-Identifier: BSD-3-Clause */
/* A machine on which a workload's commands run. */
#pragma once

#include "base/cpus.h"
#include "base/process.h"
#include "model/report.h"

/* Seconds so far, summed over CPUs. */
typedef struct {
    double all, busy, stolen;
    double ours; /* of pktpgo and the programs that it ran */
} Usage;

typedef struct {
    Process *(*start)(const ProcessSpec *spec, GError **error);
    /* Ends whatever the processes started there have left running. None may be open. */
    void (*end_strays)(void);
    /* An empty folder, whose path is short enough for a socket's; and its removal. */
    char *(*make_scratch)(GError **error);
    gboolean (*remove_scratch)(const char *path, GError **error);
    Machine *(*describe)(void);
    Usage (*usage)(void);
} Host;

extern const Host THIS_MACHINE;

/* From the text of /proc/stat. */
Usage usage_parse(const char *stat, const cpu_set_t *cpus);

/* Notes what else went on while it measured, and warns of what spoils a measurement. */
void noise_judge(Usage before, Usage after, Machine *machine);
