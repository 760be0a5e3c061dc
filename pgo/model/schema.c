/* SPDX-License-Identifier: BSD-3-Clause */
#include "model/schema.h"

#define AT(Type) (*(Type *)at) // NOLINT(bugprone-macro-parentheses)

static const char *const VERDICTS[] = {"unclear", "same", "faster", "slower"};

const char *verdict_name(Verdict verdict)
{
    return VERDICTS[verdict];
}

static Verdict verdict_named(const char *name)
{
    Verdict verdict = VERDICT_SLOWER;
    while (verdict != VERDICT_UNCLEAR && strcmp(name, VERDICTS[verdict]) != 0)
        verdict--;
    return verdict;
}

SCHEMA(REAL_SCHEMA, double, {"", 0, FORM_OF((Fact)0), NULL, BARE});
SCHEMA(UINT_SCHEMA, guint, {"", 0, FORM_OF((Fact)0), NULL, BARE});
SCHEMA(FLAG_SCHEMA, gboolean, {"", 0, FORM_OF((Fact)0), NULL, BARE});
SCHEMA(NAMED_TEXT_SCHEMA, NamedText, MEMBER(text, BARE));
SCHEMA(NAMED_FIGURE_SCHEMA, NamedFigure, MEMBER(figure, BARE));
SCHEMA(NAMED_ESTIMATE_SCHEMA, NamedEstimate, MEMBER(estimate));

static gboolean is_inline(const Member *member)
{
    return member->flags & INLINE || g_str_equal(member->key, "estimate");
}

static gboolean is_empty(const Member *member, const void *at)
{
    switch (member->form) {
    case FORM_TEXT:
        return !AT(const char *) || !*AT(const char *);
    case FORM_REAL:
    case FORM_ESTIMATE: /* starts with its ratio */
        return AT(double) == 0;
    case FORM_UINT:
    case FORM_FLAG:
        return AT(guint) == 0;
    case FORM_UINT64:
        return AT(guint64) == 0;
    case FORM_LIST:
        return !AT(GPtrArray *) || (AT(GPtrArray *)->len == 0 && !(member->flags & IF_SET));
    default:
        return !AT(void *);
    }
}

/* JSON has no infinity, which two wildly different launches can give. */
static double bounded(double ratio)
{
    return ratio >= 1e-12 ? MIN(ratio, 1e12) : 1e-12;
}

static json_t *write_list(const Schema *schema, const GPtrArray *facts, guint flags)
{
    json_t *json = flags & (BY_NAME | BY_NUMBER) ? json_object() : json_array();
    for (guint i = 0; facts && i < facts->len; i++) {
        const void *at = facts->pdata[i];
        json_t *item = schema ? schema_write(schema, at) : json_from_text(at);
        g_autofree char *key = flags & BY_NAME ? g_utf8_make_valid(AT(const char *), -1)
                               : flags & BY_NUMBER
                                   ? g_strdup_printf("%" G_GUINT64_FORMAT, AT(guint64))
                                   : NULL;
        if (key)
            json_object_set_new(json, key, item);
        else
            json_array_append_new(json, item);
    }
    return json;
}

/* NULL if it is left out. */
static json_t *write_member(const Member *member, const void *at)
{
    if (is_empty(member, at) && member->flags & NULLABLE)
        return json_null();
    if (is_empty(member, at) &&
        (member->flags & (OPTIONAL | IF_SET) || member->form == FORM_ESTIMATE))
        return NULL;
    switch (member->form) {
    case FORM_TEXT:
        return json_from_text(AT(const char *) ? AT(const char *) : "");
    case FORM_REAL:
        return json_real(AT(double));
    case FORM_UINT:
        return json_integer(AT(guint));
    case FORM_UINT64:
        return json_integer((json_int_t)MIN(AT(guint64), G_MAXINT64));
    case FORM_FLAG:
        return json_boolean(AT(gboolean));
    case FORM_ESTIMATE:
        return json_pack("{sf sf sf ss}", "ratio", bounded(AT(Estimate).ratio), "low",
                         bounded(AT(Estimate).low), "high", bounded(AT(Estimate).high), "verdict",
                         verdict_name(AT(Estimate).verdict));
    case FORM_LIST:
        return write_list(member->of, AT(GPtrArray *), member->flags);
    default:
        return schema_write(member->of, AT(void *));
    }
}

