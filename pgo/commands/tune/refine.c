/* SPDX-License-Identifier: BSD-3-Clause */
#include "commands/tune/refine.h"

#include "base/files.h"
#include "base/stamp.h"
#include "build/build.h"
#include "commands/tune/bolt.h"
#include "toolchain/family.h"
#include "train/train.h"

/* No workload can have this name, so training leaves a profile that has it alone. */
#define STARTING_PROFILE "instrumented"

static const Step *last_step(const Variant *variant)
{
    return variant->steps->pdata[variant->steps->len - 1];
}

gboolean step_trains(const Step *step)
{
    return step->kind == STEP_CONTEXT || step->kind == STEP_BOLT;
}

static gboolean has_own_profile(const Step *step)
{
    return step_trains(step) || step->kind == STEP_ORDER;
}

static Variant *derive(Plan *plan, const Variant *parent, const Step *step, Stage stage,
                       const char *profile)
{
    g_autofree char *earlier = variant_tag(parent);
    g_autofree char *tag = g_strconcat(earlier, *earlier ? "." : "", step->name, NULL);
    Variant *child = plan_add(plan, parent->compiler, parent->copy, stage, profile, tag);
    g_ptr_array_extend(child->steps, parent->steps, NULL, NULL);
    g_ptr_array_add(child->steps, (void *)step);
    g_free(child->profiles);
    child->profiles = has_own_profile(step) ? out_path(plan->out, "profiles/%s", child->id)
                                            : g_strdup(parent->profiles);
    return child;
}

Variant *refine_derive(Plan *plan, const Variant *parent, const Step *step)
{
    return derive(plan, parent, step, STAGE_USE, parent->profile);
}

/* A build with the parent's profile, on which the child's own is trained. */
static gboolean build_trainee(const Plan *plan, Variant *trainee, const char *start, GError **error)
{
    g_autofree char *folder = variant_profile_folder(trainee);
    return folder_renew(folder, error) && folder_copy(start, folder, error) &&
           build_one(plan, trainee, error);
}

static gboolean add_contexts(Plan *plan, const Variant *parent, const Variant *child,
                             const char *profile, GError **error)
{
    Variant *trainee = derive(plan, parent, last_step(child), STAGE_INSTRUMENT, STARTING_PROFILE);
    g_autofree char *start = variant_profile_folder(parent);
    g_autofree char *contexts = path_join(trainee->profiles, child->profile);
    g_autofree char *log = out_new_log(plan->out, "merge", child->id);
    g_autoptr(json_t) records = json_array();
    const Ingredient parts[] = {{start, 1}, {contexts, 1}};
    return build_trainee(plan, trainee, start, error) &&
           train_variant(plan, trainee, TRUE, records, error) &&
           child->compiler->family->mix(child->compiler, parts, G_N_ELEMENTS(parts), profile, log,
                                        error);
}

static gboolean add_order(const Variant *parent, const char *profile, GError **error)
{
    const Family *family = parent->compiler->family;
    g_autoptr(GPtrArray) functions =
        family->read(parent->compiler, profile, parent->folder, "", error);
    if (!functions)
        return FALSE;
    trained_sort(functions);
    g_autoptr(GString) text = g_string_new(NULL);
    FOR_EACH(const Trained *, function, functions)
        if (function->counts > 0)
            family->list_in_order(function->name, text);
    g_autofree char *path = path_join(profile, ORDER_FILE);
    return file_write(path, text->str, -1, error);
}

/* BOLT instruments the programs where they lie, so their folder is good for nothing afterwards. */
static gboolean add_bolt(Plan *plan, const Variant *parent, const Variant *child,
                         const char *profile, GError **error)
{
    Variant *trainee = derive(plan, parent, last_step(child), STAGE_USE, STARTING_PROFILE);
    const gboolean done =
        folder_remove(trainee->folder, error) && build_trainee(plan, trainee, profile, error) &&
        bolt_train(plan, trainee, profile, error) && folder_remove(trainee->folder, error);
    g_ptr_array_remove(plan->variants, trainee);
    return done;
}

static gboolean make_profile(Plan *plan, const Variant *parent, const Variant *child,
                             const char *profile, GError **error)
{
    g_autofree char *start = variant_profile_folder(parent);
    if (!folder_renew(profile, error) || !folder_copy(start, profile, error))
        return FALSE;
    if (last_step(child)->kind == STEP_CONTEXT)
        return add_contexts(plan, parent, child, profile, error);
    if (last_step(child)->kind == STEP_ORDER)
        return add_order(parent, profile, error);
    return add_bolt(plan, parent, child, profile, error);
}

/* The parent's key covers its profile, which changes whenever the training does. */
gboolean refine_profile(Plan *plan, const Variant *parent, const Variant *child, gboolean afresh,
                        GError **error)
{
    if (!has_own_profile(last_step(child)))
        return TRUE;
    g_autofree char *profile = variant_profile_folder(child);
    if (!afresh && stamp_holds_for_folder(profile, parent->key))
        return TRUE;
    return make_profile(plan, parent, child, profile, error) &&
           stamp_folder(profile, parent->key, error);
}
