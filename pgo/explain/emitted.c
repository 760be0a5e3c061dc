/* SPDX-License-Identifier: BSD-3-Clause */
#include "explain/emitted.h"

#include "base/console.h"
#include "base/files.h"
#include "base/interrupt.h"
#include "base/jobs.h"
#include "explain/reason.h"
#include "sites/site.h"

enum {
    SITES_WITH_ASSEMBLY = 4,
    MOST_ASSEMBLY_LINES = 48
};

typedef struct {
    const Plan *plan;
    const json_t *sites;
    const Strings *programs;
} Task;

/* The work on one variant. The jobs share no JSON that they write to. */
typedef struct {
    const Variant *variant;
    json_t *emitted; /* for each site; null until it is read */
    json_t *functions;
} Reading;

static const char *program_of(const json_t *site)
{
    const char *program = json_string_value(json_array_get(json_object_get(site, "programs"), 0));
    return program ? program : "";
}

/* Each inlined copy has a profile of its own, so the one that the profile saw most is shown. */
static const json_t *hottest_caller(const json_t *site, const char *profile)
{
    const json_t *callers = json_object_get(site, "callers"), *best = json_array_get(callers, 0);
    JSON_FOR_EACH(caller, profile ? callers : NULL)
        if (json_figure(json_object_get(caller, "workloads"), profile) >
            json_figure(json_object_get(best, "workloads"), profile))
            best = caller;
    return best;
}

static void note_functions(const Image *image, const Code *code, const json_t *site, json_t *names)
{
    JSON_FOR_EACH(caller, json_object_get(site, "callers")) {
        g_autoptr(Excerpt) excerpt = excerpt_new(code, site, caller);
        for (guint i = 0; i < code->frames->len; i++)
            if (excerpt->own[i])
                json_object_set_new(names,
                                    image_symbol_at(image, code_at(code, i)->address)->function,
                                    json_true());
    }
}

static gboolean is_declared_inline(const Plan *plan, const json_t *site)
{
    g_autofree char *path = g_canonicalize_filename(json_text(site, "file"), plan->project->folder);
    g_autofree char *text = file_text_from(path, 0);
    g_autofree char *name = g_regex_escape_string(json_text(site, "function"), -1);
    g_autofree char *pattern =
        g_strdup_printf("(?i:(?<!no|no_|never_)inline)\\b[\\w\\s*]*\\b%s\\s*\\(", name);
    return *name && g_regex_match_simple(pattern, text, 0, 0);
}

static void note_out_of_line(const Task *task, const Excerpt *excerpt, const json_t *site,
                             const Shape *shape, json_t *emitted)
{
    const char *helper = shape->helper;
    if (!helper && shape->kinds && !excerpt->is_inlined && is_declared_inline(task->plan, site))
        helper = json_text(site, "function");
    /* These are meant to be called. A profile turns pktcpy_dispatch's pointer into such a call. */
    if (helper && !g_regex_match_simple("pktcpy_(16|32|64)$|guided_unseen", helper, G_REGEX_RAW, 0))
        json_object_set_new(emitted, "out_of_line", json_string(helper));
}

static json_t *describe(const Task *task, const Variant *variant, const Code *code, size_t index)
{
    const json_t *site = json_array_get(task->sites, index);
    g_autoptr(Excerpt) excerpt = excerpt_new(code, site, hottest_caller(site, variant->profile));
    if (excerpt->count == 0) {
        excerpt_free(excerpt);
        excerpt = excerpt_new(code, site, NULL);
    }
    /* The tests within a hand-written routine are no guards. */
    const gboolean may_be_guarded =
        !json_is_true(json_object_get(site, "constant")) &&
        g_strv_contains(WORDS("memcpy", GUIDED_COPY), routine_of(site, variant));
    const Shape shape = shape_of(excerpt, may_be_guarded ? json_object_get(site, "sizes") : NULL);
    json_t *emitted = shape_to_json(&shape);
    json_object_set_new(emitted, "instructions", json_integer(excerpt->count));
    reason_add(site, variant, &shape, emitted);
    if (!variant->profile || site_was_reached(site, variant->profile))
        note_out_of_line(task, excerpt, site, &shape, emitted);
    if (index < SITES_WITH_ASSEMBLY) {
        g_autoptr(Strings) lines = excerpt_listing(excerpt, MOST_ASSEMBLY_LINES);
        g_autofree char *text = strings_join(lines, "\n");
        json_object_set_new(emitted, "assembly", json_string(text));
    }
    return emitted;
}

