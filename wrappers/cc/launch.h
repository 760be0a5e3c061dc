/* SPDX-License-Identifier: BSD-3-Clause */
/* Starts the real compiler. */
#ifndef PKTPGO_CC_LAUNCH_H
#define PKTPGO_CC_LAUNCH_H

#include "words.h"

__attribute__((noreturn)) void launch_exec(const Words *command);

/* Returns the compiler's exit status. Its messages go to that file, or if it is NULL to ours. */
int launch_and_wait(const Words *command, const char *messages);

/* Moves the arguments into a response file at path, and returns the short command. */
Words launch_through_file(const Words *command, const char *path);

#endif
