/* SPDX-License-Identifier: BSD-3-Clause */
/* Starts the real compiler. */
#ifndef PKTPGO_CC_LAUNCH_H
#define PKTPGO_CC_LAUNCH_H

#include "words.h"

__attribute__((noreturn)) void launch_exec(const Words *command);

/* Returns the compiler's exit status. */
int launch_and_wait(const Words *command);

/* Moves the arguments into a response file at path, and returns the short command. */
Words launch_through_file(const Words *command, const char *path);

#endif
