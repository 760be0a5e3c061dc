/* SPDX-License-Identifier: BSD-3-Clause */
/* Numbers as people and spreadsheets write them: 1514, 1,514, 1 514, 58,3 %, 1.5E+06, 64 B. */
#pragma once

#include <glib.h>

/* Its value if the decimal mark is a point, and if it is a comma; NAN where it would be none. */
typedef struct {
    double by_point, by_comma;
} Number;

Number number_scan(const char *text);
gboolean number_is_one(const char *text);
