/* SPDX-License-Identifier: BSD-3-Clause */
/* Which rte_memcpy a baseline has. That depends on the DPDK and on the flags, so the compiler is
 * asked. */
#pragma once

#include "stages/workspace.h"

/* source and header are the absolute paths of a file that was compiled, and of the rte_memcpy.h
 * that it read. NULL if the compiler does not answer. */
RteMemcpy *rival_describe(const Builder *builder, const Build *build, const char *source,
                          const char *header);
