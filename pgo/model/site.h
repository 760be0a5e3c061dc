/* SPDX-License-Identifier: BSD-3-Clause */
/* Copy sites, and what the compilers made of them. docs/sites.md describes the members. */
#pragma once

#include "model/schema.h"

typedef struct {
    guint64 value, count;
} Bucket;

typedef GPtrArray Histogram; /* of Bucket */

typedef struct {
    const char *file, *function;
    guint line;
} CallPlace;

typedef struct {
    const char *name; /* of a workload */
    guint64 calls;
} WorkloadCalls;

/* One place that a site was inlined into. */
typedef struct {
    GPtrArray *chain;     /* of CallPlace, the innermost first */
    GPtrArray *workloads; /* of WorkloadCalls */
    guint64 calls, bytes;
    Histogram *sizes;
} Caller;

typedef struct {
    const char *name;
    double weight;
    guint64 calls, bytes;
    Histogram *sizes;
} SiteWorkload;

typedef struct {
    const char *name;  /* of a variant */
    GPtrArray *kinds;  /* of texts */
    GPtrArray *guards; /* of guint, the sizes that the code tests for */
    guint width, instructions;
    gboolean fortified; /* and that hid the size from the profile */
    const char *summary, *reason, *advice, *out_of_line, *assembly;
} Emitted;

/* A sample of the calls that one process made from one caller, in their order. */
typedef struct {
    const char *location, *workload; /* the site's, as site_location() has it */
    const char *unit;                /* the source that was compiled */
    const char *path;                /* of the file, among its workload's */
    guint start, count;              /* calls in that file */
    guint64 calls;                   /* that it is a sample of */
    double weight;
} Order;

typedef struct {
    const char *file, *function, *routine;
    guint line, column, last_line;
    gboolean constant, hot;
    guint64 calls, bytes;
    double cost_share;
    Histogram *sizes, *source_offsets, *destination_offsets;
    GPtrArray *programs;  /* of texts */
    GPtrArray *callers;   /* of Caller */
    GPtrArray *workloads; /* of SiteWorkload */
    GPtrArray *emitted;   /* of Emitted */
    /* Only for making guides, and not in reports. */
    guint text, heading, twins; /* the Mark of its line */
    GPtrArray *orders;          /* of Order */
} Site;

/* The bytes of a function's hot and cold parts. */
typedef struct {
    const char *variant, *program, *function;
    guint64 hot, cold;
} CodeSize;

extern const Schema SITE_SCHEMA, CODE_SIZE_SCHEMA;

/* "FILE:LINE" */
const char *site_location(const Site *site);

/* The sizes that a profile saw: those of the workload that it is named after, or else of all
 * workloads, weighted as in the mix and scaled to the site's calls. profile may be NULL. */
const Histogram *site_sizes(const Site *site, const char *profile);

/* Keeps the buckets in ascending order. */
void histogram_record(Histogram *histogram, guint64 value, guint64 count);
/* The histogram may be NULL. */
guint64 histogram_count(const Histogram *histogram, guint64 value);
/* All zeros if there is none. */
Bucket histogram_fullest(const Histogram *histogram);
/* The buckets that are not empty, the fullest first. */
Histogram *histogram_ranked(const Histogram *histogram);
double histogram_total(const Histogram *histogram);
/* The largest power of two, up to 64, that divides every value: the alignment of offsets. */
guint histogram_alignment(const Histogram *offsets);
