/* SPDX-License-Identifier: BSD-3-Clause */
/* The part of 'pktpgo build' that other commands use. */
#pragma once

#include "commands/run_context.h"

/* Builds and checks what the run's bundle would deliver, and notes that in the report. */
gboolean run_build_from_bundle(Run *run, GError **error);
