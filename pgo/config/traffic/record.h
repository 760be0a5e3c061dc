/* SPDX-License-Identifier: BSD-3-Clause */
/* The records of a CSV file, through libcsv. */
#pragma once

#include "base/common.h"

/* Gives the cells of the record that starts at lines[0], trimmed and without empty ones at the end.
 * A space as the delimiter stands for any run of blanks. Returns how many lines the record has, or
 * 0 if a quote is stray: then it is one line, split without regard to quotes. */
guint record_read(char **lines, char delimiter, Strings *cells);
