/* SPDX-License-Identifier: BSD-3-Clause */
/* Objects that hold nothing but padding, with which a link moves code about. */
#pragma once

#include "base/out.h"
#include "toolchain/compiler.h"

gboolean padding_prepare(const Out *out, const Compiler *compiler, const char *log, GError **error);

/* Adds objects of a random length in all, from 0 to just under a page, to a link command. */
void padding_add(const Out *out, const Compiler *compiler, GRand *random, Strings *command);
