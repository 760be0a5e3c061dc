/* SPDX-License-Identifier: BSD-3-Clause */
/* A compiler to be probed. One that is missing or broken is listed too, so that the table can
 * say "could not test". */
#pragma once

#include "toolchain/compiler.h"

typedef struct {
    const char *name;    /* "GCC 12.2.0", with any flags; as typed if it could not be opened */
    const char *command; /* for a shell; without a folder if PATH finds it */
    Compiler *compiler;  /* NULL if it could not be opened */
    const char *problem; /* why it cannot be tested, or NULL */
} ProbedCompiler;

/* Those that specs name, where "all" stands for the installed ones: GCC first, then by version. */
GPtrArray *probed_compilers_open(const Strings *specs);

/* The text without the user's home folder, or the folder of a compiler outside /usr. */
char *probed_without_paths(const ProbedCompiler *probed, const char *text);
