/* SPDX-License-Identifier: BSD-3-Clause */
/* A libFuzzer target that plays one front end for each input, over a real socket. An input is a
 * series of steps. Bursts run between them, so that whatever the messages set up is used. */
#include "vhost_burst.h"
#include "vhost_user.h"
#include "wire.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <unistd.h>

#define REQUIRE(condition) ((condition) ? (void)0 : (fputs(#condition "\n", stderr), abort()))

enum {
    PAIRS = 2,
    MEMORY_BYTES = 0x10000,
    POOL_PACKETS = 2048,
    WATCHED_FDS = 64,
};

enum action {
    SEND_WITH_MEMORY_FDS,
    SEND_WITH_EVENT_FDS,
    WRITE_MEMORY,  /* the bytes go to offset 256 * number */
    RESIZE_MEMORY, /* to 256 * number bytes */
    ACTIONS,
};

/* Followed by `length` bytes. */
struct step {
    uint8_t action;
    uint8_t number; /* of descriptors, unless the action says otherwise */
    uint16_t length;
};

struct front_end {
    int socket, memory, event;
};

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const char socket_path[] = "fuzz.socket";
static struct vhost_user_port *port;
static struct pool_cache cache;
static unsigned log_lines;

static void count_line(const char *path, const char *line)
{
    REQUIRE(path == socket_path && !strchr(line, '\n'));
    log_lines++;
}

static unsigned count_open_fds(void)
{
    unsigned count = 0;

    for (int fd = 0; fd < WATCHED_FDS; fd++)
        count += fcntl(fd, F_GETFD) >= 0;
    return count;
}

static void take_step(const struct front_end *front, struct step step, const uint8_t *bytes)
{
    enum action action = step.action % ACTIONS;
    int fds[WIRE_MAX_FDS];

    for (unsigned i = 0; i < WIRE_MAX_FDS; i++)
        fds[i] = action == SEND_WITH_EVENT_FDS ? front->event : front->memory;
    if (action == WRITE_MEMORY)
        REQUIRE(pwrite(front->memory, bytes, step.length, 256 * step.number) == step.length);
    else if (action == RESIZE_MEMORY)
        REQUIRE(ftruncate(front->memory, 256 * step.number) == 0);
    else
        wire_send_bytes(front->socket, bytes, step.length, fds, step.number % WIRE_MAX_FDS);
}

static void serve(void)
{
    struct vhost_device *device = vhost_user_device(port);

    while (vhost_user_service(port))
        continue;
    for (unsigned pair = 0; pair < PAIRS; pair++) {
        struct vhost_link link = {.from = vhost_device_queue(device, VHOST_TX_QUEUE(pair)),
                                  .to = vhost_device_queue(device, VHOST_RX_QUEUE(pair))};

        vhost_forward(&link, &cache);
        vhost_link_discard(&link, &cache);
    }
}

static void play(const struct front_end *front, const uint8_t *data, size_t size)
{
    struct step step;

    serve();
    while (size >= sizeof step && vhost_user_is_connected(port)) {
        memcpy(&step, data, sizeof step);
        step.length = MIN(step.length, size - sizeof step);
        take_step(front, step, data + sizeof step);
        serve();
        data += sizeof step + step.length;
        size -= sizeof step + step.length;
    }
}

int LLVMFuzzerInitialize(__attribute__((unused)) int *argc, __attribute__((unused)) char ***argv)
{
    const struct vhost_user_config config = {
        .path = socket_path, .mode = 0600, .queue_pairs = PAIRS, .log = count_line};
    struct pool *pool = pool_create(POOL_PACKETS);
    const char *problem;

    port = vhost_user_open(&config, &problem);
    REQUIRE(port && pool);
    pool_cache_init(&cache, pool);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    unsigned open_fds = count_open_fds();
    const struct front_end front = {.socket = wire_connect(socket_path),
                                    .memory = memfd_create("guest", MFD_ALLOW_SEALING),
                                    .event = eventfd(0, 0)};

    REQUIRE(front.socket >= 0 && front.event >= 0 && ftruncate(front.memory, MEMORY_BYTES) == 0);
    log_lines = 0;
    play(&front, data, size);
    close(front.socket);
    serve();
    /* One line for the connection, and one for its end. */
    REQUIRE(log_lines == 2 && !vhost_user_is_connected(port));
    /* The kernel refuses this seal while the file is still mapped. */
    REQUIRE(fcntl(front.memory, F_ADD_SEALS, F_SEAL_WRITE) == 0);
    close(front.memory);
    close(front.event);
    REQUIRE(count_open_fds() == open_fds);
    return 0;
}
