/* SPDX-License-Identifier: BSD-3-Clause */
/* The polling loop, and what becomes of frames that their receiver does not take. */
#include "bridge.h"

#include <unistd.h>

#define TICK_MILLISECONDS 100
#define BUFFERS_PER_FRAME ((VHOST_MAX_FRAME + PACKET_DATA_SIZE - 1) / PACKET_DATA_SIZE)

bool bridge_init(struct bridge *bridge, struct vhost_user_port *const *ports,
                 const struct options *options)
{
    const unsigned port_count = options->port_count, queue_pairs = options->queue_pairs;
    /* Every lane can hold a burst of the largest frames, so none can starve another. */
    struct pool *pool =
        pool_create(port_count * queue_pairs * VHOST_BURST * BUFFERS_PER_FRAME + POOL_CACHE_SIZE);

    if (!pool)
        return false;
    *bridge = (struct bridge){
        .ports = ports,
        .port_count = port_count,
        .queue_pairs = queue_pairs,
        .patience_ticks = (options->patience + TICK_MILLISECONDS - 1) / TICK_MILLISECONDS,
    };
    pool_cache_init(&bridge->cache, pool);
    for (unsigned port = 0; port < port_count; port++) {
        for (unsigned pair = 0; pair < queue_pairs; pair++) {
            struct lane *lane = &bridge->lanes[port][pair];

            lane->source = ports[port];
            lane->queue = VHOST_TX_QUEUE(pair);
            lane->link.from = vhost_device_queue(vhost_user_device(lane->source), lane->queue);
        }
    }
    return true;
}

void bridge_destroy(struct bridge *bridge)
{
    for (unsigned i = 0; i < bridge->active_count; i++)
        vhost_link_discard(&bridge->active[i]->link, &bridge->cache);
    pool_destroy(bridge->cache.pool);
}

/* The same pair where possible. A guest with fewer pairs gets the rest spread over those it has. */
static struct vhost_queue *choose_rx_queue(const struct bridge *bridge,
                                           const struct vhost_user_port *target, unsigned pair)
{
    struct vhost_device *device = vhost_user_device(target);
    struct vhost_queue *same = vhost_device_queue(device, VHOST_RX_QUEUE(pair));
    struct vhost_queue *running[VHOST_MAX_QUEUE_PAIRS];
    unsigned count = 0;

    if (bridge->port_count == 1 || vhost_queue_is_running(same))
        return same;
    for (unsigned i = 0; i < bridge->queue_pairs; i++) {
        running[count] = vhost_device_queue(device, VHOST_RX_QUEUE(i));
        count += vhost_queue_is_running(running[count]);
    }
    return count > 0 ? running[pair % count] : same;
}

static void rewire_lane(struct bridge *bridge, struct lane *lane,
                        const struct vhost_user_port *target, unsigned pair)
{
    struct vhost_queue *to = choose_rx_queue(bridge, target, pair);
    const bool connected = vhost_user_is_connected(target), running = vhost_queue_is_running(to);

    lane->link.to = to;
    if (!connected) {
        /* The next front end must not get frames that were meant for this one. */
        vhost_link_discard(&lane->link, &bridge->cache);
        lane->blocked_ticks = bridge->patience_ticks;
    }
    /* A new front end gets time to start its rings: a migrated guest starts one card at a time. */
    if ((connected && !lane->target_was_connected) || (running && !lane->target_ran))
        lane->blocked_ticks = 0;
    lane->target_was_connected = connected;
    lane->target_ran = running;
    if (vhost_queue_is_running(lane->link.from) || lane->link.held > 0)
        bridge->active[bridge->active_count++] = lane;
}

void bridge_rewire(struct bridge *bridge)
{
    bridge->active_count = 0;
    for (unsigned port = 0; port < bridge->port_count; port++)
        for (unsigned pair = 0; pair < bridge->queue_pairs; pair++)
            rewire_lane(bridge, &bridge->lanes[port][pair],
                        bridge->ports[bridge->port_count - 1 - port], pair);
}

static void forward_lane(struct bridge *bridge, struct lane *lane)
{
    if (vhost_forward(&lane->link, &bridge->cache) > 0) {
        lane->moved = true;
        lane->blocked_ticks = 0;
    } else if (lane->link.held > 0 && lane->blocked_ticks >= bridge->patience_ticks) {
        lane->moved = true;
        vhost_link_discard(&lane->link, &bridge->cache);
    }
}

void bridge_forward(struct bridge *bridge, const volatile sig_atomic_t *interrupted)
{
    /* Each lane gets a turn however often we are interrupted. */
    do {
        for (unsigned i = 0; i < bridge->active_count; i++)
            forward_lane(bridge, bridge->active[i]);
    } while (!*interrupted);
}

bool bridge_tick(struct bridge *bridge)
{
    bool moved = false;

    for (unsigned i = 0; i < bridge->active_count; i++) {
        struct lane *lane = bridge->active[i];

        if (lane->link.held > 0 && lane->blocked_ticks < bridge->patience_ticks)
            lane->blocked_ticks++;
        moved |= lane->moved;
        lane->moved = false;
    }
    return moved;
}

bool bridge_prepare_sleep(struct bridge *bridge, struct pollfd *kicks)
{
    bool may_sleep = true;

    for (unsigned i = 0; i < bridge->active_count; i++) {
        const struct lane *lane = bridge->active[i];

        kicks[i] =
            (struct pollfd){.fd = vhost_user_kick_fd(lane->source, lane->queue), .events = POLLIN};
        may_sleep = may_sleep && lane->link.held == 0 && kicks[i].fd >= 0 &&
                    vhost_queue_enable_kicks(lane->link.from);
    }
    return may_sleep;
}

void bridge_wake(struct bridge *bridge, const struct pollfd *kicks)
{
    for (unsigned i = 0; i < bridge->active_count; i++) {
        uint64_t count;

        if (kicks[i].revents & POLLIN)
            (void)!read(kicks[i].fd, &count, sizeof count);
        vhost_queue_disable_kicks(bridge->active[i]->link.from);
    }
}
