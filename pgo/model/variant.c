/* SPDX-License-Identifier: BSD-3-Clause */
#include "model/variant.h"

#include "base/kept.h"

const char *variant_compiler_name(const Variant *variant)
{
    return kept_printf("%s%s", variant->compiler->name, variant->settings->suffix);
}

Strings *variant_compiler_flags(const Variant *variant)
{
    Strings *flags = strings_new();
    strings_add_all(flags, strings_vector(variant->compiler->flags));
    strings_add_all(flags, strings_vector(variant->settings->flags));
    return flags;
}

Strings *variant_step_names(const Variant *variant)
{
    Strings *names = strings_new();
    for (StepKind kind = 0; kind < STEP_KINDS; kind++)
        if (variant->steps[kind])
            strings_add(names, variant->steps[kind]->name);
    return names;
}

static const char *id_of(const Variant *variant)
{
    const char *use = variant->purpose == FOR_TRAINING    ? "instrumented"
                      : variant->purpose == FOR_RECORDING ? "sites"
                                                          : variant->profile;
    g_autoptr(Strings) parts = strings_new();
    const Revision *revision = variant->source ? variant->source->revision : NULL;
    strings_add_all(parts, WORDS(variant_compiler_name(variant), revision ? revision->name : NULL));
    strings_add_all(parts, WORDS(variant->copy));
    if (variant->trial)
        strings_addf(parts, "trial%u", variant->trial);
    strings_add_all(parts, WORDS(use));
    if (!variant->has_bundled_steps)
        g_ptr_array_extend_and_steal(parts, variant_step_names(variant));
    return kept_take(strings_join(parts, "."));
}

static gboolean is_equal(const Variant *a, const Variant *b)
{
    return a->source == b->source && a->compiler == b->compiler && a->settings == b->settings &&
           a->copy == b->copy && a->profile == b->profile && a->purpose == b->purpose &&
           a->trial == b->trial && a->has_bundled_steps == b->has_bundled_steps &&
           memcmp(a->steps, b->steps, sizeof a->steps) == 0;
}

const Variant *variant_of(Variant value)
{
    static GMutex lock;
    static GSList *known;
    value.copy = kept_text(value.copy);
    value.profile = kept_text(value.profile);
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&lock);
    for (const GSList *link = known; link; link = link->next)
        if (is_equal(link->data, &value))
            return link->data;
    value.id = id_of(&value);
    known = g_slist_prepend(known, g_memdup2(&value, sizeof value));
    return known->data;
}

const Variant *variant_with_source(const Variant *variant, const Source *source)
{
    Variant value = *variant;
    value.source = source;
    return variant_of(value);
}

const Variant *variant_with_copy(const Variant *variant, const char *copy)
{
    Variant value = *variant;
    value.copy = copy;
    return variant_of(value);
}

const Variant *variant_with_profile(const Variant *variant, const char *profile)
{
    Variant value = *variant;
    value.profile = profile;
    return variant_of(value);
}

const Variant *variant_with_step(const Variant *variant, const Step *step)
{
    Variant value = *variant;
    value.steps[step->kind] = step;
    return variant_of(value);
}

const Variant *variant_without_last_step(const Variant *variant)
{
    Variant value = *variant;
    value.steps[variant_last_step(variant)->kind] = NULL;
    value.purpose = FOR_USE;
    return variant_of(value);
}

const Variant *variant_baseline(const Variant *variant)
{
    const gboolean has_rte = variant->copy && variant->source->uses_dpdk;
    return variant_of((Variant){variant->source, variant->compiler, variant->settings,
                                .copy = has_rte ? BASELINE_COPY : NULL});
}

gboolean variant_is_baseline(const Variant *variant)
{
    return variant_baseline(variant) == variant;
}

/* A guide is made for one revision alone. */
const Variant *variant_reference(const Variant *variant)
{
    if (!variant->source->base)
        return variant_baseline(variant);
    return variant_with_source(variant_is_guided(variant) ? variant_with_copy(variant, NULL)
                                                          : variant,
                               variant->source->base);
}

const Variant *variant_profile_owner(const Variant *variant)
{
    if (variant->purpose == FOR_TRAINING)
        variant = variant_without_last_step(variant);
    for (const Step *step;
         (step = variant_last_step(variant)) && !step_refines(step) && !step_retrains(step);)
        variant = variant_without_last_step(variant);
    return variant;
}

/* A step that refines is trained on a build that has the profile so far. */
const Variant *variant_trainee(const Variant *owner)
{
    Variant value = *owner;
    value.purpose = FOR_TRAINING;
    value.profile = step_refines(variant_last_step(owner)) ? owner->profile : NULL;
    return variant_of(value);
}

const Variant *variant_recorder(const Variant *variant)
{
    Variant value = *variant_baseline(variant);
    value.purpose = FOR_RECORDING;
    return variant_of(value);
}

const Variant *variant_trial(const Variant *variant, guint rank)
{
    Variant value = *variant;
    value.trial = rank + 1;
    return variant_of(value);
}

const Step *variant_last_step(const Variant *variant)
{
    const Step *last = NULL;
    for (StepKind kind = 0; kind < STEP_KINDS; kind++)
        last = variant->steps[kind] ? variant->steps[kind] : last;
    return last;
}

guint variant_step_count(const Variant *variant)
{
    g_autoptr(Strings) names = variant_step_names(variant);
    return names->len;
}

gboolean variant_is_guided(const Variant *variant)
{
    return g_strcmp0(variant->copy, GUIDED_COPY) == 0;
}

gboolean variants_have(const GPtrArray *variants, const Variant *variant)
{
    return g_ptr_array_find((GPtrArray *)variants, variant, NULL);
}

void variants_add(GPtrArray *variants, const Variant *variant)
{
    if (!variants_have(variants, variant))
        g_ptr_array_add(variants, (void *)variant);
}

const char *const *copy_mode_names(void)
{
    static const char *const NAMES[] = {BASELINE_COPY, "cc",        "pktcpy",
                                        "dispatch",    GUIDED_COPY, NULL};
    return NAMES;
}

const char *copy_mode_find(const char *name)
{
    const char *const *mode = copy_mode_names();
    while (*mode && g_ascii_strcasecmp(*mode, name) != 0)
        mode++;
    return *mode;
}
