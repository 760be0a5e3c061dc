/* SPDX-License-Identifier: BSD-3-Clause */
/* Finds the calls for which memcpy is slower, by racing groups of them and halving those. */
#pragma once

#include "commands/migrate/migrating.h"

/* Gives an outcome to each call that ran and has none yet. */
gboolean costly_find(const Migrating *migrating, GError **error);

/* Races the costly calls with a profile, and guided. What cannot be built becomes a warning. */
gboolean costly_try_remedies(const Migrating *migrating, GError **error);
