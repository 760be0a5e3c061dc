/* SPDX-License-Identifier: BSD-3-Clause */
#include "model/site.h"

#include <math.h>

#define HISTOGRAM(name) NESTED(name, BUCKET_SCHEMA, BY_NUMBER)

SCHEMA(BUCKET_SCHEMA, Bucket, MEMBER(count, BARE));
SCHEMA(CALL_PLACE_SCHEMA, CallPlace, MEMBER(file), MEMBER(line), MEMBER(function, NULLABLE));
SCHEMA(WORKLOAD_CALLS_SCHEMA, WorkloadCalls, MEMBER(calls, BARE));
SCHEMA(CALLER_SCHEMA, Caller, NESTED(chain, CALL_PLACE_SCHEMA),
       NESTED(workloads, WORKLOAD_CALLS_SCHEMA, BY_NAME), MEMBER(calls), MEMBER(bytes),
       HISTOGRAM(sizes));
SCHEMA(SITE_WORKLOAD_SCHEMA, SiteWorkload, MEMBER(weight), MEMBER(calls), MEMBER(bytes),
       HISTOGRAM(sizes));
SCHEMA(EMITTED_SCHEMA, Emitted, MEMBER(kinds), MEMBER(width), NESTED(guards, UINT_SCHEMA),
       MEMBER(summary), MEMBER(instructions), MEMBER(reason), MEMBER(advice),
       MEMBER(fortified, OPTIONAL), MEMBER(out_of_line, OPTIONAL), MEMBER(assembly, OPTIONAL));
SCHEMA(SITE_SCHEMA, Site, MEMBER(file), MEMBER(line), MEMBER(function, NULLABLE), MEMBER(column),
       MEMBER(last_line), MEMBER(routine), MEMBER(constant), MEMBER(calls), MEMBER(bytes),
       HISTOGRAM(sizes), HISTOGRAM(source_offsets), HISTOGRAM(destination_offsets),
       MEMBER(programs), NESTED(callers, CALLER_SCHEMA),
       NESTED(workloads, SITE_WORKLOAD_SCHEMA, BY_NAME), MEMBER(cost_share), MEMBER(hot),
       NESTED(emitted, EMITTED_SCHEMA, BY_NAME | OPTIONAL));
SCHEMA(CODE_SIZE_SCHEMA, CodeSize, MEMBER(variant), MEMBER(program), MEMBER(function), MEMBER(hot),
       MEMBER(cold));

const char *site_location(const Site *site)
{
    return kept_printf("%s:%u", site->file, site->line);
}

const Histogram *site_sizes(const Site *site, const char *profile)
{
    const SiteWorkload *own = fact_named(site->workloads, profile);
    double weighted_calls = 0;
    FOR_EACH(const SiteWorkload *, workload, site->workloads)
        weighted_calls += workload->weight * (double)workload->calls;
    if (own || weighted_calls <= 0)
        return own ? own->sizes : site->sizes;
    Histogram *sizes = kept_list();
    FOR_EACH(const SiteWorkload *, workload, site->workloads) {
        const double scale = workload->weight * (double)site->calls / weighted_calls;
        FOR_EACH(const Bucket *, bucket, workload->sizes)
            if (scale > 0 && bucket->count > 0)
                histogram_record(sizes, bucket->value,
                                 MAX(llround((double)bucket->count * scale), 1));
    }
    return sizes;
}

void histogram_record(Histogram *histogram, guint64 value, guint64 count)
{
    Bucket **buckets = (Bucket **)histogram->pdata;
    guint at = 0;
    for (guint end = histogram->len; at < end;) {
        const guint middle = (at + end) / 2;
        if (buckets[middle]->value < value)
            at = middle + 1;
        else
            end = middle;
    }
    if (at < histogram->len && buckets[at]->value == value)
        buckets[at]->count += count;
    else
        g_ptr_array_insert(histogram, (gint)at, KEPT(Bucket, value, count));
}

guint64 histogram_count(const Histogram *histogram, guint64 value)
{
    if (histogram)
        FOR_EACH(const Bucket *, bucket, histogram)
            if (bucket->value == value)
                return bucket->count;
    return 0;
}

static int fullest_first(const void *a, const void *b)
{
    const Bucket *left = *(const Bucket *const *)a, *right = *(const Bucket *const *)b;
    if (left->count != right->count)
        return left->count > right->count ? -1 : 1;
    return (left->value > right->value) - (left->value < right->value);
}

Histogram *histogram_ranked(const Histogram *histogram)
{
    Histogram *ranked = kept_list();
    FOR_EACH(Bucket *, bucket, histogram)
        if (bucket->count > 0)
            g_ptr_array_add(ranked, bucket);
    g_ptr_array_sort(ranked, fullest_first);
    return ranked;
}

Bucket histogram_fullest(const Histogram *histogram)
{
    const Histogram *ranked = histogram_ranked(histogram);
    return ranked->len ? *(const Bucket *)ranked->pdata[0] : (Bucket){0};
}

double histogram_total(const Histogram *histogram)
{
    double total = 0;
    FOR_EACH(const Bucket *, bucket, histogram)
        total += (double)bucket->count;
    return total;
}

guint histogram_alignment(const Histogram *offsets)
{
    guint64 bits = 64;
    FOR_EACH(const Bucket *, bucket, offsets)
        bits |= bucket->count > 0 ? bucket->value : 0;
    return (guint)(bits & -bits);
}
