/* SPDX-License-Identifier: BSD-3-Clause */
/* Reads pcap files, through libpcap. */
#include "capture.h"
#include "histogram.h"
#include "readers.h"

#include <pcap/pcap.h>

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
