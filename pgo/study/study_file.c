/* SPDX-License-Identifier: BSD-3-Clause */
#include "study/study_file.h"

#include "config/fields.h"

enum {
    FILE_FORMAT = 1,
    DEFAULT_LAUNCHES = 8,
    DEFAULT_ROUNDS = 3
};

static const Field FILE_FIELDS[] = {
    {"format", FIELD_FORMAT, 0, 1, FILE_FORMAT},
    {"title", FIELD_TEXT, offsetof(StudyFile, title), 0, 0},
    {"reference", FIELD_TEXT, offsetof(StudyFile, reference), 0, 0},
    {"launches", FIELD_COUNT, offsetof(StudyFile, launches), 3, 1000},
    {"rounds", FIELD_COUNT, offsetof(StudyFile, rounds), 1, 1000},
    {"closer-look", FIELD_PATTERN, offsetof(StudyFile, closer_look), 0, 0},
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

static gboolean read_topic(const Section *section, GPtrArray *topics, GError **error)
{
    const char *place = section->place;
    Topic *topic = KEPT(Topic, 0);
    g_ptr_array_add(topics, topic);
    if (!fields_read(TOPIC_FIELDS, topic, section, NULL, error))
        return FALSE;
    if (!topic->text || !topic->points || topic->contestants->len == 0 || topic->rivals->len == 0)
        return fail(error, "%s: this section needs 'text', 'of', 'against' and 'points'", place);
    if (g_str_equal(section->type, "chart"))
        return TRUE;
    if (topic->contestants->len > 1)
        return fail(error, "%s: a question is about one contestant; name only that in 'of'", place);
    if ((topic->at_least > 0) == (topic->at_most > 0))
        return fail(error, "%s: a question needs either 'at-least' or 'at-most'", place);
    if (topic->at_most > 0 && (topic->finds_threshold || topic->at_each_point))
        return fail(error, "%s: 'threshold' and 'each-point' go with 'at-least'", place);
    return TRUE;
}

static gboolean read_section(StudyFile *file, const Section *section, GError **error)
{
    if (g_str_equal(section->type, "study"))
        return fields_read(FILE_FIELDS, file, section, NULL, error);
    if (g_str_equal(section->type, "chart"))
        return read_topic(section, file->charts, error);
    if (g_str_equal(section->type, "question"))
        return read_topic(section, file->questions, error);
    return fail(error, "%s: a study file has the sections [study], [question] and [chart]",
                section->place);
}

const StudyFile *study_file_read(const char *path, GError **error)
{
    const GPtrArray *sections = ini_read(path, error);
    if (!sections)
        return NULL;
    StudyFile *file = KEPT(StudyFile, .launches = DEFAULT_LAUNCHES, .rounds = DEFAULT_ROUNDS,
                           .questions = kept_list(), .charts = kept_list());
    FOR_EACH(const Section *, section, sections)
        if (!read_section(file, section, error))
            return NULL;
    if (!file->title || !file->reference)
        return null_after(
            fail(error, "%s:1: a study file needs a [study] section with 'title' and 'reference'",
                 path));
    return file;
}
