/* SPDX-License-Identifier: BSD-3-Clause */
/* What else went on in the machine while it measured. */
#pragma once

#include "base/cpus.h"
#include "model/report.h"

/* Seconds so far, summed over CPUs. */
typedef struct {
    double all, busy, stolen;
    double ours; /* of pktpgo and the programs that it ran */
} Usage;

/* From the text of /proc/stat. */
Usage usage_parse(const char *stat, const cpu_set_t *cpus);
Usage usage_now(void);

/* Notes them in the description of the machine, and
 * warns of each that spoils a measurement. */
void noise_judge(Usage before, Usage after, Machine *machine);
