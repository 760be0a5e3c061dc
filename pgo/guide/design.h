/* SPDX-License-Identifier: BSD-3-Clause */
/* Chooses the sites to guide, and shares the budget among them. */
#pragma once

#include "model/guide.h"

/* Designs a guide for recorded Sites, within a budget of code bytes. */
Guide *guide_design(const GPtrArray *sites, guint budget);
