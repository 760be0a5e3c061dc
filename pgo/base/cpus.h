/* SPDX-License-Identifier: BSD-3-Clause */
/* CPUs, and the kinds of core that a hybrid processor has. */
#pragma once

#include "base/common.h"

#include <sched.h>

/* Those that this process may use. */
cpu_set_t cpus_allowed(void);

/* Reads a list such as "2,4-5". */
gboolean cpus_parse(const char *list, cpu_set_t *cpus);
/* The last CPUs of a set, as a list; all of them if count is 0. */
char *cpus_last(const cpu_set_t *cpus, guint count);

typedef struct {
    char name[24];
    cpu_set_t cpus;
} CoreType;

/* The CoreTypes among the allowed CPUs, the fastest first. None unless there are several. */
GArray *core_types(const cpu_set_t *allowed);
/* The same among the CPUs that this process may use. */
GArray *core_types_here(void);

/* The trimmed text of a file below /sys, or "". PKTPGO_SYSFS names another place for /sys. */
G_GNUC_PRINTF(1, 2) char *sysfs_read(const char *format, ...);
