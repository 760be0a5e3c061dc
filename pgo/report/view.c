/* SPDX-License-Identifier: BSD-3-Clause */
#include "report/view.h"

static char *key_of(const char *const *parts)
{
    return g_strjoinv("\n", (char **)parts);
}

static void index_as(View *view, const json_t *row, const char *const *parts)
{
    char *key = key_of(parts);
    if (g_hash_table_contains(view->index, key))
        g_free(key);
    else
        g_hash_table_insert(view->index, key, (void *)row);
}

static const json_t *look_up(const View *view, const char *const *parts)
{
    g_autofree char *key = key_of(parts);
    return g_hash_table_lookup(view->index, key);
}

View *view_new(const json_t *report)
{
    View *view = g_new(View, 1);
    *view = (View){report, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                   strings_new(), strings_new()};
    JSON_FOR_EACH(row, view_list(view, "workloads"))
        index_as(view, row, WORDS("workload", json_text(row, "name")));
    JSON_FOR_EACH(row, view_list(view, "variants")) {
        if (!*json_text(row, "tag"))
            strings_add_new(view->copies, json_text(row, "copy"));
        index_as(view, row, WORDS("variant", json_text(row, "id")));
        index_as(view, row,
                 WORDS("with", json_text(row, "compiler"), json_text(row, "copy"),
                       json_text(row, "profile")));
    }
    JSON_FOR_EACH(row, view_list(view, "results")) {
        const char *workload = json_text(row, "workload");
        if (!look_up(view, WORDS("measured", workload)))
            strings_add(view->measured, workload);
        index_as(view, row, WORDS("measured", workload));
        index_as(view, row, WORDS("result", workload, json_text(row, "variant")));
    }
    JSON_FOR_EACH(row, view_list(view, "comparisons"))
        index_as(view, row,
                 WORDS("comparison", json_text(row, "workload"), json_text(row, "variant"),
                       json_text(row, "effect")));
    return view;
}

void view_free(View *view)
{
    g_ptr_array_unref(view->copies);
    g_ptr_array_unref(view->measured);
    g_hash_table_unref(view->index);
    g_free(view);
}

const json_t *view_list(const View *view, const char *name)
{
    return json_object_get(view->report, name);
}

const json_t *view_variant(const View *view, const char *id)
{
    return look_up(view, WORDS("variant", id));
}

const json_t *view_variant_with(const View *view, const char *compiler, const char *copy,
                                const char *profile)
{
    return look_up(view, WORDS("with", compiler, copy, profile));
}

const json_t *view_tuned(const View *view, const char *compiler, const char *copy,
                         const char *workload)
{
    const char *twin = json_text(look_up(view, WORDS("workload", workload)), "twin_of");
    const json_t *own = view_variant_with(view, compiler, copy, *twin ? twin : workload);
    return own ? own : view_general(view, compiler, copy);
}

const json_t *view_general(const View *view, const char *compiler, const char *copy)
{
    const char *general = json_string_value(json_array_get(view_list(view, "profiles"), 0));
    return general ? view_variant_with(view, compiler, copy, general) : NULL;
}

const json_t *view_result(const View *view, const char *workload, const json_t *variant)
{
    return look_up(view, WORDS("result", workload, json_text(variant, "id")));
}

const json_t *view_comparison(const View *view, const char *workload, const json_t *variant,
                              const char *effect)
{
    return look_up(view, WORDS("comparison", workload, json_text(variant, "id"), effect));
}
