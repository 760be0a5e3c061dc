/* SPDX-License-Identifier: BSD-3-Clause */
/* pktpgo compare --command: races programs that are built already. */
#pragma once

#include "config/arguments.h"

/* The Entry of each --command. */
GPtrArray *programs_given(const Arguments *arguments);

gboolean programs_compare(const Arguments *arguments, GError **error);
