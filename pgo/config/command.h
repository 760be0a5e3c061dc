/* SPDX-License-Identifier: BSD-3-Clause */
/* Fills the {placeholders} of a workload's shell command. A value stays one word of plain text,
 * whatever it holds and whichever quotes the placeholder stands in. */
#pragma once

#include "config/ini.h"

/* values maps names to texts, which may use other names. Unknown names and ${...} are left alone.
 * exe_wrapper, if it has words, goes before each program that is run from {build}. */
char *command_expand(const char *command, const Section *values, const Strings *exe_wrapper);
