/* SPDX-License-Identifier: BSD-3-Clause */
/* The command line of pktpgo-testpmd. */
#ifndef TESTPMD_OPTIONS_H
#define TESTPMD_OPTIONS_H

#include "loop.h"

typedef struct {
    const char *mode;
    struct loop_setup loop;
    /* What `loop` points into. */
    char *testpmd, *scratch;
    GArray *sizes;
} Options;

gboolean options_parse(Options *options, int argc, char **argv, GError **error);
void options_clear(Options *options);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, options_clear)

#endif
