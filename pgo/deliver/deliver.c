/* SPDX-License-Identifier: BSD-3-Clause */
#include "deliver/deliver.h"

#include "base/files.h"
#include "build/linked.h"

#include <string.h>
#include <unistd.h>

#define MANIFEST ".delivered.json"
/* Programs find the project's libraries by relative paths, so those keep their tree in here. */
#define TREE ".files"

typedef struct {
    char *bin;
    json_t *manifest; /* the paths below bin that are ours */
} Delivery;

static gboolean save_manifest(const Delivery *delivery, GError **error)
{
    g_autofree char *path = path_join(delivery->bin, MANIFEST);
    g_autoptr(json_t) json = json_pack("{si sO}", "format", 1, "files", delivery->manifest);
    return file_write_json(path, json, error);
}

static void remove_earlier(const char *bin)
{
    g_autofree char *path = path_join(bin, MANIFEST);
    g_autoptr(json_t) manifest = file_read_json(path, NULL);
    g_autoptr(Strings) files = strings_from_json(json_object_get(manifest, "files"));
    FOR_EACH(const char *, file, files) {
        g_autofree char *doomed = g_canonicalize_filename(file, bin);
        if (!g_str_has_prefix(doomed, bin) || doomed[strlen(bin)] != '/')
            continue;
        unlink(doomed);
        do
            *strrchr(doomed, '/') = '\0';
        while (strlen(doomed) > strlen(bin) && rmdir(doomed) == 0);
    }
}

/* Copies a file, or makes a link if target is not NULL. */
static gboolean place(Delivery *delivery, const char *original, const char *target,
                      const char *relative, GError **error)
{
    g_autofree char *path = path_join(delivery->bin, relative);
    json_array_append_new(delivery->manifest, json_from_text(relative));
    unlink(path);
    return target ? file_link(target, path, error) : file_copy(original, path, error);
}

/* libx.so and libx.so.1, which lead to libx.so.1.2.3. */
static gboolean place_aliases(Delivery *delivery, const char *library, const char *relative,
                              GError **error)
{
    g_autofree char *from = g_path_get_dirname(library);
    g_autofree char *to = g_path_get_dirname(relative);
    g_autofree char *name = g_path_get_basename(library);
    g_autoptr(Strings) neighbours = folder_list(from);
    FOR_EACH(const char *, alias, neighbours) {
        g_autofree char *path = path_join(from, alias);
        g_autofree char *real = g_str_has_prefix(name, alias) ? path_resolve(path) : NULL;
        g_autofree char *link = path_join(to, alias);
        if (g_strcmp0(real, library) == 0 && !g_str_equal(alias, name) &&
            !place(delivery, NULL, name, link, error))
            return FALSE;
    }
    return TRUE;
}

/* Its file name, or its whole path in one word if another file has that name too. */
static char *flat_name(const char *file, const Strings *files)
{
    g_autofree char *name = g_path_get_basename(file);
    g_autofree char *ending = g_strconcat("/", name, NULL);
    FOR_EACH(const char *, other, files)
        if (other != file && (g_str_has_suffix(other, ending) || g_str_equal(other, name)))
            return g_strdelimit(g_strdup(file), "/", '-');
    return g_steal_pointer(&name);
}

static gboolean place_variant(Delivery *delivery, const Variant *variant, const char *folder,
                              json_t *names, GError **error)
{
    g_autoptr(Strings) files = strings_from_json(json_object_get(variant->facts, "programs"));
    gboolean keeps_tree = FALSE;
    FOR_EACH(const char *, file, files)
        keeps_tree |= linked_is_library(variant->folder, file);
    FOR_EACH(const char *, file, files) {
        const gboolean is_library = linked_is_library(variant->folder, file);
        g_autofree char *original = path_join(variant->folder, file);
        g_autofree char *name = flat_name(file, files);
        g_autofree char *flat = path_join(folder, name);
        g_autofree char *target = keeps_tree ? path_join(TREE, file) : NULL;
        g_autofree char *in_tree = path_join(folder, TREE, file);
        if ((keeps_tree && !place(delivery, original, NULL, in_tree, error)) ||
            (is_library && !place_aliases(delivery, original, in_tree, error)) ||
            !place(delivery, original, target, flat, error))
            return FALSE;
        if (names && !is_library)
            json_array_append_new(names, json_from_text(name));
    }
    return TRUE;
}

static gboolean place_all(Delivery *delivery, const Plan *plan, json_t *delivered, GError **error)
{
    json_t *programs = json_array(), *folders = json_object();
    json_object_set_new(delivered, "programs", programs);
    json_object_set_new(delivered, "folders", folders);
    if (!place_variant(delivery, plan_find_id(plan, json_text(delivered, "variant")), "", programs,
                       error))
        return FALSE;
    const char *workload;
    json_t *id;
    json_object_foreach(json_object_get(delivered, "workloads"), workload, id) {
        /* A workload may be named after the program that it runs. */
        g_autofree char *path = path_join(delivery->bin, workload);
        g_autofree char *folder = g_strconcat(workload, path_is_file(path) ? ".d" : "", NULL);
        json_object_set_new(folders, workload, json_string(folder));
        if (!place_variant(delivery, plan_find_id(plan, json_string_value(id)), folder, NULL,
                           error))
            return FALSE;
    }
    return TRUE;
}

gboolean deliver(const Plan *plan, json_t *delivered, GError **error)
{
    g_autofree char *bin = out_path(plan->out, "bin");
    g_autoptr(json_t) manifest = json_array();
    Delivery delivery = {bin, manifest};
    remove_earlier(bin);
    const gboolean placed = place_all(&delivery, plan, delivered, error);
    return save_manifest(&delivery, placed ? error : NULL) && placed;
}
