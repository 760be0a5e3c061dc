/* SPDX-License-Identifier: BSD-3-Clause */
/* A DPDK application that knows nothing of pktpgo. It serves one vhost-user port, records each
 * packet, and sends it back with its Ethernet addresses swapped. */
#include "recorder.h"

#include <errno.h>
#include <inttypes.h>
#include <rte_eal.h>
#include <rte_errno.h>
#include <rte_ether.h>
#include <rte_vhost.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    GUEST_RX_QUEUE = 0,
    GUEST_TX_QUEUE = 1,
    BURST = 32,
    MBUFS = 2047,
    MBUF_CACHE = 256,
    NO_DEVICE = -1,
    IDLE_MICROSECONDS = 1000,
};

/* The vhost library announces devices from a thread of its own. */
static atomic_int device = NO_DEVICE;
static atomic_bool device_in_use;
static atomic_bool stopping;

static uint64_t forwarded, dropped;

static int on_new_device(int id)
{
    rte_vhost_enable_guest_notification(id, GUEST_RX_QUEUE, 0);
    rte_vhost_enable_guest_notification(id, GUEST_TX_QUEUE, 0);
    device = id;
    return 0;
}

/* The device's memory is unmapped when this returns. */
static void on_destroy_device(int id)
{
    if (!atomic_compare_exchange_strong(&device, &id, NO_DEVICE))
        return;
    while (device_in_use)
        usleep(IDLE_MICROSECONDS);
}

static void on_signal(int number __rte_unused)
{
    stopping = true;
}

static void swap_addresses(struct rte_mbuf *packet)
{
    struct rte_ether_hdr *header = rte_pktmbuf_mtod(packet, struct rte_ether_hdr *);
    struct rte_ether_addr source = header->src_addr;

    header->src_addr = header->dst_addr;
    header->dst_addr = source;
}

static void forward_burst(int id, struct rte_mempool *pool)
{
    struct rte_mbuf *packets[BURST];
    unsigned count = rte_vhost_dequeue_burst(id, GUEST_TX_QUEUE, pool, packets, BURST);

    if (count == 0)
        return;
    recorder_add(packets, count);
    for (unsigned i = 0; i < count; i++)
        swap_addresses(packets[i]);
    unsigned sent = rte_vhost_enqueue_burst(id, GUEST_RX_QUEUE, packets, count);
    forwarded += sent;
    dropped += count - sent;
    rte_pktmbuf_free_bulk(packets, count);
}

static void forward(struct rte_mempool *pool)
{
    while (!stopping) {
        device_in_use = true;
        for (int id = device; id != NO_DEVICE && !stopping; id = device)
            forward_burst(id, pool);
        device_in_use = false;
        usleep(IDLE_MICROSECONDS);
    }
}

static void listen_on(const char *path)
{
    static const struct rte_vhost_device_ops callbacks = {.new_device = on_new_device,
                                                          .destroy_device = on_destroy_device};

    if (rte_vhost_driver_register(path, 0) != 0 ||
        rte_vhost_driver_disable_features(path, UINT64_C(1) << VIRTIO_NET_F_MQ) != 0 ||
        rte_vhost_driver_callback_register(path, &callbacks) != 0 ||
        rte_vhost_driver_start(path) != 0)
        rte_exit(EXIT_FAILURE, "cannot listen on %s; choose a path that does not exist\n", path);
}

int main(int argc, char **argv)
{
    int taken = rte_eal_init(argc, argv);

    if (taken < 0 || argc - taken < 2 || argc - taken > 3)
        rte_exit(EXIT_FAILURE, "usage: forwarder [EAL OPTION]... -- SOCKET [CAPTURE.pcap]\n");
    const char *socket = argv[taken + 1], *capture = argv[taken + 2];
    struct rte_mempool *pool = rte_pktmbuf_pool_create("packets", MBUFS, MBUF_CACHE, 0,
                                                       RTE_MBUF_DEFAULT_BUF_SIZE, SOCKET_ID_ANY);
    if (!pool)
        rte_exit(EXIT_FAILURE, "cannot allocate buffers: %s\n", rte_strerror(rte_errno));

    signal(SIGINT, on_signal);
    signal(SIGTERM, on_signal);
    listen_on(socket);
    forward(pool);
    rte_vhost_driver_unregister(socket);
    printf("%" PRIu64 " packets forwarded, %" PRIu64 " dropped\n", forwarded, dropped);
    if (capture && !recorder_save(capture))
        rte_exit(EXIT_FAILURE, "cannot write %s: %s\n", capture, rte_strerror(errno));
    return EXIT_SUCCESS;
}
