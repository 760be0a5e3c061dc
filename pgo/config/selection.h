/* SPDX-License-Identifier: BSD-3-Clause */
/* Decides which workloads a run has: the project's own, those chosen, or the command line's. */
#pragma once

#include "config/request.h"

/* The workloads that a project offers. */
typedef struct {
    const GPtrArray *sections; /* [workload NAME] and [benchmark] in the project file; all named */
    const char *folder;        /* holds NAME.workload and NAME.kind files */
    const char *traffic_kind;  /* the kind that replays a capture or histogram, or NULL */
    const Strings *listed;     /* the default choice; none means every section */
} Catalogue;

GPtrArray *select_workloads(const Catalogue *catalogue, const Request *request, GError **error);
