/* SPDX-License-Identifier: BSD-3-Clause */
/* dpdk-testpmd, started without hugepages or a NIC and driven through its prompt. */
#ifndef TESTPMD_CONSOLE_H
#define TESTPMD_CONSOLE_H

#include "base/process.h"

#define ANSWER_SECONDS 30

/* Fails with a message, the program's role and its last output. */
#define fail_of(process, error, ...) (fail(error, __VA_ARGS__) || process_blame(process, error))

struct console_setup {
    const char *role;
    const char *program;
    const char *runtime_dir;
    int cpu;
    guint buffers;     /* the most mbufs that the rings can hold */
    guint buffer_size; /* packet bytes in one mbuf */
};

/* Sums over all ports. */
struct console_totals {
    guint64 rx_packets, tx_packets;
    guint64 rx_bytes, tx_bytes;
};

/* Starts a program on one CPU. DPDK programs keep their run-time files in `runtime_dir`. */
Process *console_start_program(const char *role, char **argv, int cpu, const char *runtime_dir,
                               GError **error);

/* Starts testpmd with no port; each port will send back what it receives.
 * Call console_await_prompt() next. */
Process *console_start(const struct console_setup *setup, GError **error);
gboolean console_await_prompt(Process *testpmd, GError **error);

/* Returns what testpmd prints up to its next prompt. */
char *console_ask(Process *testpmd, const char *command, GError **error);
gboolean console_run(Process *testpmd, GError **error, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Adds a virtual device, such as "net_vhost0,iface=PATH", as the next port. */
gboolean console_attach(Process *testpmd, const char *device, GError **error);

/* Holds for later ports too. testpmd takes it only with a port attached and none started. */
gboolean console_set_queues(Process *testpmd, guint queue_pairs, guint ring_size, GError **error);
gboolean console_start_port(Process *testpmd, guint port, GError **error);

gboolean console_read_totals(Process *testpmd, struct console_totals *totals, GError **error);

/* The packets a second that `port` receives over the next `microseconds`, by testpmd's clock. */
gboolean console_measure(Process *testpmd, guint port, guint64 microseconds, guint64 *rate,
                         GError **error);

#endif
