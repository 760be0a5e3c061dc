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
    double build_seconds, check_seconds; /* the longest that a baseline took */
    double train_seconds; /* the longest that training one build took; 0 before the first */
    double turn_seconds;  /* one build's part of one launch */
} Search;

/* The seconds that are left for measuring; and for all but the confirming. */
double search_time_left(const Search *search);
double search_time_to_spare(const Search *search);

/* Whether there is time to work that long, and then to race that many builds. */
gboolean search_affords(const Search *search, double seconds, guint contestants);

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
