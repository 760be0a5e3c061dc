/* SPDX-License-Identifier: BSD-3-Clause */
#include "build/build.h"

#include "base/console.h"
#include "base/files.h"
#include "base/jobs.h"
#include "base/stamp.h"
#include "build/headers.h"
#include "build/linked.h"
#include "build/meson.h"
#include "build/ninja.h"
#include "build/proof.h"
#include "build/rules.h"
#include "build/runtime.h"
#include "toolchain/family.h"

#define CONFIGURED_STAMP "pktpgo-configured.json"
#define BUILT_STAMP "pktpgo-built.json"

typedef struct {
    const Plan *plan;
    guint jobs; /* for each Ninja */
} Batch;

void build_expect(guint variants)
{
    progress_expect("configure", variants, 0.8);
    progress_expect("build", variants, 2);
}

static gboolean configure(void *item, const void *plan, GError **error)
{
    Variant *variant = item;
    if (variant->is_configured)
        return TRUE;
    g_autofree char *stamp = path_join(variant->folder, CONFIGURED_STAMP);
    g_autofree char *key = meson_setup_key(plan, variant);
    g_autoptr(json_t) done = stamp_read(stamp, key);
    if (done) {
        progress_skip("configure");
        return variant->is_configured = TRUE;
    }
    progress_begin("configure", variant->id);
    g_autofree char *log = out_new_log(((const Plan *)plan)->out, "configure", variant->id);
    g_autoptr(Strings) rules = rules_minimal(plan);
    if (!folder_remove(stamp, error) || !folder_renew(variant->folder, error) ||
        !rules_write(variant, rules, error) || !meson_setup(plan, variant, log, error))
        return fail_within(error, "Meson could not configure %s: ", variant->id);
    progress_end("configure");
    return variant->is_configured = stamp_write(stamp, key, json_true(), error);
}

gboolean build_configure(const Plan *plan, const GPtrArray *variants, GError **error)
{
    return jobs_run(variants, configure, plan, error);
}

static char *key_of(const Plan *plan, const Variant *variant, const Strings *rules)
{
    Fingerprint *print = fingerprint_new();
    g_autofree char *setup = meson_setup_key(plan, variant);
    fingerprint_text(print, setup);
    fingerprint_list(print, rules);
    fingerprint_list(print, plan->project->targets);
    if (variant->profile) {
        g_autofree char *folder = variant_profile_folder(variant);
        g_autofree char *profile = fingerprint_of_folder(folder);
        fingerprint_text(print, profile);
    }
    if (variant_is_guided(variant)) {
        g_autofree char *folder = out_path(plan->out, GUIDE_IN_OUT);
        g_autofree char *guide = fingerprint_of_folder(folder);
        fingerprint_text(print, guide);
    }
    return fingerprint_finish(print);
}

static char *fingerprint_outside(const json_t *facts)
{
    Fingerprint *print = fingerprint_new();
    JSON_FOR_EACH(path, json_object_get(facts, "outside"))
        fingerprint_file_status(print, json_string_value(path));
    return fingerprint_finish(print);
}

static gboolean still_holds(const Variant *variant, const json_t *facts)
{
    JSON_FOR_EACH(program, json_object_get(facts, "programs")) {
        g_autofree char *path = path_join(variant->folder, json_string_value(program));
        if (!path_is_file(path))
            return FALSE;
    }
    g_autofree char *outside = fingerprint_outside(facts);
    return g_str_equal(outside, json_text(facts, "outside_key"));
}

static gboolean install_guide(const Plan *plan, const Variant *variant, GError **error)
{
    if (!plan->guide)
        return fail(error, "the copy mode 'guided' has no guide yet; train with --copy guided");
    g_autofree char *from = out_path(plan->out, GUIDE_IN_OUT);
    g_autofree char *to = path_join(variant->folder, GUIDE_IN_BUILD);
    return folder_copy(from, to, error);
}

/* Ninja knows of neither the rules nor the profile, so it starts from nothing. */
static char *build_afresh(const Batch *batch, const Variant *variant, const Strings *rules,
                          GError **error)
{
    g_autofree char *profile = variant->profile ? variant_profile_folder(variant) : NULL;
    if (!rules_write(variant, rules, error) || !ninja_clean(variant, error) ||
        (variant_is_guided(variant) && !install_guide(batch->plan, variant, error)) ||
        (profile && !variant->compiler->family->install(profile, variant->folder, error)))
        return NULL;
    return ninja_build(batch->plan, variant, batch->jobs, error);
}

