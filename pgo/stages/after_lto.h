/* SPDX-License-Identifier: BSD-3-Clause */
/* Links a program again from the machine code that its LTO left, which takes no optimising. */
#pragma once

#include "stages/workspace.h"

/* The file's link command with that code in place of the objects that it was made from. NULL if it
 * had no LTO. Archives without those objects are made in the scratch folder. */
const Strings *after_lto_command(const Build *build, const char *file, const char *scratch);
