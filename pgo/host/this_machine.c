/* SPDX-License-Identifier: BSD-3-Clause */
#include "host/host.h"

#include "base/cpus.h"
#include "base/files.h"
#include "base/jobs.h"
#include "base/kept.h"
#include "base/strays.h"

#include <sys/utsname.h>

static GPtrArray *list_core_types(void)
{
    g_autoptr(GArray) types = core_types_here();
    GPtrArray *list = kept_list();
    for (guint i = 0; i < types->len; i++) {
        const CoreType *type = &g_array_index(types, CoreType, i);
        g_ptr_array_add(
            list, KEPT(NamedText, kept_text(type->name), kept_take(cpus_last(&type->cpus, 0))));
    }
    return list;
}

/* A virtual machine's CPU may be named just "AMD EPYC", which the numbers make exact. */
static const char *name_cpu(const char *cpus)
{
    g_autofree char *name = text_match(cpus, "^model name\\s*: (.*)");
    g_autofree char *family = text_match(cpus, "^cpu family\\s*: (.*)");
    g_autofree char *model = text_match(cpus, "^model\\s*: (.*)");
    return name && family && model ? kept_printf("%s (family %s, model %s)", name, family, model)
                                   : kept_text(name);
}

static Machine *describe(void)
{
    g_autofree char *cpus = NULL;
    g_file_get_contents("/proc/cpuinfo", &cpus, NULL, NULL);
    const char *model = cpus ? name_cpu(cpus) : NULL;
    g_autofree char *distribution = g_get_os_info(G_OS_INFO_KEY_PRETTY_NAME);
    struct utsname kernel;
    uname(&kernel);
    return KEPT(Machine, .cpu = model ? model : kept_text(kernel.machine),
                .cores = jobs_core_count(), .core_types = list_core_types(),
                .system = kept_printf("%s, kernel %s", distribution ? distribution : "Linux",
                                      kernel.release));
}

static char *make_scratch(GError **error)
{
    return g_dir_make_tmp("pktpgo-XXXXXX", error);
}

const Host THIS_MACHINE = {process_start, strays_end, make_scratch,
                           folder_remove, describe,   usage_now};
