/* SPDX-License-Identifier: BSD-3-Clause */
/* A program that has only the installed headers and libraries. Usage: user SOCKET */
#include <pktcpy.h>
#include <pktpgo.h>
#include <vhost_burst.h>
#include <vhost_user.h>

#include <poll.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>

static bool has_work(const struct vhost_user_port *port)
{
    return poll(&(struct pollfd){.fd = vhost_user_fd(port), .events = POLLIN}, 1, 0) > 0;
}

/* An event loop of the user's own learns of a front end from the port's descriptor. */
static bool notices_a_front_end(struct vhost_user_port *port, const struct sockaddr_un *address)
{
    const int front_end = socket(AF_UNIX, SOCK_STREAM, 0);
    if (front_end < 0 || has_work(port) ||
        connect(front_end, (const struct sockaddr *)address, sizeof *address) != 0 ||
        !has_work(port))
        return false;
    vhost_user_service(port);
    return vhost_user_is_connected(port) && !has_work(port);
}

int main(int argc, char **argv)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    char *path = address.sun_path;
    if (argc != 2 || strlen(argv[1]) >= sizeof address.sun_path)
        return 2;
    pktcpy(path, argv[1], strlen(argv[1]) + 1);
    pktpgo_profile_begin();

    const char *problem;
    struct vhost_user_port *port = vhost_user_open(
        &(struct vhost_user_config){.path = path, .mode = 0600, .queue_pairs = 1}, &problem);
    if (!port || !notices_a_front_end(port, &address))
        return 1;
    static struct pool_cache cache;
    pool_cache_init(&cache, pool_create(1024));
    struct vhost_link link = {
        .from = vhost_device_queue(vhost_user_device(port), VHOST_TX_QUEUE(0)),
        .to = vhost_device_queue(vhost_user_device(port), VHOST_RX_QUEUE(0)),
    };
    const unsigned moved = vhost_forward(&link, &cache);
    vhost_user_close(port);
    return moved != 0;
}
