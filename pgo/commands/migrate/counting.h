/* SPDX-License-Identifier: BSD-3-Clause */
/* Which calls are in the programs, and how often the benchmarks run each. */
#pragma once

#include "commands/migrate/migrating.h"

/* Builds the base with a counter at each call, and runs each benchmark once. */
gboolean counting_run(const Migrating *migrating, GError **error);
