/* SPDX-License-Identifier: BSD-3-Clause */
/* pktpgo-vhostd: a vhost-user back end that loops one port or bridges two, in one thread. */
#include "bridge.h"
#include "events.h"
#include "options.h"
#include "pktpgo.h"
#include "report.h"

#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

struct daemon {
    struct options options;
    struct vhost_user_port *ports[MAX_PORTS];
    struct meter meters[MAX_PORTS];
    struct timespec last_report;
    struct bridge bridge;
};

static bool pin_to_cpu(int cpu)
{
    cpu_set_t cpus;

    if (cpu < 0)
        return true;
    CPU_ZERO(&cpus);
    CPU_SET(cpu, &cpus);
    if (sched_setaffinity(0, sizeof cpus, &cpus) == 0)
        return true;
    fprintf(stderr, "pktpgo-vhostd: CPU %d is not available; choose another with --cpu\n", cpu);
    return false;
}

static bool open_ports(struct daemon *daemon)
{
    const struct options *options = &daemon->options;

    for (unsigned i = 0; i < options->port_count; i++) {
        const struct vhost_user_config config = {.path = options->paths[i],
                                                 .client = options->client,
                                                 .mode = options->mode,
                                                 .queue_pairs = options->queue_pairs,
                                                 .sigio = true,
                                                 .log = report_event};
        const char *problem;

        daemon->ports[i] = vhost_user_open(&config, &problem);
        if (!daemon->ports[i]) {
            report_event(config.path, problem);
            return false;
        }
        daemon->meters[i] =
            (struct meter){.path = config.path, .device = vhost_user_device(daemon->ports[i])};
        if (!options->client)
            report_event(config.path, "listening");
    }
    return true;
}

static void service_ports(struct daemon *daemon)
{
    bool needs_ticks = daemon->options.client;

    for (unsigned i = 0; i < daemon->options.port_count; i++) {
        if (vhost_user_service(daemon->ports[i]))
            events.any = true;
        needs_ticks |= vhost_user_is_connected(daemon->ports[i]);
    }
    bridge_rewire(&daemon->bridge);
    if (events_set_ticking(needs_ticks))
        clock_gettime(CLOCK_MONOTONIC, &daemon->last_report);
}

static void report_when_due(struct daemon *daemon)
{
    struct timespec now;

    clock_gettime(CLOCK_MONOTONIC, &now);
    double seconds = (now.tv_sec - daemon->last_report.tv_sec) +
                     (now.tv_nsec - daemon->last_report.tv_nsec) / 1e9;
    if (daemon->options.interval == 0 || seconds < daemon->options.interval)
        return;
    daemon->last_report = now;
    for (unsigned i = 0; i < daemon->options.port_count; i++)
        report_rates(&daemon->meters[i], seconds);
}

/* Returns whether there are packets to poll for. The sockets wake us with SIGIO. */
static bool sleep_until_work(struct bridge *bridge)
{
    struct pollfd kicks[MAX_LANES];
    bool has_work =
        !bridge_prepare_sleep(bridge, kicks) || events_wait(kicks, bridge->active_count);

    bridge_wake(bridge, kicks);
    return has_work;
}

/* Polls for as long as each tick sees a packet, and otherwise sleeps until a guest kicks. */
static void run(struct daemon *daemon)
{
    struct bridge *bridge = &daemon->bridge;
    bool busy = false;

    for (events.any = false; !events.stop; events.any = false) {
        service_ports(daemon);
        if (events.tick) {
            events.tick = false;
            busy = bridge_tick(bridge);
            report_when_due(daemon);
        }
        if (!busy || bridge->active_count == 0)
            busy = sleep_until_work(bridge);
        if (busy)
            bridge_forward(bridge, &events.any);
    }
}

static bool serve(struct daemon *daemon)
{
    const struct options *options = &daemon->options;

    if (!bridge_init(&daemon->bridge, daemon->ports, options)) {
        fputs("pktpgo-vhostd: no memory for packet buffers; try fewer --queues\n", stderr);
        return false;
    }
    pktpgo_profile_begin();
    run(daemon);
    pktpgo_profile_end();
    events_set_ticking(false);
    bridge_destroy(&daemon->bridge);
    for (unsigned i = 0; i < options->port_count; i++)
        report_totals(&daemon->meters[i]);
    return true;
}

int main(int argc, char **argv)
{
    struct daemon daemon = {.options = options_parse(argc, argv)};

    events_catch();
    bool served = pin_to_cpu(daemon.options.cpu) && open_ports(&daemon) && serve(&daemon);
    for (unsigned i = 0; i < MAX_PORTS && daemon.ports[i]; i++)
        vhost_user_close(daemon.ports[i]);
    return served ? EXIT_SUCCESS : EXIT_FAILURE;
}
