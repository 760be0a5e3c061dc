/* SPDX-License-Identifier: BSD-3-Clause */
#include "commands/upstream/question.h"

#include "base/kept.h"

Question *question_new(const Probe *probe, const Sizes *sizes)
{
    /* Some distributions fortify by default, which would hide every other behaviour. */
    return KEPT(Question, probe->name, probe, sizes, .flags = "-O2 -U_FORTIFY_SOURCE", .fortify = 2,
                .only = probe->only, .results = kept_list());
}

GPtrArray *questions_standard(void)
{
    GPtrArray *questions = kept_list();
    for (const Probe *probe = PROBES; probe->name; probe++) {
        Histogram *histogram = kept_list();
        for (gsize i = 0; i < G_N_ELEMENTS(probe->sizes); i++)
            histogram_record(histogram, probe->sizes[i].value, probe->sizes[i].count);
        if (histogram_total(histogram) > 0)
            g_ptr_array_add(questions, question_new(probe, sizes_reduce(histogram, NULL)));
    }
    return questions;
}

char *question_words(const Question *question, const char *text)
{
    static const char *const PLACEHOLDERS[] = {"{top}", "{second}"};
    GString *words = g_string_new(text);
    for (guint rank = 0; rank < G_N_ELEMENTS(PLACEHOLDERS); rank++) {
        g_autofree char *size = g_strdup_printf("%u", sizes_ranked(question->sizes, rank));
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