json_t *schema_write(const Schema *schema, const void *fact)
{
    const Member *member = schema->members();
    if (!fact || member->flags & BARE)
        return fact ? write_member(member, (const char *)fact + member->offset) : NULL;
    json_t *object = json_object();
    for (; member->key; member++) {
        json_t *value = write_member(member, (const char *)fact + member->offset);
        if (value && is_inline(member))
            json_object_update_new(object, value);
        else if (value)
            json_object_set_new(object, member->key, value);
    }
    return object;
}

json_t *schema_write_list(const Schema *schema, const GPtrArray *facts)
{
    return write_list(schema, facts, 0);
}

GPtrArray *schema_read_list(const Schema *schema, const json_t *array)
{
    GPtrArray *facts = kept_list();
    JSON_FOR_EACH(item, array) {
        void *fact =
            schema ? schema_read(schema, item) : (void *)kept_text(json_string_value(item));
        if (fact)
            g_ptr_array_add(facts, fact);
    }
    return facts;
}

static GPtrArray *read_list(const Member *member, const json_t *json)
{
    const gboolean has_keys = (member->flags & (BY_NAME | BY_NUMBER)) != 0;
    if (member->flags & IF_SET && !(has_keys ? json_is_object(json) : json_is_array(json)))
        return NULL;
    if (!has_keys)
        return schema_read_list(member->of, json);
    GPtrArray *facts = kept_list();
    const char *key;
    json_t *item;
    json_object_foreach((json_t *)json, key, item) {
        void *at = schema_read(member->of, item);
        if (!at)
            continue;
        if (member->flags & BY_NAME)
            AT(const char *) = kept_text(key);
        else if (!g_ascii_string_to_unsigned(key, 10, 0, G_MAXUINT64, at, NULL))
            continue;
        g_ptr_array_add(facts, at);
    }
    return facts;
}

static guint64 read_whole(const json_t *json, guint64 most)
{
    const double figure = CLAMP(json_number_value(json), 0, 1e18);
    return MIN(figure > 0 && json_is_integer(json) ? (guint64)json_integer_value(json)
                                                   : (guint64)figure,
               most);
}

static void read_member(const Member *member, const json_t *json, void *at)
{
    if (member->form == FORM_TEXT)
        AT(const char *) = kept_text(json_is_string(json) ? json_string_value(json) : "");
    else if (member->form == FORM_REAL)
        AT(double) = json_number_value(json);
    else if (member->form == FORM_UINT)
        AT(guint) = (guint)read_whole(json, G_MAXUINT);
    else if (member->form == FORM_UINT64)
        AT(guint64) = read_whole(json, G_MAXUINT64);
    else if (member->form == FORM_FLAG)
        AT(gboolean) = json_is_true(json);
    else if (member->form == FORM_ESTIMATE)
        AT(Estimate) =
            (Estimate){json_figure(json, "ratio"), json_figure(json, "low"),
                       json_figure(json, "high"), verdict_named(json_text(json, "verdict"))};
    else if (member->form == FORM_LIST)
        AT(GPtrArray *) = read_list(member, json);
    else
        AT(void *) = schema_read(member->of, json);
}

void *schema_read(const Schema *schema, const json_t *json)
{
    const Member *member = schema->members();
    if (!(!(member->flags & BARE)     ? json_is_object(json)
          : member->form == FORM_LIST ? json_is_object(json)
          : member->form == FORM_TEXT ? json_is_string(json)
          : member->form == FORM_FLAG ? json_is_boolean(json)
                                      : json_is_number(json)))
        return NULL;
    char *fact = kept(g_malloc0(schema->size));
    for (; member->key; member++)
        read_member(member,
                    member->flags & BARE || is_inline(member) ? json
                                                              : json_object_get(json, member->key),
                    fact + member->offset);
    return fact;
}

void *fact_named(const GPtrArray *facts, const char *name)
{
    for (guint i = 0; facts && i < facts->len; i++)
        if (g_strcmp0(*(const char **)facts->pdata[i], name) == 0)
            return facts->pdata[i];
    return NULL;
}

void *fact_for(GPtrArray *facts, const char *name, size_t size)
{
    void *at = fact_named(facts, name);
    if (!at) {
        at = kept(g_malloc0(size));
        AT(const char *) = kept_text(name);
        g_ptr_array_add(facts, at);
    }
    return at;
}
