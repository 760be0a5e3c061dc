/* SPDX-License-Identifier: BSD-3-Clause */
#include "plan/variant.h"

#include "base/console.h"
#include "base/files.h"
#include "toolchain/family.h"

void variant_free(void *data)
{
    Variant *variant = data;
    char *texts[] = {variant->id,       variant->folder, variant->profile,
                     variant->profiles, variant->key,    variant->dropped};
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    g_ptr_array_unref(variant->compile_flags);
    g_ptr_array_unref(variant->link_flags);
    g_ptr_array_unref(variant->steps);
    json_decref(variant->facts);
    g_free(variant);
}

char *variant_profile_folder(const Variant *variant)
{
    return path_join(variant->profiles, variant->profile);
}

gboolean variant_has_step(const Variant *variant, StepKind kind)
{
    FOR_EACH(const Step *, step, variant->steps)
        if (step->kind == kind)
            return TRUE;
    return FALSE;
}

Strings *variant_step_names(const Variant *variant)
{
    Strings *names = strings_new();
    FOR_EACH(const Step *, step, variant->steps)
        strings_add(names, step->name);
    return names;
}

char *variant_tag(const Variant *variant)
{
    g_autoptr(Strings) names = variant_step_names(variant);
    return strings_join(names, ".");
}

gboolean variant_is_candidate(const Variant *variant)
{
    return variant->stage != STAGE_INSTRUMENT && variant->key && !variant->dropped;
}

gboolean variant_is_guided(const Variant *variant)
{
    return g_strcmp0(variant->copy, GUIDED_COPY) == 0;
}

void variant_drop(Variant *variant, const char *reason)
{
    char *copy = g_strdup(reason);
    if (g_atomic_pointer_compare_and_exchange(&variant->dropped, NULL, copy))
        warn("%s is left out: %s", variant->id, reason);
    else
        g_free(copy);
}

json_t *variant_to_json(const Variant *variant)
{
    json_t *json =
        json_pack("{ss ss ss ss? ss? ss+ ss? so}", "id", variant->id, "compiler",
                  variant->compiler->name, "family", variant->compiler->family->name, "copy",
                  variant->copy, "profile", variant->profile, "build_dir", "builds/", variant->id,
                  "baseline", variant->baseline ? variant->baseline->id : NULL, "dropped",
                  json_from_text(variant->dropped));
    g_autofree char *tag = variant_tag(variant);
    if (*tag)
        json_object_set_new(json, "tag", json_string(tag));
    for (const char *const *key = WORDS("flags", "programs", "redirected", "proof", "guards"); *key;
         key++)
        if (json_object_get(variant->facts, *key))
            json_object_set(json, *key, json_object_get(variant->facts, *key));
    return json;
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
