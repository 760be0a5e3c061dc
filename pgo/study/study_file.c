/* SPDX-License-Identifier: BSD-3-Clause */
#include "study/study_file.h"

#include "config/fields.h"

enum {
    BRIEF_FORMAT = 1,
    DEFAULT_LAUNCHES = 8,
    DEFAULT_ROUNDS = 3
};

static const Field BRIEF_FIELDS[] = {
    {"format", FIELD_FORMAT, 0, 1, BRIEF_FORMAT},
    {"title", FIELD_TEXT, offsetof(Brief, title), 0, 0},
    {"reference", FIELD_TEXT, offsetof(Brief, reference), 0, 0},
    {"launches", FIELD_COUNT, offsetof(Brief, launches), 3, 1000},
    {"rounds", FIELD_COUNT, offsetof(Brief, rounds), 1, 1000},
    {"closer-look", FIELD_PATTERN, offsetof(Brief, closer_look), 0, 0},
    {0},
};

#define AT(member) offsetof(Topic, member)
static const Field TOPIC_FIELDS[] = {
    {"text", FIELD_TEXT, AT(text), 0, 0},
    {"of", FIELD_NAMES, AT(contestants), 0, 0},
    {"against", FIELD_NAMES, AT(rivals), 0, 0},
    {"points", FIELD_PATTERN, AT(points), 0, 0},
    {"at-least", FIELD_NUMBER, AT(at_least), 0.001, 1000},
    {"at-most", FIELD_NUMBER, AT(at_most), 0.001, 1000},
    {"each-point", FIELD_SWITCH, AT(at_each_point), 0, 0},
    {"threshold", FIELD_SWITCH, AT(finds_threshold), 0, 0},
    {"published", FIELD_NUMBER, AT(published), 0.001, 1000},
    {"source", FIELD_TEXT, AT(source), 0, 0},
    {"axis", FIELD_TEXT, AT(axis), 0, 0},
    {0},
};

static void topic_free(void *data)
{
    Topic *topic = data;
    fields_clear(TOPIC_FIELDS, topic);
    g_free(topic->place);
    g_free(topic);
}

void brief_free(Brief *brief)
{
    fields_clear(BRIEF_FIELDS, brief);
    g_ptr_array_unref(brief->questions);
    g_ptr_array_unref(brief->charts);
    g_free(brief);
}

static gboolean read_topic(const Section *section, GPtrArray *topics, GError **error)
{
    Topic *topic = g_new0(Topic, 1);
    fields_init(TOPIC_FIELDS, topic);
    topic->place = g_strdup(section->place);
    g_ptr_array_add(topics, topic);
    if (!fields_read(TOPIC_FIELDS, topic, section, NULL, error))
        return FALSE;
    if (!topic->text || !topic->points || topic->contestants->len == 0 || topic->rivals->len == 0)
        return fail(error, "%s: this section needs 'text', 'of', 'against' and 'points'",
                    topic->place);
    return TRUE;
}

static gboolean check_question(const Topic *question, GError **error)
{
    if (question->contestants->len > 1)
        return fail(error, "%s: a question is about one contestant; name only that in 'of'",
                    question->place);
    if ((question->at_least > 0) == (question->at_most > 0))
        return fail(error, "%s: a question needs either 'at-least' or 'at-most'", question->place);
    if (question->at_most > 0 && (question->finds_threshold || question->at_each_point))
        return fail(error, "%s: 'threshold' and 'each-point' go with 'at-least'", question->place);
    return TRUE;
}

static gboolean read_section(Brief *brief, const Section *section, GError **error)
{
    if (g_str_equal(section->type, "study"))
        return fields_read(BRIEF_FIELDS, brief, section, NULL, error);
    if (g_str_equal(section->type, "chart"))
        return read_topic(section, brief->charts, error);
    if (g_str_equal(section->type, "question"))
        return read_topic(section, brief->questions, error) &&
               check_question(brief->questions->pdata[brief->questions->len - 1], error);
    return fail(error, "%s: a study file has the sections [study], [question] and [chart]",
                section->place);
}

Brief *brief_read(const char *path, GError **error)
{
    g_autoptr(GPtrArray) sections = ini_read(path, error);
    if (!sections)
        return NULL;
    g_autoptr(Brief) brief = g_new(Brief, 1);
    *brief = (Brief){.launches = DEFAULT_LAUNCHES,
                     .rounds = DEFAULT_ROUNDS,
                     .questions = g_ptr_array_new_with_free_func(topic_free),
                     .charts = g_ptr_array_new_with_free_func(topic_free)};
    FOR_EACH(const Section *, section, sections)
        if (!read_section(brief, section, error))
            return NULL;
    if (!brief->title || !brief->reference) {
        (void)fail(error, "%s:1: a study file needs a [study] section with 'title' and 'reference'",
                   path);
        return NULL;
    }
    return g_steal_pointer(&brief);
}
