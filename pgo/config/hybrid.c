/* SPDX-License-Identifier: BSD-3-Clause */
#include "config/hybrid.h"

#include "base/console.h"
#include "base/cpus.h"

static void set_value(Section *section, const char *key, const char *value)
{
    section_set(section,
                &(Entry){(char *)key, (char *)value, section->place, (char *)"", section->origin});
}

static Workload *place_on(const Workload *workload, const CoreType *type, gboolean is_first,
                          const Strings *kind_folders, GError **error)
{
    g_autofree char *name = g_strconcat(workload->name, is_first ? NULL : ".", type->name, NULL);
    g_autofree char *cpus = cpus_last(&type->cpus, workload->cores);
    g_autofree char *description =
        g_strdup_printf("%s%son %s", workload->description ? workload->description : "",
                        workload->description ? ", " : "", type->name);
    g_autoptr(Section) section = section_new("workload", name, workload->entries->place);
    section_set_all(section, workload->entries);
    set_value(section, "cpus", cpus);
    set_value(section, "description", description);
    if (!is_first)
        set_value(section, "weight", "0");
    Workload *placed = workload_new(section, kind_folders, error);
    if (placed && !is_first)
        placed->twin_of = g_strdup(workload->name);
    return placed;
}

/* Returns the workloads that stand for this one: none if it stays as it is. */
static GPtrArray *split(const Workload *workload, const GArray *types, const Strings *kind_folders,
                        GError **error)
{
    g_autoptr(GPtrArray) placed = g_ptr_array_new_with_free_func(workload_free);
    const gboolean is_free =
        workload_is_measured(workload) && !section_find(workload->entries, "cpus");
    for (guint i = 0; is_free && i < types->len; i++) {
        const CoreType *type = &g_array_index(types, CoreType, i);
        if ((guint)CPU_COUNT(&type->cpus) < workload->cores) {
            warn("workload '%s' is not measured on %s alone: there are too few", workload->name,
                 type->name);
            continue;
        }
        Workload *one = place_on(workload, type, placed->len == 0, kind_folders, error);
        if (!one)
            return NULL;
        g_ptr_array_add(placed, one);
    }
    return g_steal_pointer(&placed);
}

gboolean hybrid_split(GPtrArray *workloads, const Strings *kind_folders, GError **error)
{
    g_autoptr(GArray) types = core_types_here();
    for (guint i = workloads->len; i-- > 0;) {
        g_autoptr(GPtrArray) placed = split(workloads->pdata[i], types, kind_folders, error);
        if (!placed)
            return FALSE;
        if (placed->len > 0)
            g_ptr_array_remove_index(workloads, i);
        while (placed->len > 0)
            g_ptr_array_insert(workloads, (gint)i,
                               g_ptr_array_steal_index(placed, placed->len - 1));
    }
    return TRUE;
}
