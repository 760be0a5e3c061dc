/* SPDX-License-Identifier: BSD-3-Clause */
#include "train/mix.h"

#include "base/console.h"
#include "base/files.h"
#include "base/stamp.h"
#include "toolchain/family.h"

#include <math.h>

#define TOLERANCE 0.02
#define LARGEST_PROPORTION 1e6

void mix_whole_weights(const double *shares, guint count, guint *weights)
{
    double least = G_MAXDOUBLE;
    for (guint i = 0; i < count; i++)
        least = MIN(least, shares[i]);
    gboolean close = FALSE;
    for (guint scale = 1; !close; scale++) {
        close = TRUE;
        for (guint i = 0; i < count; i++) {
            const double exact = scale * MIN(shares[i] / least, LARGEST_PROPORTION);
            weights[i] = (guint)lround(exact);
            close &= fabs(weights[i] / exact - 1) <= TOLERANCE;
        }
    }
}

/* Where packets are counted, a weight is a share of the packets, however fast each workload ran. */
static void choose_weights(const json_t *records, guint *weights)
{
    const guint count = (guint)json_array_size(records);
    guint counted = 0;
    JSON_FOR_EACH(record, records)
        counted += json_figure(record, "packets") > 0;
    if (counted > 0 && counted < count)
        warn("only some workloads count their packets, so weights multiply whole training runs");
    g_autofree double *shares = g_new0(double, count);
    JSON_FOR_EACH(record, records)
        shares[record_index] =
            json_figure(record, "weight") / (counted == count ? json_figure(record, "packets") : 1);
    mix_whole_weights(shares, count, weights);
}

gboolean mix_profiles(const Plan *plan, const Variant *variant, json_t *records, GError **error)
{
    const guint count = (guint)json_array_size(records);
    g_autofree guint *weights = g_new0(guint, count);
    g_autofree Ingredient *parts = g_new0(Ingredient, count);
    g_autoptr(Strings) folders = strings_new();
    g_autoptr(Strings) inputs = strings_new();
    choose_weights(records, weights);
    JSON_FOR_EACH(record, records) {
        g_ptr_array_add(folders, path_join(variant->profiles, json_text(record, "workload")));
        parts[record_index] = (Ingredient){folders->pdata[record_index], weights[record_index]};
        json_object_set_new(record, "multiplier", json_integer(weights[record_index]));
        strings_addf(inputs, "%u %s", weights[record_index], json_text(record, "contents"));
    }
    g_autofree char *profile = path_join(variant->profiles, MIX_PROFILE);
    g_autofree char *key = fingerprint_of(strings_vector(inputs));
    if (stamp_holds_for_folder(profile, key))
        return TRUE;
    g_autofree char *log = out_new_log(plan->out, "merge", variant->id);
    if (!folder_renew(profile, error) ||
        !variant->compiler->family->mix(variant->compiler, parts, count, profile, log, error))
        return fail_within(error, "merging the profiles of %s failed: ", variant->id);
    return stamp_folder(profile, key, error);
}
