/* SPDX-License-Identifier: BSD-3-Clause */
/* The report's rows for a contest's races. Each estimate joins the claims that are given. */
#pragma once

#include "model/report.h"
#include "model/variant.h"
#include "race/estimates.h"

/* Adds to results, controls and comparisons. */
void rows_add_races(const GPtrArray *races, Claims *claims, Report *report);

/* scope is "all" workloads, or this "workload". */
void rows_add_winner(const Race *race, const Variant *variant, const char *scope, Claims *claims,
                     Report *report);

/* The variant against each of the race's peers. */
void rows_add_peers(const Race *race, const Variant *variant, Claims *claims, Report *report);

/* A peer's name as a contestant, which no variant can have. */
const char *rows_name_peer(const char *peer);
