/* SPDX-License-Identifier: BSD-3-Clause */
#include "bundle/bundle.h"

#include "base/files.h"
#include "base/installation.h"
#include "base/stamp.h"
#include "build/meson.h"

json_t *bundle_options(const Plan *plan, const Variant *variant)
{
    json_t *options = meson_options(variant);
    g_autofree char *only = strings_to_command(plan->project->only);
    json_object_set_new(options, "--only", json_from_text(only));
    json_object_set_new(options, "--drop-fortify",
                        json_string(plan->project->drop_fortify ? "yes" : "no"));
    return options;
}

static json_t *pack_folder(const char *folder, GError **error)
{
    g_autoptr(json_t) packed = json_object();
    g_autoptr(Strings) files = folder_find(folder, "");
    FOR_EACH(const char *, file, files) {
        g_autofree char *path = path_join(folder, file);
        g_autofree char *data = NULL;
        gsize size = 0;
        if (!g_file_get_contents(path, &data, &size, error))
            return NULL;
        g_autofree char *text = g_base64_encode((const guchar *)data, size);
        json_object_set_new(packed, file, json_string(text));
    }
    return g_steal_pointer(&packed);
}

static json_t *pack_build(const Plan *plan, const Variant *variant, GError **error)
{
    g_autoptr(json_t) profiles = json_object();
    FOR_EACH(const char *, name, plan->profiles) {
        g_autofree char *folder = path_join(variant->profiles, name);
        if (json_object_set_new(profiles, name, pack_folder(folder, error)) != 0)
            return NULL;
    }
    g_autoptr(Strings) steps = variant_step_names(variant);
    return json_pack("{so ss? so? so sO}", "compiler", compiler_to_json(variant->compiler), "copy",
                     variant->copy, "steps", variant->profile ? strings_to_json(steps) : NULL,
                     "options", bundle_options(plan, variant), "profiles", profiles);
}

static char *checksum_of(const json_t *contents)
{
    g_autofree char *text =
        json_dumps(contents, JSON_COMPACT | JSON_SORT_KEYS | JSON_REAL_PRECISION(12));
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, text ? text : "", -1);
}

gboolean bundle_write(const Plan *plan, const GPtrArray *instrumented, const json_t *record,
                      const char *path, GError **error)
{
    g_autoptr(json_t) builds = json_array();
    FOR_EACH(const Variant *, variant, instrumented)
        if (json_array_append_new(builds, pack_build(plan, variant, error)) != 0)
            return FALSE;
    json_t *contents = json_pack(
        "{ss so ss sO sO so sO}", "pktpgo", installation_version(), "project",
        json_from_text(plan->project->name), "source", plan->source.fingerprint, "machine",
        json_object_get(record, "machine"), "training", json_object_get(record, "training"),
        "profiles", strings_to_json(plan->profiles), "builds", builds);
    if (plan->guide)
        json_object_set_new(contents, "guide", schema_write(&GUIDE_SCHEMA, plan->guide));
    g_autofree char *checksum = checksum_of(contents);
    g_autoptr(json_t) bundle = json_pack("{ss si ss so}", "bundle", "pktpgo", "format",
                                         BUNDLE_FORMAT, "checksum", checksum, "contents", contents);
    return file_write_json(path, bundle, error);
}

/* Only what a compiler reads as a profile, below the profile's own folder. */
static gboolean is_profile_path(const char *path)
{
    return g_regex_match_simple("^(?!/)(?!(.*/)?\\.[^/]*/).*\\.(gcda|profdata|order|fdata)\\z",
                                path, 0, 0);
}

static gboolean check_build(const json_t *build, const Strings *profiles, GError **error)
{
    const json_t *copy = json_object_get(build, "copy");
    if (!json_is_null(copy) && !copy_mode_find(json_text(build, "copy")))
        return fail(error, "it has the unknown copy mode '%s'", json_text(build, "copy"));
    FOR_EACH(const char *, name, profiles) {
        json_t *files = json_object_get(json_object_get(build, "profiles"), name);
        if (!is_plain_name(name) || json_object_size(files) == 0)
            return fail(error, "its profile '%s' is misnamed or missing", name);
        const char *path;
        const json_t *data;
        json_object_foreach(files, path, data)
            if (!is_profile_path(path) || !json_is_string(data))
                return fail(error, "it holds '%s', which is not a profile inside the build", path);
    }
    return TRUE;
}

static gboolean check_bundle(const json_t *bundle, GError **error)
{
    const json_t *contents = json_object_get(bundle, "contents");
    g_autofree char *checksum = checksum_of(contents);
    g_autoptr(Strings) profiles = strings_from_json(json_object_get(contents, "profiles"));
    if (!g_str_equal(json_text(bundle, "bundle"), "pktpgo"))
        return fail(error, "it is another kind of file");
    if (json_figure(bundle, "format") != BUNDLE_FORMAT)
        return fail(error, "it has format %g, and this pktpgo reads %d; upgrade pktpgo",
                    json_figure(bundle, "format"), BUNDLE_FORMAT);
    if (!g_str_equal(json_text(bundle, "checksum"), checksum))
        return fail(error, "it is damaged: its checksum does not match");
    if (profiles->len == 0 || json_array_size(json_object_get(contents, "builds")) == 0)
        return fail(error, "it holds no profile");
    JSON_FOR_EACH(build, json_object_get(contents, "builds"))
        if (!check_build(build, profiles, error) ||
            (g_ascii_strcasecmp(json_text(build, "copy"), GUIDED_COPY) == 0 &&
             !guide_validate(schema_read(&GUIDE_SCHEMA, json_object_get(contents, "guide")),
                             error)))
            return FALSE;
    return TRUE;
}

json_t *bundle_read(const char *path, GError **error)
{
    g_autoptr(GError) cause = NULL;
    g_autoptr(json_t) bundle = file_read_json(path, &cause);
    if (bundle && check_bundle(bundle, &cause))
        return json_incref(json_object_get(bundle, "contents"));
    (void)fail(error,
               "cannot use the profile bundle %s: %s. Copy it again, or make one with "
               "'pktpgo train'",
               path_shown(path), cause->message);
    return NULL;
}
