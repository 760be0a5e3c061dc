/* SPDX-License-Identifier: BSD-3-Clause */
/* Counts a capture's packets, and judges how it ended. */
#include "capture.h"

#include "histogram.h"

void capture_count(Capture *capture, guint32 wire_length)
{
    if (wire_length == 0 || wire_length > TRAFFIC_MAX_SIZE)
        capture->impossible++;
    else
        histogram_add(capture->traffic, wire_length, 1);
}

Traffic *capture_finish(Capture *capture, gboolean truncated, const char *damage, GError **error)
{
    g_autoptr(Traffic) traffic = g_steal_pointer(&capture->traffic);

    if (damage) {
        (void)fail(error, "the capture is damaged after %.0f packets: %s; capture it again",
                   traffic->total, damage);
        return NULL;
    }
    if (truncated)
        histogram_warn(traffic, "the capture is truncated after %.0f whole packets",
                       traffic->total);
    if (capture->impossible > 0)
        histogram_warn(traffic,
                       "%" G_GUINT64_FORMAT " packets are left out for a length of 0 or over %d",
                       capture->impossible, TRAFFIC_MAX_SIZE);
    if (traffic->total == 0) {
        (void)fail(error, "%s; capture some traffic and try again",
                   traffic->warning ? traffic->warning : "the capture holds no packets");
        return NULL;
    }
    return g_steal_pointer(&traffic);
}
