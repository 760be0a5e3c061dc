/* SPDX-License-Identifier: BSD-3-Clause */
/* The installed librte_vhost as a back end, used the way a tuned DPDK application would: called
 * directly, in full bursts, with a per-core mbuf cache, bulk frees, and no statistics or kicks. */
#include <rte_config.h>

#include "backend.h"
#include "fail.h"
#include "front_end.h"

#include <ftw.h>
#include <rte_eal.h>
#include <rte_errno.h>
#include <rte_log.h>
#include <rte_mbuf.h>
#include <rte_version.h>
#include <rte_vhost.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define BURST 32
#define MBUFS 2047
#define MBUF_CACHE 256
#define NO_DEVICE (-1)

static atomic_int device = NO_DEVICE;
static struct rte_mempool *pool;
static struct rte_mbuf *frames[BURST];
static unsigned held;
static char scratch[] = "/tmp/pktpgo-peer-XXXXXX";

static int device_came(int id)
{
    device = id;
    return 0;
}

static void device_went(int id)
{
    (void)id;
    device = NO_DEVICE;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    (void)status, (void)type, (void)walk;
    return remove(path);
}

static void remove_scratch(void)
{
    if (scratch[0] != '\0')
        nftw(scratch, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
    scratch[0] = '\0';
}

static void start_eal(void)
{
    char line[160];
    char *arguments[16];
    int count = 0;

    snprintf(line, sizeof(line),
             "pktpgo-bench --lcores 0@%d --no-huge -m 16 --no-pci --no-shconf --no-telemetry "
             "--log-level *:error",
             sched_getcpu());
    for (char *rest = line; rest;)
        arguments[count++] = strsep(&rest, " ");
    arguments[count] = NULL;
    /* EAL makes a run-time folder even when it has nothing to put there. */
    setenv("RUNTIME_DIRECTORY", scratch, 1);
    rte_openlog_stream(stderr);
    if (rte_eal_init(count, arguments) < 0)
        fail("DPDK did not start: %s", rte_strerror(rte_errno));
}

static void peer_open(const struct guest *guest)
{
    static const struct rte_vhost_device_ops callbacks = {
        .new_device = device_came,
        .destroy_device = device_went,
    };
    char path[sizeof(scratch) + sizeof("/socket")];

    if (!mkdtemp(scratch))
        fail_errno("cannot create a folder in /tmp");
    atexit(remove_scratch);
    start_eal();
    pool = rte_pktmbuf_pool_create("frames", MBUFS, MBUF_CACHE, 0, RTE_MBUF_DEFAULT_BUF_SIZE,
                                   SOCKET_ID_ANY);
    if (!pool)
        fail("cannot create an mbuf pool: %s", rte_strerror(rte_errno));
    snprintf(path, sizeof(path), "%s/socket", scratch);

    int listener = front_end_listen(path);
    if (rte_vhost_driver_register(path, RTE_VHOST_USER_CLIENT | RTE_VHOST_USER_NO_RECONNECT |
                                            RTE_VHOST_USER_NET_COMPLIANT_OL_FLAGS) != 0 ||
        rte_vhost_driver_callback_register(path, &callbacks) != 0 ||
        rte_vhost_driver_start(path) != 0)
        fail("librte_vhost cannot connect to %s", path);
    front_end_start(listener, guest);
    remove_scratch();
    if (device == NO_DEVICE)
        fail("librte_vhost did not start the device");
    for (unsigned i = 0; i < GUEST_QUEUES; i++)
        rte_vhost_enable_guest_notification(device, i, 0);
}

/* The same policy as vhost_forward(): what does not fit is held, not dropped. */
static void peer_forward(void)
{
    int id = atomic_load_explicit(&device, memory_order_relaxed);

    if (held == 0)
        held = rte_vhost_dequeue_burst(id, GUEST_TX, pool, frames, BURST);
    if (held == 0)
        return;

    unsigned done = rte_vhost_enqueue_burst(id, GUEST_RX, frames, held);
    rte_pktmbuf_free_bulk(frames, done);
    held -= done;
    if (held > 0)
        memmove(frames, frames + done, held * sizeof(frames[0]));
}

static const char *peer_fault(void)
{
    return device == NO_DEVICE ? "librte_vhost removed the device" : NULL;
}

static const char *peer_note(void)
{
    static char note[200];

    snprintf(note, sizeof(note),
             "the installed shared librte_vhost of %s, as its packager built it (%s); "
             "not rebuilt for this CPU or with a profile",
             rte_version(), DPDK_MARCH);
    return note;
}

/* The library's threads cannot be stopped, so the device stays until the process ends. */
static void peer_close(void)
{
    if (rte_mempool_in_use_count(pool) != 0)
        fail("%u mbufs did not come back", rte_mempool_in_use_count(pool));
}

const struct backend peer_backend = {peer_open, peer_forward, peer_fault, peer_note, peer_close};
