/* SPDX-License-Identifier: BSD-3-Clause */
/* A compiler, with the tools that belong to it. */
#ifndef PGO_TOOLCHAIN_COMPILER_H
#define PGO_TOOLCHAIN_COMPILER_H

#include "base/common.h"

typedef struct Family Family;

typedef struct {
    char *name; /* a plain name, such as "clang-19" or "gcc+march-x86-64-v3" */
    const Family *family;
    char *program;          /* absolute, for C */
    char *cxx_program;      /* may not be installed */
    char *version;          /* "12.2.0" */
    char *banner;           /* the first line of --version */
    char *target;           /* "x86_64-linux-gnu" */
    Strings *launcher;      /* such as ccache; may be empty */
    Strings *flags;         /* go after the project's own, and so override them */
    Strings *options;       /* Meson options for this compiler's builds alone, as NAME=VALUE */
    char *origin, *setting; /* what it was varied from, and by what; NULL if it was not */
    char *merger;           /* gcov-tool or llvm-profdata; NULL if missing */
    char *archiver;         /* one that understands this compiler's LTO objects; NULL if missing */
    char *missing;          /* what it lacks for PGO and how to get that; NULL if nothing */
} Compiler;

/* spec is a command, such as "gcc", "ccache clang-19" or "gcc -mtune=generic". It is a usage error
 * if that is neither GCC nor Clang. */
Compiler *compiler_open(const char *spec, GError **error);
void compiler_free(void *compiler);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Compiler, compiler_free)

/* The name for a compiler that has one more flag or option. */
char *compiler_name_with(const char *name, const char *setting);

/* The program and its flags, to which a caller adds arguments. */
Strings *compiler_command(const Compiler *compiler);

/* The output of the compiler for a few arguments, trimmed; "" if it fails. */
char *compiler_ask(const Compiler *compiler, const char *const *arguments);

/* Notes, in compiler->missing, one more thing that is not installed. */
G_GNUC_PRINTF(2, 3) void compiler_lacks(Compiler *compiler, const char *format, ...);

guint compiler_major(const Compiler *compiler);

json_t *compiler_to_json(const Compiler *compiler);

#endif
