/* SPDX-License-Identifier: BSD-3-Clause */
/* The #include lines of a file whose calls have become memcpy. */
#pragma once

#include "revisions/calls.h"

gboolean includes_have_rte_memcpy(const CallFile *file);

/* Adds <string.h> somewhere above a line, counted from 0, unless the file has it. lines are still
 * as many as the file's. */
void includes_mend(const CallFile *file, guint above, gboolean drops_rte_memcpy,
                   gboolean keeps_numbers, Strings *lines);
