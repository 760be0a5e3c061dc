/* SPDX-License-Identifier: BSD-3-Clause */
/* The life of a port's connection: opening it, feeding its session, and dropping it. */
#include "vhost_user.h"

#include "endpoint.h"
#include "session.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

/* So that a talkative front end cannot keep the caller from its other ports. */
#define REQUESTS_PER_SERVICE 32

struct vhost_user_port {
    struct vhost_user_config config;
    struct endpoint endpoint;
    int connection;    /* -1 for none */
    int connect_error; /* the last one logged */
    struct message message;
    double message_deadline; /* 0 unless a message is half read */
    struct session session;
};

static double seconds_now(void)
{
    struct timespec now;

    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec + now.tv_nsec / 1e9;
}

static void log_event(const struct vhost_user_port *port, const char *event, const char *detail)
{
    char line[320];

    snprintf(line, sizeof line, "%s%s", event, detail);
    if (port->config.log)
        port->config.log(port->config.path, line);
}

static void request_sigio(const struct vhost_user_port *port, int fd)
{
    if (!port->config.sigio || fd < 0)
        return;
    fcntl(fd, F_SETOWN, getpid());
    fcntl(fd, F_SETFL, O_NONBLOCK | O_ASYNC);
}

static bool open_connection(struct vhost_user_port *port)
{
    port->connection = endpoint_open_connection(&port->endpoint);
    if (port->connection < 0) {
        int cause = errno;

        if (cause != EAGAIN && cause != port->connect_error)
            log_event(port, "waiting for the front end: ", strerror(cause));
        port->connect_error = cause;
        return false;
    }
    port->connect_error = 0;
    request_sigio(port, port->connection);
    log_event(port, "front end connected", "");
    return true;
}

static void close_connection(struct vhost_user_port *port)
{
    message_clear(&port->message);
    port->message_deadline = 0;
    session_reset(&port->session);
    close(port->connection);
    port->connection = -1;
}

static void watch_for_stall(struct vhost_user_port *port)
{
    if (port->message.received == 0)
        return;
    if (port->message_deadline == 0)
        port->message_deadline = seconds_now() + VHOST_USER_STALL_SECONDS;
    else if (seconds_now() > port->message_deadline)
        vhost_device_break(port->session.device,
                           "the front end stalled in the middle of a message");
}

static enum message_status serve_request(struct vhost_user_port *port)
{
    const char *problem;
    enum message_status status = message_receive(&port->message, port->connection, &problem);

    if (status == MESSAGE_BAD)
        vhost_device_break(port->session.device, "%s", problem);
    if (status == MESSAGE_PENDING)
        watch_for_stall(port);
    if (status == MESSAGE_COMPLETE) {
        session_handle(&port->session, &port->message, port->connection);
        message_clear(&port->message);
        port->message_deadline = 0;
    }
    return status;
}

bool vhost_user_service(struct vhost_user_port *port)
{
    enum message_status status = MESSAGE_COMPLETE;

    if (port->connection < 0 && !open_connection(port))
        return false;

    /* Before any request, because a new memory table would hide that the old one was lost. */
    const char *fault = session_find_fault(&port->session);
    for (int i = 0; i < REQUESTS_PER_SERVICE && status == MESSAGE_COMPLETE && !fault; i++) {
        status = serve_request(port);
        fault = vhost_device_fault(port->session.device);
    }
    if (!fault && status != MESSAGE_CLOSED)
        return status == MESSAGE_COMPLETE;
    log_event(port, fault ? "device stopped: " : "front end disconnected", fault ? fault : "");
    close_connection(port);
    /* A server's next front end may be waiting; a client should pause before it tries again. */
    return !port->config.client;
}

struct vhost_user_port *vhost_user_open(const struct vhost_user_config *config,
                                        const char **problem)
{
    struct vhost_user_port *port = malloc(sizeof *port);
    struct vhost_device *device = vhost_device_create(config->queue_pairs);

    if (!port || !device) {
        *problem = "out of memory, or a number of queue pairs that is out of range";
        free(port);
        if (device)
            vhost_device_destroy(device);
        return NULL;
    }
    *port = (struct vhost_user_port){.config = *config, .connection = -1};
    session_init(&port->session, device, config->queue_pairs);
    *problem = endpoint_init(&port->endpoint, config->path);
    if (!*problem && !config->client)
        *problem = endpoint_listen(&port->endpoint, config->mode);
    if (*problem) {
        vhost_user_close(port);
        return NULL;
    }
    request_sigio(port, port->endpoint.listener);
    return port;
}

void vhost_user_close(struct vhost_user_port *port)
{
    if (port->connection >= 0)
        close_connection(port);
    endpoint_close(&port->endpoint);
    vhost_device_destroy(port->session.device);
    free(port);
}

int vhost_user_fd(const struct vhost_user_port *port)
{
    return port->connection >= 0 ? port->connection : port->endpoint.listener;
}

bool vhost_user_is_connected(const struct vhost_user_port *port)
{
    return port->connection >= 0;
}

struct vhost_device *vhost_user_device(const struct vhost_user_port *port)
{
    return port->session.device;
}

int vhost_user_kick_fd(const struct vhost_user_port *port, unsigned queue)
{
    return port->session.rings[queue].kick_fd;
}
