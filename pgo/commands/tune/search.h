/* SPDX-License-Identifier: BSD-3-Clause */
/* What the parts of a search share: its candidates, its clock and its record. */
#ifndef PGO_COMMANDS_TUNE_SEARCH_H
#define PGO_COMMANDS_TUNE_SEARCH_H

#include "commands/tune/candidate.h"

typedef struct {
    Plan *plan;
    gboolean retrain;
    json_t *record; /* report.json */
    json_t *story;  /* its member "tune" */
    GPtrArray *candidates;

    double start, deadline;
    double build_seconds, check_seconds; /* the longest that a baseline took */
    double train_seconds; /* the longest that training one build took; 0 before the first */
    double lane_seconds;  /* one build's part of one launch */
} Search;

/* The clock starts at start. */
Search *search_new(Plan *plan, json_t *record, double start);
void search_free(Search *search);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Search, search_free)

Candidate *search_add(Search *search, Variant *variant, Candidate *parent, const char *change);
Candidate *search_find(const Search *search, const char *id);

/* The seconds that are left for measuring; and for all but the confirming. */
double search_time_left(const Search *search);
double search_time_to_spare(const Search *search);

/* Whether there is time to work that long, and then to race that many builds. */
gboolean search_affords(const Search *search, double seconds, guint lanes);

/* From now on, what takes far longer than this is taken to have hung. */
void search_expect(const Search *search, double seconds);

/* Tells the user, and the report, of something that was not tried. */
void search_skip(Search *search, const Compiler *compiler, const char *change, const char *reason);

#endif
