/* SPDX-License-Identifier: BSD-3-Clause */
/* The files and variables that a shell command names. */
#pragma once

#include "base/inputs.h"

/* It adds whatever could be one: each word, each part of a word such as "pcap0,rx=FILE", patterns,
 * folders and programs on PATH; and in turn what the scripts and lists among those name. An input
 * too many costs time, but one too few gives a stale result. folder is where the command runs. */
void inputs_add_named(Inputs *inputs, const char *command, const char *folder);

/* What an 'inputs' key lists: absolute paths or patterns of files and folders, and $NAME. */
void inputs_add_listed(Inputs *inputs, const Strings *listed);

/* A program and, if it is a script, what it names. */
void inputs_add_tool(Inputs *inputs, const char *program);
