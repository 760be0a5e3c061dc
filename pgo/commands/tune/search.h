/* SPDX-License-Identifier: BSD-3-Clause */
/* What the parts of a search share: its clock, and how its variants descend from each other. */
#pragma once

#include "commands/run_context.h"
#include "race/contest.h"

typedef struct {
    Run *run;
    Contest *contest;
    Tuning *story;
    double deadline;
    double baseline_seconds, check_seconds; /* that the first baseline took */
    double build_seconds;    /* that a candidate takes, from configuring to checking */
    double train_seconds;    /* that its training adds, with the instrumented build */
    double turn_seconds;     /* one build's part of one launch */
    double closing_seconds;  /* for the builds after the search */
    double reserved_seconds; /* for the candidates of the later rounds */
    GPtrArray *close_calls;  /* variants that were not kept, and may have been better */
} Search;

/* The seconds that are left for measuring; and for this round, without the confirming and the later
 * rounds. */
double search_time_left(const Search *search);
double search_time_to_spare(const Search *search);

/* Whether there is time to work that long, and then to race that many builds. */
gboolean search_affords(const Search *search, double seconds, guint contestants);

/* What it takes to build a candidate with a step, and to race it for the least time. */
double search_step_seconds(const Search *search, const Step *step);
double search_racing_seconds(const Search *search, guint contestants);

/* When something that should take that long is taken to have hung. */
double search_limit_for(double seconds);

/* Races for the variants that are usable, and the first baseline. */
GPtrArray *search_enter(const Search *search, const char *stage, const GPtrArray *variants);
/* Runs them for that long, but no longer than the project measures for. */
gboolean search_race(const Search *search, const GPtrArray *races, double seconds,
                     guint least_launches, GError **error);

/* The nearest usable variant that this one was made from; NULL for a baseline. */
const Variant *search_parent(const Search *search, const Variant *variant);
/* From its baseline to itself. */
GPtrArray *search_lineage(const Search *search, const Variant *variant);
/* What sets it apart from the one that it was made from, in words. */
const char *search_change(const Search *search, const Variant *variant);
