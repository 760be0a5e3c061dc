/* SPDX-License-Identifier: BSD-3-Clause */
/* Makes and removes the socket's file, with care for whatever else may be at its path. */
#include "endpoint.h"

#include <errno.h>
#include <stdbool.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#define SOCKET_FLAGS (SOCK_NONBLOCK | SOCK_CLOEXEC)
#define BACKLOG 8

const char *endpoint_init(struct endpoint *endpoint, const char *path)
{
    size_t length = strlen(path);

    *endpoint = (struct endpoint){.address.sun_family = AF_UNIX, .listener = -1};
    if (length == 0 || length >= sizeof endpoint->address.sun_path)
        return "a socket's path must be 1 to 107 bytes long";
    memcpy(endpoint->address.sun_path, path, length);
    return NULL;
}

static int connect_to(const struct sockaddr_un *address)
{
    int fd = socket(AF_UNIX, SOCK_STREAM | SOCKET_FLAGS, 0);

    if (fd < 0 || connect(fd, (const struct sockaddr *)address, sizeof *address) == 0)
        return fd;
    int cause = errno;
    close(fd);
    errno = cause;
    return -1;
}

static const char *remove_stale_socket(const struct sockaddr_un *address)
{
    struct stat file;

    if (lstat(address->sun_path, &file) != 0)
        return NULL; /* bind() will name any real obstacle */
    if (!S_ISSOCK(file.st_mode))
        return "it exists and is not a socket; remove it or choose another path";

    int probe = connect_to(address);
    if (probe >= 0)
        close(probe);
    else if (errno == ECONNREFUSED)
        return unlink(address->sun_path) == 0 ? NULL : strerror(errno);
    else if (errno == EACCES)
        return "it is another user's socket; choose another path";
    return "another program is using this socket; stop it or choose another path";
}

const char *endpoint_listen(struct endpoint *endpoint, mode_t mode)
{
    const struct sockaddr_un *address = &endpoint->address;
    const char *problem = remove_stale_socket(address);

    if (problem)
        return problem;
    endpoint->listener = socket(AF_UNIX, SOCK_STREAM | SOCKET_FLAGS, 0);
    /* Nobody can connect before listen(), so the file's first mode does no harm. */
    if (endpoint->listener < 0 ||
        bind(endpoint->listener, (const struct sockaddr *)address, sizeof *address) != 0 ||
        lstat(address->sun_path, &endpoint->file) != 0 || chmod(address->sun_path, mode) != 0 ||
        listen(endpoint->listener, BACKLOG) != 0)
        return errno == ENOENT ? "its folder does not exist; create it" : strerror(errno);
    return NULL;
}

int endpoint_open_connection(const struct endpoint *endpoint)
{
    if (endpoint->listener < 0)
        return connect_to(&endpoint->address);
    return accept4(endpoint->listener, NULL, NULL, SOCKET_FLAGS);
}

static bool file_is_still_ours(const struct endpoint *endpoint)
{
    struct stat now;

    return lstat(endpoint->address.sun_path, &now) == 0 && S_ISSOCK(now.st_mode) &&
           now.st_dev == endpoint->file.st_dev && now.st_ino == endpoint->file.st_ino;
}

void endpoint_close(struct endpoint *endpoint)
{
    if (endpoint->listener < 0)
        return;
    if (file_is_still_ours(endpoint))
        unlink(endpoint->address.sun_path);
    close(endpoint->listener);
    endpoint->listener = -1;
}
