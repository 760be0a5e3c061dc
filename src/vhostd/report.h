/* SPDX-License-Identifier: BSD-3-Clause */
/* What the daemon prints: events on standard error, rates and totals on standard output. */
#ifndef VHOSTD_REPORT_H
#define VHOSTD_REPORT_H

#include "vhost_burst.h"

struct traffic {
    struct vhost_counters in, out; /* from the guest, and to it */
};

/* Set `path` and `device`, and zero the rest. */
struct meter {
    const char *path;
    struct vhost_device *device;
    struct traffic reported;
};

void report_event(const char *path, const char *line);

/* The rates over the `seconds` since the last call; nothing if the port was idle. */
void report_rates(struct meter *meter, double seconds);
void report_totals(const struct meter *meter);

#endif
