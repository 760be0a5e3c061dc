/* SPDX-License-Identifier: BSD-3-Clause */
/* A machine on which a workload's commands run. */
#pragma once

#include "base/process.h"
#include "host/noise.h"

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
