/* SPDX-License-Identifier: BSD-3-Clause */
/* What 'compare' and 'migrate' add to a report. docs/compare.md and docs/migrate.md describe it. */
#pragma once

#include "model/schema.h"

/* One state of the sources, or with --command one command. */
typedef struct {
    const char *name;  /* "base", "change1" and so on */
    const char *spelt; /* by the user */
    const char *commit, *subject;
    const char *parent;  /* the name of the one that it changes */
    gboolean is_private; /* pktpgo made the commit, from patches or the working tree */
} Revision;

/* A function whose code differs between two revisions. The texts say how, and may be empty. */
typedef struct {
    const char *variant, *against, *program, *function;
    double share; /* of the time, in the build and on the workload where that is most */
    guint64 bytes_before, bytes;
    const char *inlining, *copying;
} FunctionChange;

typedef struct {
    GPtrArray *revisions;  /* of Revision, the base first */
    GPtrArray *least_seen; /* of NamedFigure: by workload, the least change that gets a verdict */
    GPtrArray *functions;  /* of FunctionChange; NULL if they were not looked for */
    gboolean knows_hot;    /* only the hot ones are listed */
    gboolean is_identical; /* all the revisions' programs, byte for byte */
} Comparing;

#define CALL_SAME "same"
#define CALL_FREE "free"
#define CALL_COSTS "costs"
#define CALL_FAILS "fails"
#define CALL_UNEXERCISED "not exercised"

/* One call of rte_memcpy, and what memcpy in its place does. */
typedef struct {
    const char *file, *outcome;
    guint line;
    gboolean in_macro, is_built;
    guint64 runs;
    guint group;  /* the number of calls that were raced as one with it */
    double bound; /* if it is free: the most that the group may cost */
    const char *workload, *compiler, *reason;
    Estimate estimate; /* of its group, on that workload and under that compiler: the worst */
} CallFacts;

/* Whether something would free the costly calls. */
typedef struct {
    const char *name; /* "profile" or "guided" */
    const char *workload, *compiler;
    gboolean frees;
    Estimate estimate;
} Remedy;

typedef struct {
    GPtrArray *calls;    /* of CallFacts */
    GPtrArray *remedies; /* of Remedy */
    GPtrArray *patches;  /* of texts: paths below the output folder */
} Migration;

extern const Schema COMPARING_SCHEMA, MIGRATION_SCHEMA;