static gboolean read_program(const Task *task, Reading *reading, const char *program,
                             GError **error)
{
    const Variant *variant = reading->variant;
    g_autofree char *path = g_canonicalize_filename(program, variant->folder);
    g_autoptr(Image) image = image_open(path, error);
    g_autoptr(Code) code = image && image_read_debug(image, error)
                               ? code_read(image, variant->compiler->target, task->sites, error)
                               : NULL;
    if (!code)
        return FALSE;
    json_t *names = json_object();
    JSON_FOR_EACH(site, task->sites) {
        if (!g_str_equal(program_of(site), program))
            continue;
        json_array_set_new(reading->emitted, site_index, describe(task, variant, code, site_index));
        note_functions(image, code, site, names);
    }
    json_object_set_new(reading->functions, program, names);
    return TRUE;
}

static gboolean read_variant(void *reading, const void *context, GError **error)
{
    const Task *task = context;
    FOR_EACH(const char *, program, task->programs) {
        g_autoptr(GError) cause = NULL;
        if (!read_program(task, reading, program, &cause) && interrupt_check(NULL))
            warn("the machine code of the copy sites is missing: %s", cause->message);
    }
    return interrupt_check(error);
}

static void reading_free(void *data)
{
    Reading *reading = data;
    json_decref(reading->emitted);
    json_decref(reading->functions);
    g_free(reading);
}

static void gather(json_t *site, size_t index, const GPtrArray *readings)
{
    json_t *by_variant = json_object();
    g_autoptr(Strings) outlining = strings_new();
    const char *helper = NULL;
    FOR_EACH(const Reading *, reading, readings) {
        json_t *emitted = json_array_get(reading->emitted, index);
        if (json_is_object(emitted))
            json_object_set(by_variant, reading->variant->id, emitted);
        if (*json_text(emitted, "out_of_line")) {
            helper = json_text(emitted, "out_of_line");
            strings_add(outlining, reading->variant->id);
        }
    }
    json_object_set_new(site, "emitted", by_variant);
    g_autofree char *list = strings_join(outlining, ", ");
    if (helper)
        warn("the copy helper %s was emitted out of line in %s, so its callers share one copy and "
             "one profile; mark it always_inline",
             helper, list);
}

void emitted_add(const Plan *plan, const json_t *hot_sites, json_t *functions)
{
    g_autoptr(Strings) programs = strings_new();
    JSON_FOR_EACH(site, hot_sites)
        strings_add_new(programs, program_of(site));
    g_autoptr(GPtrArray) variants = plan_candidates(plan);
    g_autoptr(GPtrArray) readings = g_ptr_array_new_with_free_func(reading_free);
    FOR_EACH(const Variant *, variant, variants) {
        const Reading reading = {variant, json_array(), json_object()};
        for (size_t i = 0; i < json_array_size(hot_sites); i++)
            json_array_append_new(reading.emitted, json_null());
        g_ptr_array_add(readings, g_memdup2(&reading, sizeof reading));
    }
    jobs_run(readings, read_variant, &(Task){plan, hot_sites, programs}, NULL);
    JSON_FOR_EACH(site, hot_sites)
        gather(site, site_index, readings);
    FOR_EACH(const Reading *, reading, readings)
        json_object_update_recursive(functions, reading->functions);
}
