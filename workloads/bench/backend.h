/* SPDX-License-Identifier: BSD-3-Clause */
/* A vhost back end that loops a guest's frames back to it: ours, or a peer's from a module. */
#ifndef BENCH_BACKEND_H
#define BENCH_BACKEND_H

#include "guest.h"

/* A process has one back end, which is opened, run and closed in its main thread. */
struct backend {
    void (*open)(const struct guest *guest); /* exits with a message if it cannot */
    void (*forward)(void);                   /* moves one burst */
    const char *(*fault)(void);              /* why it has stopped, or NULL; from any thread */
    const char *(*note)(void);               /* what a report should say about it, or NULL */
    void (*close)(void);
};

extern const struct backend own_backend;

/* What a module exports. */
extern const struct backend peer_backend;

#endif
