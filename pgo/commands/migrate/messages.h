/* SPDX-License-Identifier: BSD-3-Clause */
/* The commit messages of the series. */
#pragma once

#include "commands/migrate/migrating.h"

/* The calls have one outcome. figures are those of the whole series, or NULL. */
const char *message_for(const Migrating *migrating, const GPtrArray *calls, const char *figures);
