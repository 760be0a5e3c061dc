/* SPDX-License-Identifier: BSD-3-Clause */
/* Fills the {placeholders} of a workload's shell command. A value stays one word of plain text,
 * whatever it holds and whichever quotes the placeholder stands in. */
#pragma once

#include "config/ini.h"

typedef struct {
    GHashTable *values;        /* pktpgo's own, such as {build}: names to texts */
    const Section *parameters; /* a kind's, which may use other names; or NULL */
} Placeholders;

/* Unknown names and ${...} are left alone. exe_wrapper, if it has words, goes before each program
 * that is run from {build}. */
char *command_expand(const char *command, Placeholders known, const Strings *exe_wrapper);

/* Whether the shell would take the text at that place in a command for a program from {build}. */
gboolean command_starts_built_program(const char *command, const char *at);
