/* SPDX-License-Identifier: BSD-3-Clause */
/* Sends any bytes with any descriptors. */
#include "wire.h"

#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

static int open_socket(const char *path, bool listening)
{
    struct sockaddr_un name = {.sun_family = AF_UNIX};
    const struct sockaddr *address = (const struct sockaddr *)&name;
    int fd = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);

    if (fd < 0)
        return -1;
    snprintf(name.sun_path, sizeof name.sun_path, "%s", path);
    if (listening ? bind(fd, address, sizeof name) == 0 && listen(fd, 1) == 0
                  : connect(fd, address, sizeof name) == 0)
        return fd;
    close(fd);
    return -1;
}

int wire_connect(const char *path)
{
    return open_socket(path, false);
}

int wire_listen(const char *path)
{
    return open_socket(path, true);
}

bool wire_send_bytes(int socket, const void *bytes, size_t size, const int *fds, unsigned fd_count)
{
    _Alignas(struct cmsghdr) char control[CMSG_SPACE(WIRE_MAX_FDS * sizeof(int))] = {0};
    struct iovec part = {(void *)bytes, size};
    struct msghdr message = {.msg_iov = &part, .msg_iovlen = 1};

    if (fd_count > 0) {
        struct cmsghdr *rights = (struct cmsghdr *)control;

        message.msg_control = control;
        message.msg_controllen = CMSG_SPACE(fd_count * sizeof(int));
        rights->cmsg_len = CMSG_LEN(fd_count * sizeof(int));
        rights->cmsg_level = SOL_SOCKET;
        rights->cmsg_type = SCM_RIGHTS;
        memcpy(CMSG_DATA(rights), fds, fd_count * sizeof(int));
    }
    return sendmsg(socket, &message, MSG_NOSIGNAL) == (ssize_t)size;
}

bool wire_send(int socket, struct vhost_user_header header, const void *payload, const int *fds,
               unsigned fd_count)
{
    char bytes[sizeof header + sizeof(union vhost_user_payload)];
    size_t size = header.size <= sizeof(union vhost_user_payload) ? header.size : 0;

    memcpy(bytes, &header, sizeof header);
    if (size > 0)
        memcpy(bytes + sizeof header, payload, size);
    return wire_send_bytes(socket, bytes, sizeof header + size, fds, fd_count);
}

int wire_memory_file(size_t size)
{
    int fd = memfd_create("guest", MFD_CLOEXEC);

    if (fd < 0 || ftruncate(fd, size) == 0)
        return fd;
    close(fd);
    return -1;
}
