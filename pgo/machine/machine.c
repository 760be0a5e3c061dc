/* SPDX-License-Identifier: BSD-3-Clause */
#include "machine/machine.h"

#include "base/jobs.h"
#include "machine/cores.h"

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

json_t *machine_describe(void)
{
    g_autofree char *cpus = NULL;
    g_file_get_contents("/proc/cpuinfo", &cpus, NULL, NULL);
    g_autofree char *model = cpus ? text_match(cpus, "^model name\\s*: (.*)") : NULL;
    g_autofree char *distribution = g_get_os_info(G_OS_INFO_KEY_PRETTY_NAME);
    struct utsname kernel;
    uname(&kernel);
    return json_pack("{so si so ss++}", "cpu", json_from_text(model ? model : kernel.machine),
                     "cores", (int)jobs_core_count(), "core_types", core_types_to_json(), "system",
                     distribution ? distribution : "Linux", ", kernel ", kernel.release);
}
