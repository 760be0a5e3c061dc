/* SPDX-License-Identifier: BSD-3-Clause */
/* Objects that hold nothing but padding, with which a link moves code about. */
#ifndef PGO_MEASURE_PADDING_H
#define PGO_MEASURE_PADDING_H

#include "plan/plan.h"

gboolean padding_prepare(const Plan *plan, const Compiler *compiler, const char *log,
                         GError **error);

/* Adds objects of a random length in all, from 0 to just under a page, to a link command. */
void padding_add(const Plan *plan, const Compiler *compiler, GRand *random, Strings *command);

#endif
