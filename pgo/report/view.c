/* SPDX-License-Identifier: BSD-3-Clause */
#include "report/view.h"

#include "base/kept.h"

/* The first fact under a key stays. */
static void index_as(View *view, const void *fact, const char *const *parts)
{
    const char *key = kept_take(g_strjoinv("\n", (char **)parts));
    if (!g_hash_table_contains(view->index, key))
        g_hash_table_insert(view->index, (void *)key, (void *)fact);
}

static const void *look_up(const View *view, const char *const *parts, const void *blank)
{
    g_autofree char *key = g_strjoinv("\n", (char **)parts);
    const void *fact = g_hash_table_lookup(view->index, key);
    return fact ? fact : blank;
}

const View *view_new(const Report *report)
{
    View *view = KEPT(View, report, g_hash_table_new(g_str_hash, g_str_equal), strings_new(),
                      strings_new(), "");
    FOR_EACH(const VariantFacts *, variant, report->variants) {
        if (!*variant->tag)
            strings_add_new(view->copies, variant->copy);
        index_as(view, variant->id,
                 WORDS("id", variant->compiler, variant->copy, variant->profile));
    }
    FOR_EACH(const char *, copy, view->copies)
        view->copy = g_str_equal(view->copy, "cc") ? view->copy : copy;
    FOR_EACH(const Result *, row, report->results) {
        strings_add_new(view->measured, row->workload);
        index_as(view, row, WORDS("result", row->workload, row->variant));
    }
    FOR_EACH(const Comparison *, row, report->comparisons)
        index_as(view, row, WORDS("comparison", row->workload, row->variant, row->effect));
    return view;
}

const char *view_id(const View *view, const char *compiler, const char *copy, const char *profile)
{
    return look_up(view, WORDS("id", compiler, copy, profile), "");
}

const char *view_tuned(const View *view, const char *compiler, const char *copy,
                       const char *workload)
{
    const WorkloadFacts *facts = fact_named(view->report->workloads, workload);
    const char *own =
        view_id(view, compiler, copy, facts && *facts->twin_of ? facts->twin_of : workload);
    return *own ? own : view_general(view, compiler, copy);
}

const char *view_general(const View *view, const char *compiler, const char *copy)
{
    const GPtrArray *profiles = view->report->profiles;
    return profiles->len ? view_id(view, compiler, copy, profiles->pdata[0]) : "";
}

const VariantFacts *view_variant(const View *view, const char *id)
{
    static const VariantFacts BLANK = {
        .id = "", .compiler = "", .family = "", .profile = "", .dropped = ""};
    const VariantFacts *variant = fact_named(view->report->variants, id);
    return variant ? variant : &BLANK;
}

const Result *view_result(const View *view, const char *workload, const char *id)
{
    static const Result BLANK = {.variant = "", .baseline = ""};
    return look_up(view, WORDS("result", workload, id), &BLANK);
}

const Comparison *view_comparison(const View *view, const char *workload, const char *id,
                                  const char *effect)
{
    static const Comparison BLANK = {.against = ""};
    return look_up(view, WORDS("comparison", workload, id, effect), &BLANK);
}

const Rejection *view_rejection(const View *view)
{
    const Delivered *delivered = view->report->delivered;
    return delivered ? fact_named(delivered->rejected, "all") : NULL;
}

Gain view_gain(const View *view, const char *workload, const char *compiler)
{
    const char *tuned = view_tuned(view, compiler, view->copy, workload);
    return (Gain){
        view_result(view, workload, tuned)->estimate,
        view_result(view, workload, view_tuned(view, compiler, "rte", workload))->estimate,
        view_comparison(view, workload, tuned, "copy")->estimate};
}

GPtrArray *items_under(GPtrArray *lists, const char *name)
{
    NamedList *list = fact_named(lists, name);
    if (!list)
        g_ptr_array_add(lists, list = KEPT(NamedList, name, kept_list()));
    return list->items;
}