static json_t *gather_facts(const Variant *variant, const Strings *rules, const Headers *headers,
                            const char *output, GError **error)
{
    json_t *proof =
        variant->stage == STAGE_USE ? proof_gather(variant, output, error) : json_null();
    if (!proof)
        return NULL;
    g_autoptr(Strings) flags = rules_compile_flags(rules);
    g_autoptr(Strings) programs = linked_files(variant->folder);
    json_t *facts = json_pack("{so so si si so so}", "flags", strings_to_json(flags), "programs",
                              strings_to_json(programs), "redirected", (int)headers->redirected,
                              "fortified", (int)headers->fortified, "proof", proof, "outside",
                              strings_to_json(headers->outside));
    g_autofree char *outside = fingerprint_outside(facts);
    json_object_set_new(facts, "outside_key", json_string(outside));
    return facts;
}

/* An #include "rte_memcpy.h" beside the real header passes the redirect by. That shows only in a
 * build, which is then repeated with the redirect forced on those sources. */
static json_t *build_with_rules(const Batch *batch, const Variant *variant, Strings *rules,
                                GError **error)
{
    for (gboolean forced = FALSE;; forced = TRUE) {
        g_autofree char *output = build_afresh(batch, variant, rules, error);
        g_autoptr(Headers) headers = output ? headers_read(batch->plan, variant, error) : NULL;
        if (!headers)
            return NULL;
        if (forced || !variant->copy || headers->bypasses->len == 0)
            return gather_facts(variant, rules, headers, output, error);
        strings_add_all(rules, strings_vector(headers->bypasses));
    }
}

static void warn_of_weak_points(const Variant *variant)
{
    if (variant->copy && !g_str_equal(variant->copy, BASELINE_COPY) &&
        json_figure(variant->facts, "redirected") == 0)
        warn("the copy mode reaches no file: nothing in scope includes rte_memcpy.h");
    if (variant->stage == STAGE_INSTRUMENT && json_figure(variant->facts, "fortified") > 0)
        warn("_FORTIFY_SOURCE is on, and hides memcpy sizes from the compilers' profiles. It was "
             "kept; --drop-fortify builds without that hardening");
    g_autoptr(json_t) options = meson_options(variant);
    if (g_str_equal(json_text(options, "optimization"), "0"))
        warn("the project is built without optimisation, so a profile changes little; give "
             "-Dbuildtype=release");
}

static gboolean compile(void *item, const void *context, GError **error)
{
    Variant *variant = item;
    const Batch *batch = context;
    g_autoptr(Strings) rules = rules_for(batch->plan, variant);
    g_autofree char *key = key_of(batch->plan, variant, rules);
    g_autofree char *stamp = path_join(variant->folder, BUILT_STAMP);
    g_autoptr(json_t) facts = stamp_read(stamp, key);
    if (facts && still_holds(variant, facts)) {
        progress_skip("build");
    } else {
        progress_begin("build", variant->id);
        json_decref(facts);
        const double start = now();
        facts = folder_remove(stamp, error) ? build_with_rules(batch, variant, rules, error) : NULL;
        json_object_set_new(facts, "seconds", json_real(now() - start));
        if (!facts || !stamp_write(stamp, key, facts, error))
            return fail_within(error, "building %s failed: ", variant->id);
        progress_end("build");
    }
    if (variant->stage == STAGE_USE &&
        !proof_judge(batch->plan, variant, json_object_get(facts, "proof"), error))
        return FALSE;
    g_free(variant->key);
    json_decref(variant->facts);
    variant->key = fingerprint_of(WORDS(key, json_text(facts, "outside_key")));
    variant->facts = g_steal_pointer(&facts);
    warn_of_weak_points(variant);
    return TRUE;
}

static gboolean prepare(const Plan *plan, const Variant *variant, GError **error)
{
    static GMutex lock;
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&lock);
    g_autofree char *objects = rules_share_folder(plan, variant->compiler);
    const gboolean has_runtime =
        variant->stage == STAGE_INSTRUMENT || variant->stage == STAGE_RECORD;
    return folder_make(objects, error) && (!has_runtime || runtime_build(plan, variant, error));
}

gboolean build_compile(const Plan *plan, const GPtrArray *variants, GError **error)
{
    FOR_EACH(const Variant *, variant, variants)
        if (!prepare(plan, variant, error))
            return FALSE;
    const guint cores = jobs_core_count(), at_once = CLAMP(variants->len, 1, cores);
    const Batch batch = {plan, (cores + at_once - 1) / at_once + 1};
    return jobs_run(variants, compile, &batch, error);
}

gboolean build_one(const Plan *plan, Variant *variant, GError **error)
{
    const Batch batch = {plan, jobs_core_count()};
    return configure(variant, plan, error) && prepare(plan, variant, error) &&
           compile(variant, &batch, error);
}
