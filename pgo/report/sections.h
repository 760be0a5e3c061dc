/* SPDX-License-Identifier: BSD-3-Clause */
/* The parts of a report. Each adds nothing if the report has nothing for it. */
#pragma once

#include "report/document.h"
#include "report/view.h"

/* results.c */
void section_title(const View *view, Document *document);
void section_answer(const View *view, Document *document);
void section_four_ways(const View *view, Document *document);
void section_delivered(const View *view, Document *document);
void section_peers(const View *view, Document *document);
void section_results(const View *view, Document *document);

/* revisions.c, only for a comparison */
const char *revisions_in_words(const View *view);
void section_figures(const View *view, Document *document);
void section_differences(const View *view, Document *document);

/* migration.c */
const char *migration_in_words(const Migration *migration);
void section_migration(const View *view, Document *document);
void section_calls(const View *view, Document *document);

/* tune.c */
void section_steps(const View *view, Document *document);
void section_search(const View *view, Document *document);

/* comparisons.c */
void overview_add(const View *view, Document *document); /* the answer in figures, for the page */
void section_split(const View *view, Document *document);
void section_transfer(const View *view, Document *document);
void section_compilers(const View *view, Document *document);
void section_settings(const View *view, Document *document);

/* sites.c */
void section_sites(const View *view, Document *document);
void section_all_sites(const View *view, Document *document);

/* guides.c, perf.c, study.c */
void section_guides(const View *view, Document *document);
void section_code(const View *view, Document *document);
void section_perf(const View *view, Document *document);
void section_studies(const View *view, Document *document);
/* Adds an opening, and each question's answer with its figures, against the published one. */
void study_in_words(const StudyFacts *study, Strings *texts);

/* provenance.c */
void section_warnings(const View *view, Document *document);
void section_profiles(const View *view, Document *document);
void section_set_up(const View *view, Document *document);

/* Of several NamedReport, in side_by_side.c. */
Document *side_by_side(const GPtrArray *reports);

/* answer.c: the answer in words, as a kept list. The first paragraph sums up; most others are about
 * one compiler or workload. */
Strings *answer_from(const View *view);

/* Such as "8.3% faster than its baseline over all workloads (1.060-1.107)". */
const char *answer_gain(Estimate gain);
