/* SPDX-License-Identifier: BSD-3-Clause */
#include "train/train.h"

#include "base/console.h"
#include "base/files.h"
#include "base/stamp.h"
#include "toolchain/family.h"
#include "train/exercise.h"
#include "train/mix.h"

#include <string.h>

void train_expect(const Plan *plan, guint instrumented_variants)
{
    g_autoptr(GPtrArray) trained = project_workloads(plan->project, workload_is_trained);
    double seconds = 0;
    FOR_EACH(const Workload *, workload, trained)
        seconds += workload->warm_up + workload->train_for + 0.5;
    progress_expect("train", instrumented_variants * trained->len, seconds / trained->len);
}

char *train_workload_key(const Workload *workload)
{
    Fingerprint *print = fingerprint_new();
    fingerprint_text(print, workload->fingerprint);
    const Entry *command = section_find(workload->entries, "train");
    g_auto(GStrv) words = NULL;
    g_shell_parse_argv(command->value, NULL, &words, NULL);
    /* What follows a ">" is output, and changes with every run. */
    for (char **word = words; word && *word && !strchr(*word, '>'); word++) {
        g_autofree char *path = g_canonicalize_filename(*word, command->folder);
        if (path_is_file(path))
            fingerprint_file_status(print, path);
    }
    return fingerprint_finish(print);
}

static json_t *describe(const Variant *variant, const Workload *workload, const char *profile,
                        const Exercise *exercise, GError **error)
{
    g_autoptr(GPtrArray) functions =
        variant->compiler->family->read(variant->compiler, profile, NULL, NULL, error);
    if (!functions)
        return NULL;
    Trained total = {0};
    FOR_EACH(const Trained *, function, functions) {
        total.counts += function->counts;
        total.copies += function->copies;
        total.hottest = MAX(total.hottest, function->hottest);
    }
    if (total.counts == 0) {
        (void)fail(error, "its profile is empty: no instrumented code ran after the warm-up; check "
                          "the command, and 'only'");
        return NULL;
    }
    return json_pack("{ss ss? ss sf sf sf sf sf sf sf si}", "compiler", variant->compiler->name,
                     "copy", variant->copy, "workload", workload->name, "weight", workload->weight,
                     "seconds", exercise->seconds, "cpu_seconds", exercise->cpu_seconds, "packets",
                     exercise->packets, "counts", total.counts, "hottest", total.hottest, "copies",
                     total.copies, "functions", (int)functions->len);
}

static json_t *train(const Plan *plan, const Variant *variant, const Workload *workload,
                     const char *profile, const char *log, GError **error)
{
    const Family *family = variant->compiler->family;
    g_autofree char *raw = out_path(plan->out, "work/raw");
    g_autoptr(Invocation) invocation =
        invocation_new(plan, workload, variant->folder, TRAINING_SEED, log, error);
    if (!invocation || !folder_renew(raw, error) || !folder_renew(profile, error))
        return NULL;
    family->direct_raw(variant->folder, raw, invocation->setenv);
    Exercise exercise;
    if (!exercise_run(invocation, &exercise, error))
        return NULL;
    g_autoptr(Strings) written = folder_find(raw, "");
    if (written->len == 0) {
        (void)fail(error, "it wrote no profile; the command must run a program from {build}, and "
                          "pass its environment on to it");
        fail_with_log(error, log);
        return NULL;
    }
    if (!family->collect(variant->compiler, variant->folder, raw, profile, log, error) ||
        !folder_remove(raw, error))
        return NULL;
    return describe(variant, workload, profile, &exercise, error);
}

/* A program is idle asleep, or polling: then its hottest loop turns many thousand times for each
 * packet or, failing a count of those, for each copy. */
static void warn_if_idle(const Workload *workload, const Variant *variant, const json_t *record)
{
    const double seconds = json_figure(record, "seconds"), packets = json_figure(record, "packets");
    const double hottest = json_figure(record, "hottest");
    const gboolean copies_show = g_strcmp0(variant->copy, "cc") == 0 || !variant->copy;
    const double work = packets > 0 ? packets : json_figure(record, "copies");
    const gboolean slept = seconds >= 0.3 && json_figure(record, "cpu_seconds") < seconds / 10;
    const gboolean polled = (packets > 0 || (copies_show && workload->train_for > 0)) &&
                            hottest > 1e5 && work < hottest / 1e4;
    if (slept || polled)
        warn("training on '%s' was mostly idle: %s. A profile of an idle program tunes the wrong "
             "code; see that traffic reaches it",
             workload->name,
             slept ? "it used under a tenth of a CPU"
                   : "its hottest loop ran over 10,000 times for each packet or copy");
}

static json_t *train_unless_done(const Plan *plan, const Variant *variant, const Workload *workload,
                                 gboolean afresh, GError **error)
{
    g_autofree char *profile = path_join(variant->profiles, workload->name);
    g_autofree char *stamp = g_strconcat(profile, ".json", NULL);
    g_autofree char *workload_key = train_workload_key(workload);
    g_autofree char *key = fingerprint_of(WORDS(variant->key, workload_key));
    g_autofree char *contents = fingerprint_of_folder(profile);
    g_autoptr(json_t) record = afresh ? NULL : stamp_read(stamp, key);
    if (g_str_equal(json_text(record, "contents"), contents)) {
        progress_skip("train");
        return g_steal_pointer(&record);
    }
    g_autofree char *subject = g_strdup_printf("%s-%s", variant->id, workload->name);
    g_autofree char *log = out_new_log(plan->out, "train", subject);
    progress_begin("train", subject);
    g_autoptr(json_t) fresh = train(plan, variant, workload, profile, log, error);
    if (!fresh) {
        g_prefix_error(error, "training %s on workload '%s' failed: ", variant->id, workload->name);
        return NULL;
    }
    g_autofree char *written = fingerprint_of_folder(profile);
    json_object_set_new(fresh, "contents", json_string(written));
    progress_end("train");
    return stamp_write(stamp, key, fresh, error) ? g_steal_pointer(&fresh) : NULL;
}

gboolean train_variant(const Plan *plan, const Variant *variant, gboolean afresh, json_t *records,
                       GError **error)
{
    g_autoptr(GPtrArray) trained = project_workloads(plan->project, workload_is_trained);
    g_autoptr(json_t) own = json_array();
    FOR_EACH(const Workload *, workload, trained) {
        json_t *record = train_unless_done(plan, variant, workload, afresh, error);
        if (!record)
            return FALSE;
        warn_if_idle(workload, variant, record);
        json_array_append_new(own, record);
    }
    json_array_extend(records, own);
    return trained->len == 1 || mix_profiles(plan, variant, own, error);
}
