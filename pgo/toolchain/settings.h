/* SPDX-License-Identifier: BSD-3-Clause */
/* The settings that --march, --mtune and --vary ask for. */
#pragma once

#include "config/project.h"
#include "model/variant.h"

/* Each -march with each -mtune, as it is and with each varied option: at least one Settings. It is
 * a usage error if one of the compilers does not take a flag. */
GPtrArray *settings_list(const Project *project, const GPtrArray *compilers, GError **error);
