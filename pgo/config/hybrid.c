/* SPDX-License-Identifier: BSD-3-Clause */
#include "config/hybrid.h"

#include "base/console.h"
#include "base/cpus.h"

static Workload *place_on(const Workload *workload, const CoreType *type, gboolean is_twin,
                          const char *kind_folder, GError **error)
{
    const char *name = is_twin ? kept_printf("%s.%s", workload->name, type->name) : workload->name;
    const char *cpus = kept_take(cpus_last(&type->cpus, workload->cores));
    const char *description = workload->description
                                  ? kept_printf("%s, on %s", workload->description, type->name)
                                  : kept_printf("on %s", type->name);
    Section *section = section_new("workload", name, workload->entries->place);
    section_set_all(section, workload->entries);
    section_set(section, &(Entry){"cpus", cpus, section->place, "", FROM_FILE});
    section_set(section, &(Entry){"description", description, section->place, "", FROM_FILE});
    if (is_twin)
        section_set(section, &(Entry){"weight", "0", section->place, "", FROM_FILE});
    Workload *placed = workload_new(section, kind_folder, error);
    if (placed && is_twin)
        placed->twin_of = workload->name;
    return placed;
}

GPtrArray *hybrid_split(const GPtrArray *workloads, const char *kind_folder, GError **error)
{
    g_autoptr(GArray) types = core_types_here();
    GPtrArray *all = kept_list();
    FOR_EACH(Workload *, workload, workloads) {
        const guint before = all->len;
        const gboolean is_free =
            workload_is_measured(workload) && !section_find(workload->entries, "cpus");
        for (guint i = 0; is_free && i < types->len; i++) {
            const CoreType *type = &g_array_index(types, CoreType, i);
            if ((guint)CPU_COUNT(&type->cpus) < workload->cores) {
                warn("workload '%s' is not measured on %s alone: there are too few", workload->name,
                     type->name);
                continue;
            }
            Workload *placed = place_on(workload, type, all->len > before, kind_folder, error);
            if (!placed)
                return NULL;
            g_ptr_array_add(all, placed);
        }
        if (all->len == before)
            g_ptr_array_add(all, workload);
    }
    return all;
}
