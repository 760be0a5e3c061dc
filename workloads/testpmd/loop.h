/* SPDX-License-Identifier: BSD-3-Clause */
/* A fixed set of packets that circles between testpmd's virtio-user port and a vhost back end. */
#ifndef TESTPMD_LOOP_H
#define TESTPMD_LOOP_H

#include <glib.h>

struct loop_setup {
    const char *testpmd;
    char **back_end;     /* argv with $SOCKET and $CPU in it; NULL for testpmd's net_vhost */
    const char *scratch; /* where the socket's folder is made */
    int front_cpu, back_cpu;
    gboolean one_core; /* both ends in one testpmd thread */
    gboolean packed, mergeable, in_order;
    guint queue_pairs;
    guint segment_size; /* packet bytes in one mbuf */
    const GArray *sizes;
    guint32 seed;
};

typedef struct Loop Loop;

/* Returns once packets have gone round. No file is left by then. */
Loop *loop_start(const struct loop_setup *setup, GError **error);

/* Packets a second that come back to the front end, over the next `microseconds`. */
gboolean loop_measure(Loop *loop, guint64 microseconds, guint64 *rate, GError **error);

/* Packets that have come back so far. */
gboolean loop_count(Loop *loop, guint64 *packets, GError **error);

/* Empties the loop, and fails unless every packet and byte that was sent has arrived. */
gboolean loop_drain(Loop *loop, GError **error);

gboolean loop_check_alive(Loop *loop, GError **error);
void loop_pause(Loop *loop);
void loop_resume(Loop *loop);

/* Lets both ends exit in good order; loop_free() alone kills them. */
void loop_terminate(Loop *loop);
void loop_free(Loop *loop);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Loop, loop_free)

#endif
