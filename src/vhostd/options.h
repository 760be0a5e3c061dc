/* SPDX-License-Identifier: BSD-3-Clause */
/* The command line of pktpgo-vhostd. */
#ifndef VHOSTD_OPTIONS_H
#define VHOSTD_OPTIONS_H

#include <stdbool.h>

#define MAX_PORTS 2

struct options {
    const char *paths[MAX_PORTS];
    unsigned port_count;
    bool client;
    int cpu; /* -1 for any */
    unsigned queue_pairs;
    unsigned mode;
    unsigned interval; /* seconds between two reports of the rates; 0 for none */
    unsigned patience; /* milliseconds for which a receiver may hold a sender back */
};

/* Exits with status 2 on wrong usage, and with 0 after --help. */
struct options options_parse(int argc, char **argv);

#endif
