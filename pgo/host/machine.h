/* SPDX-License-Identifier: BSD-3-Clause */
/* The machine that a run is on. */
#ifndef PGO_HOST_MACHINE_H
#define PGO_HOST_MACHINE_H

#include "base/common.h"

/* {"cpu", "cores", "core_types", "system"} */
json_t *machine_describe(void);

#endif
