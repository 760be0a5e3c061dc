/* SPDX-License-Identifier: BSD-3-Clause */
/* A variant's Meson options, in the form of a machine file. */
#ifndef PGO_BUILD_SETTINGS_H
#define PGO_BUILD_SETTINGS_H

#include "plan/plan.h"

/* Appends sections with the options that the variant was given, CFLAGS and LDFLAGS included. */
void settings_write(const Plan *plan, const Variant *variant, GString *text);

#endif
