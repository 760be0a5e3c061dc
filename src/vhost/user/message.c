/* SPDX-License-Identifier: BSD-3-Clause */
/* The framing of vhost-user: a header, a payload and descriptors, over a stream socket. */
#include "message.h"

#include <errno.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#define HEADER_SIZE sizeof(struct vhost_user_header)

/* Returns false if there were too many. The surplus is closed, by us or by the kernel. */
static bool keep_fds(struct message *message, struct msghdr *received)
{
    bool all_kept = !(received->msg_flags & MSG_CTRUNC);

    for (struct cmsghdr *part = CMSG_FIRSTHDR(received); part; part = CMSG_NXTHDR(received, part)) {
        if (part->cmsg_level != SOL_SOCKET || part->cmsg_type != SCM_RIGHTS)
            continue;
        for (size_t at = 0; CMSG_LEN(at) < part->cmsg_len; at += sizeof(int)) {
            int fd;

            memcpy(&fd, CMSG_DATA(part) + at, sizeof fd);
            if (message->fd_count < VHOST_USER_MAX_REGIONS) {
                message->fds[message->fd_count++] = fd;
            } else {
                close(fd);
                all_kept = false;
            }
        }
    }
    return all_kept;
}

/* Never reaches into the next message, whose descriptors would then arrive with this one. */
static struct iovec missing_part(struct message *message)
{
    size_t done = message->received;

    if (done < HEADER_SIZE)
        return (struct iovec){(char *)&message->header + done, HEADER_SIZE - done};
    done -= HEADER_SIZE;
    return (struct iovec){(char *)&message->payload + done, message->header.size - done};
}

static const char *check_header(const struct vhost_user_header *header)
{
    if ((header->flags & VHOST_USER_VERSION_MASK) != VHOST_USER_VERSION)
        return "a message is not of vhost-user version 1";
    if (header->flags & VHOST_USER_REPLY)
        return "a reply came where a request was due";
    if (header->size > sizeof(union vhost_user_payload))
        return "a message is longer than any that we know";
    return NULL;
}

enum message_status message_receive(struct message *message, int socket, const char **problem)
{
    *problem = NULL;
    for (struct iovec part = missing_part(message); part.iov_len; part = missing_part(message)) {
        _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof message->fds)];
        struct msghdr received = {.msg_iov = &part,
                                  .msg_iovlen = 1,
                                  .msg_control = control,
                                  .msg_controllen = sizeof control};
        ssize_t length = recvmsg(socket, &received, MSG_DONTWAIT | MSG_CMSG_CLOEXEC);

        if (length < 0 && (errno == EAGAIN || errno == EINTR))
            return MESSAGE_PENDING;
        if (length <= 0 && message->received == 0)
            return MESSAGE_CLOSED;
        if (length <= 0)
            *problem = "the front end left in the middle of a message";
        else if (!keep_fds(message, &received))
            *problem = "a message has more file descriptors than we can take";
        else if ((message->received += length) == HEADER_SIZE)
            *problem = check_header(&message->header);
        if (*problem)
            return MESSAGE_BAD;
    }
    return MESSAGE_COMPLETE;
}

int message_take_fd(struct message *message)
{
    int fd = message->fd_count > 0 ? message->fds[0] : -1;

    message->fds[0] = -1;
    return fd;
}

void message_clear(struct message *message)
{
    for (unsigned i = 0; i < message->fd_count; i++)
        if (message->fds[i] >= 0)
            close(message->fds[i]);
    memset(message, 0, sizeof *message);
}

bool message_reply(const struct message *request, int socket, uint64_t payload)
{
    /* In one write, because virtio-user does not put a reply together from pieces. */
    const struct __attribute__((packed)) {
        struct vhost_user_header header;
        uint64_t payload;
    } reply = {{request->header.request, VHOST_USER_VERSION | VHOST_USER_REPLY, sizeof payload},
               payload};

    return send(socket, &reply, sizeof reply, MSG_DONTWAIT | MSG_NOSIGNAL) == sizeof reply;
}
