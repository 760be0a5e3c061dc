/* SPDX-License-Identifier: BSD-3-Clause */
/* Writes HTML in which any text stays text. */
#pragma once

#include "base/common.h"

/* The format is markup; every argument is escaped. */
G_GNUC_PRINTF(2, 3) void markup_add(GString *out, const char *format, ...);

/* The class that colours a verdict: one of a fixed few, whatever a report says. */
const char *markup_verdict_class(const char *verdict);

extern const char PAGE_STYLE[];
