/* SPDX-License-Identifier: BSD-3-Clause */
/* Variants raced on a project's workloads, from the first race to what is delivered. */
#pragma once

#include "config/workload.h"
#include "model/report.h"
#include "race/engine.h"
#include "race/winner.h"

enum {
    SERVED_ROUNDS = 9 /* in a launch, after one to warm up */
};

/* The subject of each race is a Workload. That of a contestant is a Variant: for a peer, the one in
 * whose folder it starts. */
typedef struct {
    Track *track;
    const GPtrArray *workloads;
    GPtrArray *races; /* all so far */
    Claims *surveyed, *confirmed;
    Report *report;
    /* What the track knows of builds; both may be NULL. The second readies variants for a race that
     * confirms, and takes out of the list those that it cannot. */
    gboolean (*have_same_code)(Track *track, const Workload *workload, const Variant *a,
                               const Variant *b);
    gboolean (*finish)(Track *track, GPtrArray *variants, GError **error);
} Contest;

Contest *contest_new(Track *track, const GPtrArray *workloads, Report *report);

/* A race that nobody has entered. */
Race *contest_race_of(const Workload *workload, const char *stage);

/* A race for each workload, not yet run: the variants, their baselines, and a control for each. */
GPtrArray *contest_enter(Contest *contest, const char *stage, const GPtrArray *variants);

/* What one folder of bin/ is to hold. chosen may be NULL. */
typedef struct {
    const Variant *chosen, *fallback;
} Choice;

/* Accepts or refuses the choice for bin/ by races that have run. Fills in the report's delivered
 * and winners, and returns what is delivered. */
const Variant *contest_judge(Contest *contest, const GPtrArray *races, Choice choice);

/* The whole of it for 'pktpgo run': races the variants, chooses, and confirms. bin/ may get those
 * with the general profile or none. */
gboolean contest_decide(Contest *contest, const GPtrArray *entrants, const char *general_profile,
                        Schedule schedule, GError **error);

/* Gives every estimate of the report its verdict. Nothing is claimed after this. */
void contest_settle(const Contest *contest);
