/* SPDX-License-Identifier: BSD-3-Clause */
#include "host/machine.h"

#include "base/cpus.h"
#include "base/jobs.h"

#include <sys/utsname.h>

static json_t *core_types_to_json(void)
{
    g_autoptr(GArray) types = core_types_here();
    json_t *by_name = json_object();
    for (guint i = 0; i < types->len; i++) {
        const CoreType *type = &g_array_index(types, CoreType, i);
        g_autofree char *cpus = cpus_last(&type->cpus, 0);
        json_object_set_new(by_name, type->name, json_string(cpus));
    }
    return by_name;
}

/* A virtual machine's CPU may be named just "AMD EPYC", which the numbers make exact. */
static char *name_cpu(const char *cpus)
{
    g_autofree char *name = text_match(cpus, "^model name\\s*: (.*)");
    g_autofree char *family = text_match(cpus, "^cpu family\\s*: (.*)");
    g_autofree char *model = text_match(cpus, "^model\\s*: (.*)");
    return name && family && model
               ? g_strdup_printf("%s (family %s, model %s)", name, family, model)
               : g_steal_pointer(&name);
}

json_t *machine_describe(void)
{
    g_autofree char *cpus = NULL;
    g_file_get_contents("/proc/cpuinfo", &cpus, NULL, NULL);
    g_autofree char *model = cpus ? name_cpu(cpus) : NULL;
    g_autofree char *distribution = g_get_os_info(G_OS_INFO_KEY_PRETTY_NAME);
    struct utsname kernel;
    uname(&kernel);
    return json_pack("{so si so ss++}", "cpu", json_from_text(model ? model : kernel.machine),
                     "cores", (int)jobs_core_count(), "core_types", core_types_to_json(), "system",
                     distribution ? distribution : "Linux", ", kernel ", kernel.release);
}
