/* SPDX-License-Identifier: BSD-3-Clause */
/* A polling loop is entered before the warm-up is forgotten, and never left. Its function then
 * seems never to have been called, and GCC throws its counts away. */
#pragma once

#include "toolchain/gcov.h"

/* If the function ran but was never entered, adds a call that passes its hottest block. */
void gcov_ensure_entered(const GcovFunction *notes, const GcovFunction *counts);
