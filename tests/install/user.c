/* SPDX-License-Identifier: BSD-3-Clause */
/* A program that has only the installed headers and libraries. Usage: user SOCKET */
#include <pktcpy.h>
#include <pktpgo.h>
#include <vhost_burst.h>
#include <vhost_user.h>

#include <string.h>

int main(int argc, char **argv)
{
    char path[108];
    if (argc != 2 || strlen(argv[1]) >= sizeof path)
        return 2;
    pktcpy(path, argv[1], strlen(argv[1]) + 1);
    pktpgo_profile_begin();

    const char *problem;
    struct vhost_user_port *port = vhost_user_open(
        &(struct vhost_user_config){.path = path, .mode = 0600, .queue_pairs = 1}, &problem);
    if (!port)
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
