/* SPDX-License-Identifier: BSD-3-Clause */
/* Prints events, rates and totals, without depending on their reader. */
#include "report.h"

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <poll.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define READER_MILLISECONDS 5

/* Leaves the line out if it would block: packets matter more than a pipe that nobody reads. */
__attribute__((format(printf, 2, 3))) static void print_line(int fd, const char *format, ...)
{
    struct pollfd output = {.fd = fd, .events = POLLOUT};
    char line[PIPE_BUF];
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    /* Our own signals interrupt even a write to a terminal that has room. */
    for (size_t done = 0; line[done] != '\0';) {
        int ready = poll(&output, 1, READER_MILLISECONDS);
        ssize_t written = ready > 0 ? write(fd, line + done, strlen(line + done)) : ready;

        if (written > 0)
            done += written;
        else if (written == 0 || errno != EINTR)
            return;
    }
}

void report_event(const char *path, const char *line)
{
    print_line(STDERR_FILENO, "pktpgo-vhostd: %s: %s\n", path, line);
}

static struct traffic count_traffic(struct vhost_device *device)
{
    struct traffic traffic = {0};
    const struct vhost_queue *queue;

    for (unsigned i = 0; (queue = vhost_device_queue(device, i)); i++) {
        struct vhost_counters *sum = i == VHOST_TX_QUEUE(i / 2) ? &traffic.in : &traffic.out;
        struct vhost_counters counters = vhost_queue_counters(queue);

        sum->packets += counters.packets;
        sum->bytes += counters.bytes;
        sum->drops += counters.drops;
    }
    return traffic;
}

static struct vhost_counters since(struct vhost_counters now, struct vhost_counters then)
{
    return (struct vhost_counters){.packets = now.packets - then.packets,
                                   .bytes = now.bytes - then.bytes,
                                   .drops = now.drops - then.drops};
}

void report_rates(struct meter *meter, double seconds)
{
    struct traffic now = count_traffic(meter->device);
    struct vhost_counters in = since(now.in, meter->reported.in);
    struct vhost_counters out = since(now.out, meter->reported.out);

    meter->reported = now;
    if (in.packets + out.packets + in.drops + out.drops == 0)
        return;
    print_line(STDOUT_FILENO,
               "%s: in %.6f Mpps %.3f Gbit/s, out %.6f Mpps %.3f Gbit/s, %" PRIu64 " dropped\n",
               meter->path, in.packets / seconds / 1e6, in.bytes * 8 / seconds / 1e9,
               out.packets / seconds / 1e6, out.bytes * 8 / seconds / 1e9, in.drops + out.drops);
}

void report_totals(const struct meter *meter)
{
    struct traffic total = count_traffic(meter->device);

    print_line(STDOUT_FILENO,
               "%s: total in %" PRIu64 " packets, out %" PRIu64 " packets, %" PRIu64 " dropped\n",
               meter->path, total.in.packets, total.out.packets, total.in.drops + total.out.drops);
}
