/* SPDX-License-Identifier: BSD-3-Clause */
/* Objects that hold nothing but padding, with which a link moves code about. */
#ifndef PGO_STAGES_PADDING_H
#define PGO_STAGES_PADDING_H

#include "base/out.h"
#include "toolchain/compiler.h"

gboolean padding_prepare(const Out *out, const Compiler *compiler, const char *log, GError **error);

/* Adds objects of a random length in all, from 0 to just under a page, to a link command. */
void padding_add(const Out *out, const Compiler *compiler, GRand *random, Strings *command);

#endif
