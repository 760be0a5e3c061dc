/* SPDX-License-Identifier: BSD-3-Clause */
/* Writes HTML in which any text stays text. */
#pragma once

#include "report/chart.h"

/* The format is markup; every argument is escaped. */
G_GNUC_PRINTF(2, 3) void markup_add(GString *out, const char *format, ...);

/* The class that colours a verdict, which may be NULL. */
const char *markup_verdict_class(const char *verdict);

/* A figure of HTML and SVG, whose text keeps its size at any width. */
void chart_to_html(const Chart *chart, GString *out);
