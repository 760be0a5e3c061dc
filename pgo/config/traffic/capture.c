/* SPDX-License-Identifier: BSD-3-Clause */
/* Counts a capture's packets, and judges how it ended. libpcap reads those of a pcap file. */
#include "histogram.h"
#include "readers.h"

#include <pcap/pcap.h>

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

Traffic *capture_read_pcap(FILE *file, GError **error)
{
    Capture capture = {.traffic = histogram_new("pcap")};
    char problem[PCAP_ERRBUF_SIZE] = "";
    pcap_t *pcap = pcap_fopen_offline(file, problem);
    struct pcap_pkthdr *header;
    const u_char *data;
    int status = PCAP_ERROR;

    while (pcap && (status = pcap_next_ex(pcap, &header, &data)) == 1)
        capture_count(&capture, header->len);

    gboolean truncated = status == PCAP_ERROR && feof(file);
    const char *damage = pcap ? pcap_geterr(pcap) : problem;
    Traffic *traffic = capture_finish(&capture, truncated,
                                      status == PCAP_ERROR && !truncated ? damage : NULL, error);

    if (pcap)
        pcap_close(pcap);
    else
        fclose(file);
    return traffic;
}
