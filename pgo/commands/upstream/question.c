/* SPDX-License-Identifier: BSD-3-Clause */
#include "commands/upstream/question.h"

static void result_free(void *data)
{
    ProbeResult *result = data;
    g_free(result->reason);
    g_free(result->folder);
    g_free(result->transcript);
    g_free(result);
}

Question *question_new(const Probe *probe, Sizes *sizes)
{
    /* Some distributions fortify by default, which would hide every other behaviour. */
    const Question question = {
        .name = g_strdup(probe->name),
        .probe = probe,
        .sizes = sizes,
        .flags = g_strdup("-O2 -U_FORTIFY_SOURCE"),
        .fortify = 2,
        .only = probe->only,
        .results = g_ptr_array_new_with_free_func(result_free),
    };
    return g_memdup2(&question, sizeof question);
}

void question_free(void *data)
{
    Question *question = data;
    g_ptr_array_unref(question->results);
    sizes_free(question->sizes);
    g_free(question->name);
    g_free(question->flags);
    g_free(question->site);
    g_free(question);
}

GPtrArray *questions_standard(void)
{
    GPtrArray *questions = g_ptr_array_new_with_free_func(question_free);
    for (const Probe *probe = PROBES; probe->name; probe++) {
        g_autoptr(json_t) sizes = probe->sizes ? json_loads(probe->sizes, 0, NULL) : NULL;
        if (sizes)
            g_ptr_array_add(questions, question_new(probe, sizes_from_json(sizes, NULL)));
    }
    return questions;
}

char *question_words(const Question *question, const char *text)
{
    static const char *const PLACEHOLDERS[] = {"{top}", "{second}"};
    GString *words = g_string_new(text);
    for (guint rank = 0; rank < G_N_ELEMENTS(PLACEHOLDERS); rank++) {
        g_autofree char *size = g_strdup_printf("%u", sizes_ranked(question->sizes, rank).size);
        g_string_replace(words, PLACEHOLDERS[rank], size, 0);
    }
    return g_string_free(words, FALSE);
}

const ProbeResult *question_newest_showing(const Question *question, const Family *family)
{
    const ProbeResult *newest = NULL;
    FOR_EACH(const ProbeResult *, result, question->results)
        if (result->outcome == OUTCOME_SHOWS && result->probed->compiler->family == family)
            newest = result;
    return newest;
}

const char *outcome_name(Outcome outcome)
{
    static const char *const NAMES[] = {"could not test", "shows", "does not show", "not asked"};
    return NAMES[outcome];
}
