/* SPDX-License-Identifier: BSD-3-Clause */
/* The command line of pktpgo-bench. */
#ifndef BENCH_OPTIONS_H
#define BENCH_OPTIONS_H

#include "sizes.h"

enum command {
    COMMAND_TRAIN,
    COMMAND_VERIFY,
    COMMAND_SERVE,
};

struct options {
    enum command command;
    struct size_mix mix;
    bool packed;
    bool two_cores;
    bool floor;
    const char *peer;
    unsigned payload_offset;
    unsigned tx_buffers;
    unsigned buffer_sets;
    uint64_t packets; /* 0 leaves it to the command */
    uint64_t seed;
};

/* Exits after --help, and with a message on wrong usage. */
void options_parse(struct options *options, int argc, char **argv);

#endif
