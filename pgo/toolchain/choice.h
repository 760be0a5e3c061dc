/* SPDX-License-Identifier: BSD-3-Clause */
/* Finds the compilers of this machine, and chooses a run's. */
#pragma once

#include "toolchain/compiler.h"

/* Every distinct GCC and Clang on PATH, usable for PGO or not: GCC first, then by version. */
GPtrArray *compilers_installed(void);

/* The installed ones for "all", and otherwise one, as by compiler_open. Debian may have only
 * clang-N, so a family's name that is no program stands for its newest usable version. */
GPtrArray *compilers_named(const char *spec, GError **error);

/* The compilers that specs name; "all" stands for the installed ones that are usable. Without
 * specs: the system's GCC and, for both or failing that, the newest usable Clang. */
GPtrArray *compilers_choose(const Strings *specs, gboolean both, GError **error);
