/* SPDX-License-Identifier: BSD-3-Clause */
#include "stages/mix.h"

#include "base/console.h"
#include "base/files.h"
#include "base/fingerprint.h"
#include "base/kept.h"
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
static void choose_weights(const GPtrArray *trainings, guint *weights)
{
    guint counted = 0;
    FOR_EACH(const Training *, training, trainings)
        counted += training->packets > 0;
    if (counted > 0 && counted < trainings->len)
        warn("only some workloads count their packets, so weights multiply whole training runs");
    g_autofree double *shares = g_new0(double, trainings->len);
    FOR_EACH(const Training *, training, trainings)
        shares[training_index] =
            training->weight / (counted == trainings->len ? training->packets : 1);
    mix_whole_weights(shares, trainings->len, weights);
}

Inputs *profile_inputs(Inputs *inputs, const char *profile)
{
    Inputs *all = inputs_new();
    inputs_add_all(all, inputs);
    inputs_add_value(all, "the stored profile", kept_take(fingerprint_of_folder(profile)));
    return all;
}

gboolean mix_profiles(const Workspace *workspace, const Variant *trainee,
                      const GPtrArray *trainings, GError **error)
{
    const char *profiles = workspace_profiles_of(workspace, trainee);
    g_autofree guint *weights = g_new0(guint, trainings->len);
    g_autofree Ingredient *parts = g_new0(Ingredient, trainings->len);
    g_autoptr(Inputs) inputs = inputs_new();
    choose_weights(trainings, weights);
    FOR_EACH(Training *, training, trainings) {
        training->multiplier = weights[training_index];
        parts[training_index] =
            (Ingredient){kept_path(profiles, training->workload), training->multiplier};
        inputs_add_value(inputs, training->workload,
                         kept_printf("%u %s", training->multiplier, training->contents));
    }
    const char *profile = kept_path(profiles, MIX_PROFILE),
               *stamp = kept_printf("%s.json", profile);
    g_autoptr(Inputs) with_profile = profile_inputs(inputs, profile);
    if (stamp_read(stamp, with_profile).result)
        return TRUE;
    g_autofree char *log = out_new_log(workspace->out, "merge", trainee->id);
    if (!folder_renew(profile, error) ||
        !trainee->compiler->family->mix(trainee->compiler, parts, trainings->len, profile, log,
                                        error))
        return fail_within(error, "merging the profiles of %s failed: ", trainee->id);
    g_autoptr(Inputs) used = profile_inputs(inputs, profile);
    return stamp_write(stamp, used, NULL, error);
}
