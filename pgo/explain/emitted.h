/* SPDX-License-Identifier: BSD-3-Clause */
/* What each variant's compiler made of each hot site. */
#pragma once

#include "base/common.h"

/* Gives each hot Site an Emitted for each Build; one that cannot be read is left out with a
 * warning. source is the project's folder. Returns the HotFunctions that hold their code. */
GPtrArray *emitted_add(const GPtrArray *hot_sites, const GPtrArray *builds, const char *source);
