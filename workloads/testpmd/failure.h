/* SPDX-License-Identifier: BSD-3-Clause */
/* The adapter's one kind of error: a message for the user. */
#ifndef TESTPMD_FAILURE_H
#define TESTPMD_FAILURE_H

#include <glib.h>

/* Sets *error and yields FALSE, for use as `return FAIL(error, "...")`. */
#define FAIL(error, ...)                                                                           \
    (g_set_error(error, g_quark_from_static_string("pktpgo-testpmd"), 0, __VA_ARGS__), FALSE)

#endif
