/* SPDX-License-Identifier: BSD-3-Clause */
/* The vhost-user messages that start a device. Without protocol features, a ring is enabled as
 * soon as it has its kick descriptor. */
#include "front_end.h"

#include "fail.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#define PROTOCOL_VERSION 1
#define NO_FD (-1)
#define REPLY_SECONDS 10

enum request {
    GET_FEATURES = 1,
    SET_FEATURES = 2,
    SET_OWNER = 3,
    SET_MEM_TABLE = 5,
    SET_VRING_NUM = 8,
    SET_VRING_ADDR = 9,
    SET_VRING_BASE = 10,
    SET_VRING_KICK = 12,
    SET_VRING_CALL = 13,
};

/* Every payload used here is a row of 64-bit words; two 32-bit fields make one, the first low. */
struct message {
    uint32_t request;
    uint32_t flags;
    uint32_t size;
    uint64_t words[5];
} __attribute__((packed));

static void send_words(int socket, enum request request, const uint64_t *words, size_t count,
                       int fd)
{
    struct message message = {request, PROTOCOL_VERSION, count * sizeof(*words), {0}};
    struct iovec data = {&message, offsetof(struct message, words) + message.size};
    _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof(fd))] = {0};
    struct msghdr header = {.msg_iov = &data, .msg_iovlen = 1};

    for (size_t i = 0; i < count; i++)
        message.words[i] = words[i];
    if (fd != NO_FD) {
        header.msg_control = control;
        header.msg_controllen = sizeof(control);

        struct cmsghdr *rights = CMSG_FIRSTHDR(&header);
        rights->cmsg_level = SOL_SOCKET;
        rights->cmsg_type = SCM_RIGHTS;
        rights->cmsg_len = CMSG_LEN(sizeof(fd));
        memcpy(CMSG_DATA(rights), &fd, sizeof(fd));
    }
    if (sendmsg(socket, &header, MSG_NOSIGNAL) != (ssize_t)data.iov_len)
        fail_errno("cannot send vhost-user request %d to the peer", request);
}

static void send_word(int socket, enum request request, uint64_t word, int fd)
{
    send_words(socket, request, &word, 1, fd);
}

static uint64_t get_features(int socket)
{
    struct message reply;
    ssize_t size = offsetof(struct message, words) + sizeof(uint64_t);

    send_words(socket, GET_FEATURES, NULL, 0, NO_FD);
    if (recv(socket, &reply, size, MSG_WAITALL) != size)
        fail("the peer did not answer a vhost-user request");
    return reply.words[0];
}

static void start_ring(int socket, const struct guest *guest, uint64_t index)
{
    const struct guest_queue *ring = &guest->queues[index];
    const uint64_t addresses[] = {index, (uintptr_t)ring->descriptors, (uintptr_t)ring->device_area,
                                  (uintptr_t)ring->driver_area, 0};
    int kick_fd = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC);

    if (kick_fd < 0)
        fail_errno("cannot create an eventfd");
    send_word(socket, SET_VRING_NUM, index | (uint64_t)RING_SIZE << 32, NO_FD);
    send_word(socket, SET_VRING_BASE, index | (uint64_t)guest_ring_base(guest) << 32, NO_FD);
    send_words(socket, SET_VRING_ADDR, addresses, 5, NO_FD);
    send_word(socket, SET_VRING_KICK, index, kick_fd);
    close(kick_fd);
}

int front_end_listen(const char *path)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    int listener = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);

    snprintf(address.sun_path, sizeof(address.sun_path), "%s", path);
    if (listener < 0 || bind(listener, (struct sockaddr *)&address, sizeof(address)) != 0 ||
        listen(listener, 1) != 0)
        fail_errno("cannot listen on %s", path);
    return listener;
}

void front_end_start(int listener, const struct guest *guest)
{
    const uint64_t table[] = {1, guest->physical_base, guest->size, (uintptr_t)guest->memory, 0};
    const struct timeval patience = {.tv_sec = REPLY_SECONDS};
    int fd = accept4(listener, NULL, NULL, SOCK_CLOEXEC);

    if (fd < 0 || setsockopt(fd, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof(patience)) != 0)
        fail_errno("the peer did not connect");
    close(listener);
    send_words(fd, SET_OWNER, NULL, 0, NO_FD);

    uint64_t missing = guest->features & ~get_features(fd);
    if (missing)
        fail("the peer lacks the features %#" PRIx64, missing);
    for (unsigned i = 0; i < GUEST_QUEUES; i++)
        send_word(fd, SET_VRING_CALL, i, guest->queues[i].call_fd);
    send_word(fd, SET_FEATURES, guest->features, NO_FD);
    send_words(fd, SET_MEM_TABLE, table, 5, guest->memory_fd);
    for (unsigned i = 0; i < GUEST_QUEUES; i++)
        start_ring(fd, guest, i);
    /* Requests are handled in order, so this answer means that all of them are done. */
    get_features(fd);
}
