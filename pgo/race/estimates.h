/* SPDX-License-Identifier: BSD-3-Clause */
/* Ratios of contestants, from the samples. */
#pragma once

#include "race/samples.h"

/* How the 5% chance that a report holds any false verdict is spent. */
#define RISK_OF_THE_GAIN 0.015 /* that decides what bin/ holds */
#define RISK_OF_THE_CONFIRMED 0.01
#define RISK_OF_THE_SURVEYED 0.015
#define RISK_OF_THE_STUDIES 0.01

/* A list of Duels gives one ratio: their geometric mean, which is above 1 if a is the better. */
typedef struct {
    const Race *race;
    const Contestant *a, *b;
} Duel;
typedef GArray Duels;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Duels, g_array_unref)

Duels *duels_new(void);
/* Does nothing if either side is NULL. */
void duels_add(Duels *duels, const Race *race, const Contestant *a, const Contestant *b);
/* Two contestants, by name, in each of the races. */
Duels *duels_across(const GPtrArray *races, const char *a, const char *b);

/* The verdict is wrong with at most that chance. With no duels, there is no estimate. */
Estimate duels_estimate(const Duel *duels, guint count, double risk);

/* These are for choosing, and take the verdict from the plain 95% interval. */
Estimate race_compare(const Race *race, const Contestant *a, const Contestant *b);
Estimate races_compare(const GPtrArray *races, const char *a, const char *b);

/* Estimates whose verdicts a report will state, and which therefore share a risk. */
typedef GPtrArray Claims;

/* Takes the duels over. The estimate gets its figures now, and its verdict when it is settled. */
void claims_add(Claims *claims, Duels *duels, Estimate *estimate);
void claims_add_duel(Claims *claims, Duel duel, Estimate *estimate);
/* Returns the risk that each verdict took. */
double claims_settle(const Claims *claims, double risk);
