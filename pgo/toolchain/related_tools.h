/* SPDX-License-Identifier: BSD-3-Clause */
/* Finds the programs that were installed with a compiler. */
#pragma once

#include "toolchain/compiler.h"

/* For gcc-12 and "gcov-tool", gcov-tool-12 beside it or on PATH, also through links; or NULL. */
const char *related_tool_find(const Compiler *compiler, const char *tool);

/* The same, but a missing one is still named, for the message of whoever tries to run it. */
const char *related_tool_name(const Compiler *compiler, const char *tool);
