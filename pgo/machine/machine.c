/* SPDX-License-Identifier: BSD-3-Clause */
#include "machine/machine.h"

#include "base/jobs.h"

#include <sys/utsname.h>

json_t *machine_describe(void)
{
    g_autofree char *cpus = NULL;
    g_file_get_contents("/proc/cpuinfo", &cpus, NULL, NULL);
    g_autofree char *model = cpus ? text_match(cpus, "^model name\\s*: (.*)") : NULL;
    g_autofree char *distribution = g_get_os_info(G_OS_INFO_KEY_PRETTY_NAME);
    struct utsname kernel;
    uname(&kernel);
    return json_pack("{so si ss++}", "cpu", json_from_text(model ? model : kernel.machine), "cores",
                     (int)jobs_core_count(), "system", distribution ? distribution : "Linux",
                     ", kernel ", kernel.release);
}
