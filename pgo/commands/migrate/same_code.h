/* SPDX-License-Identifier: BSD-3-Clause */
/* The calls that give the same machine code as memcpy, under every compiler. */
#pragma once

#include "commands/migrate/migrating.h"

/* Gives them their outcome. It takes three builds at most. */
gboolean same_code_find(const Migrating *migrating, GError **error);
