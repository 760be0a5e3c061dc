/* SPDX-License-Identifier: BSD-3-Clause */
/* The known name that a mistyped one was most likely meant to be. */
#pragma once

#include "base/common.h"

/* NULL if none is near. */
const char *nearest_name(const char *typed, const Strings *known);

/* ". Did you mean 'NAME'?" for the end of a message, or "". */
const char *did_you_mean(const char *typed, const Strings *known);
const char *did_you_mean_one_of(const char *typed, const char *const *known);
