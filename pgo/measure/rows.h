/* SPDX-License-Identifier: BSD-3-Clause */
/* Turns finished races into the rows of report.json. */
#ifndef PGO_MEASURE_ROWS_H
#define PGO_MEASURE_ROWS_H

#include "measure/race.h"

/* Adds "results", "controls" and "comparisons" to the record. */
void rows_add_race(const Plan *plan, const Race *race, json_t *record);

/* Adds to "winners". scope is "all" workloads, or this "workload". */
void rows_add_winner(const Race *race, const Variant *variant, const char *scope, json_t *record);

/* Adds "peers": the variant against each of the race's peers. */
void rows_add_peers(const Race *race, const Variant *variant, json_t *record);

/* Takes the row over, and makes the list if the record has none yet. */
void rows_append(json_t *record, const char *list, json_t *row);

#endif
